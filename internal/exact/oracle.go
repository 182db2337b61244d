package exact

import (
	"context"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

// Oracle tells training whether some candidates of a puzzle still hold a solution.
type Oracle struct {
	solver  *cdcl.Solver
	problem *cover.Problem
}

// NewOracle returns an oracle for one puzzle. Its answers depend on nothing that it was asked before.
func NewOracle(puzzle cover.Puzzle) *Oracle {
	if board, ok := puzzle.(graph.Board); ok {
		return &Oracle{cdcl.New(compile(board.Graph()).index), puzzle.Problem()}
	}
	return &Oracle{cdcl.New(cdcl.NewIndex(puzzle.Problem())), puzzle.Problem()}
}

// Solve returns a solution among the open candidates, or nil if there is none. It tries the
// values of near first, which need be no solution. It fails with [ErrBudget] after so many conflicts.
func (o *Oracle) Solve(open []int32, near cover.Solution, conflicts int) (cover.Solution, error) {
	o.solver.Start(open)
	o.solver.Prefer(near)
	ctx := context.Background() // the budget keeps it short
	if found, err := o.solver.Next(ctx, conflicts); !found {
		return nil, budgetError(ctx, err)
	}
	return o.solver.Values(), nil
}

// ProvesUnique reports whether a search of so many conflicts proves that a puzzle has no second solution.
func ProvesUnique(puzzle cover.Puzzle, conflicts int) bool {
	ctx := context.Background() // the budget keeps it short
	var next func() (bool, error)
	if board, ok := puzzle.(graph.Board); ok {
		s := OpenPuzzle(board)
		defer s.Close()
		s.budget, next = Budget{usualGuesses, conflicts}, func() (bool, error) { return s.Next(ctx) }
	} else {
		s := newLearner(puzzle.Problem())
		next = func() (bool, error) { return s.Next(ctx, conflicts) }
	}
	found, err := next()
	if found {
		found, err = next()
	}
	return !found && err == nil
}
