package exact

import (
	"context"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

// Oracle tells training whether some candidates of a puzzle still hold a solution.
type Oracle struct {
	solver    *cdcl.Solver
	variables int
}

// NewOracle returns an oracle for one puzzle. Its answers depend on nothing that it was asked before.
func NewOracle(puzzle cover.Puzzle) *Oracle {
	p := puzzle.Problem()
	if board, ok := puzzle.(graph.Board); ok {
		return &Oracle{cdcl.New(indexOf(board.Graph())), p.Variables()}
	}
	return &Oracle{cdcl.New(cdcl.NewIndex(p)), p.Variables()}
}

// Solve returns a solution among the open candidates, or nil if there is none. It tries the
// values of near first, which need be no solution. It fails with [ErrBudget] after so many conflicts.
func (o *Oracle) Solve(open []int32, near cover.Solution, conflicts int) (cover.Solution, error) {
	o.solver.Start(open)
	o.solver.Prefer(near)
	found, paused := o.solver.Next(conflicts, endless)
	if paused {
		return nil, ErrBudget
	}
	if !found {
		return nil, nil
	}
	values := make(cover.Solution, o.variables)
	o.solver.Read(values)
	return values, nil
}

// ProvesUnique reports whether a search of so many conflicts proves that a puzzle has no second solution.
func ProvesUnique(puzzle cover.Puzzle, conflicts int) bool {
	s := new(Search)
	if board, isSmall := boardOf(puzzle); isSmall {
		solver := Open(board.Graph())
		defer solver.Close()
		solver.clauses.countsPigeons = true
		solver.Start(board.Digits(), Budget{usualGuesses, conflicts})
		s = &solver.search
	} else {
		clauses := &problemClauses{puzzle: puzzle, graph: board.Graph(), tuneAfter: endless}
		s.reset(puzzle.Problem().Variables(), 1, player{method: clauses, turn: conflicts})
	}
	ctx := context.Background() // it never ends, and the budget keeps the search short
	outcome, _ := s.Advance(ctx, endless)
	if outcome == Found {
		outcome, _ = s.Advance(ctx, endless)
	}
	return outcome == Exhausted
}
