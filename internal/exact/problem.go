package exact

import (
	"context"
	"iter"
	"math"
	"time"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

// Search steps through the solutions of one puzzle.
type Search interface {
	// Next reports whether there is another solution. It fails with the error of ctx.
	Next(ctx context.Context) (bool, error)
	// Values returns the solution that Next has just found.
	Values() cover.Solution
	// Guesses counts the guesses so far.
	Guesses() int
	Close()
}

// Begin starts the search of a puzzle, which must not be the zero Board. That of a board is a [*Solver].
func Begin(puzzle cover.Puzzle) Search {
	if board, ok := puzzle.(graph.Board); ok {
		return OpenPuzzle(board)
	}
	s := cdcl.New(cdcl.NewIndex(puzzle.Problem()))
	s.Start(openCandidates(puzzle.Problem()))
	return problemSearch{s}
}

// openCandidates lists the candidates that are not another value of a given.
func openCandidates(p *cover.Problem) (open []int32) {
	for index := range p.Candidates() {
		c := p.Candidate(index)
		if given, ok := p.Given(c.Variable); !ok || given == c.Value {
			open = append(open, int32(index))
		}
	}
	return open
}

type problemSearch struct{ *cdcl.Solver }

func (s problemSearch) Next(ctx context.Context) (bool, error) {
	return s.Solver.Next(ctx, math.MaxInt)
}
func (s problemSearch) Close() {}

// Count returns the number of a puzzle's solutions, up to limit. With the error of ctx it returns those found so far.
func Count(ctx context.Context, puzzle cover.Puzzle, limit int) (count int, err error) {
	s := Begin(puzzle)
	defer s.Close()
	if _, isBoard := puzzle.(graph.Board); !isBoard && limit > 2 {
		return race(ctx, s, puzzle.Problem(), limit)
	}
	for found := true; count < limit; count++ {
		if found, err = s.Next(ctx); !found {
			break
		}
	}
	return count, err
}

// race has clause learning and plain backtracking take turns, until either is done.
// Backtracking is far quicker on tight problems with many solutions, such as tilings,
// and hopeless on many others. The one that has found more gets most of the time.
func race(ctx context.Context, learner Search, p *cover.Problem, limit int) (int, error) {
	const shortTurn, longTurn = 4 * time.Millisecond, 60 * time.Millisecond
	var learned, backtracked int
	backtrack, stop := iter.Pull(backtrackCounts(p))
	defer stop()
	var spent [2]float64
	turns := [2]time.Duration{longTurn, shortTurn}
	for ctx.Err() == nil {
		turn, cancel := context.WithTimeout(ctx, turns[0])
		found, err := learner.Next(turn)
		for ; found; found, err = learner.Next(turn) {
			if learned++; learned == limit {
				break
			}
		}
		if cancel(); err == nil {
			return learned, nil
		}
		for began := time.Now(); time.Since(began) < turns[1]; {
			count, more := backtrack()
			if backtracked = max(backtracked, count); !more || backtracked >= limit {
				return min(backtracked, limit), nil
			}
		}
		// Each is judged by its solutions for the time that it has had.
		spent[0], spent[1] = spent[0]+turns[0].Seconds(), spent[1]+turns[1].Seconds()
		if turns = [2]time.Duration{longTurn, shortTurn}; float64(backtracked)*spent[0] > float64(learned)*spent[1] {
			turns = [2]time.Duration{shortTurn, longTurn}
		}
	}
	return max(learned, backtracked), ctx.Err()
}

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
	switch s := Begin(puzzle).(type) {
	case *Solver:
		defer s.Close()
		s.budget, next = Budget{usualGuesses, conflicts}, func() (bool, error) { return s.Next(ctx) }
	case problemSearch:
		next = func() (bool, error) { return s.Solver.Next(ctx, conflicts) }
	}
	found, err := next()
	if found {
		found, err = next()
	}
	return !found && err == nil
}
