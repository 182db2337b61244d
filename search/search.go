package search

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// ErrUnsolvable says that search has proved a puzzle to have no solution.
var ErrUnsolvable = errors.New("the puzzle has no solution")

// IsQuick reports whether search ends quickly on every board of g, as it does
// on classic boards up to 9x9. Any other board needs a time limit.
func IsQuick(g *graph.Graph) bool { return g.IsClassic() && g.Size() <= 9 }

// Solve returns the first of the [Solutions] of puzzle, or [ErrUnsolvable].
func Solve(ctx context.Context, puzzle graph.Board) (graph.Board, error) {
	for solution, err := range Solutions(ctx, puzzle) {
		return solution, err
	}
	return graph.Board{}, ErrUnsolvable
}

// SolveProblem is [Solve] for any problem.
func SolveProblem(ctx context.Context, puzzle cover.Puzzle) (cover.Solution, error) {
	for solution, err := range ProblemSolutions(ctx, puzzle) {
		return solution, err
	}
	return nil, ErrUnsolvable
}

// Count returns the number of solutions of a board or a problem, or limit if there are more.
// A limit of 2 tells whether a solution is unique; the limit must be positive.
// With the error of ctx it returns the number found so far.
func Count(ctx context.Context, puzzle cover.Puzzle, limit int) (int, error) {
	if limit < 1 {
		return 0, fmt.Errorf("the limit on solutions is %d, but must be at least 1", limit)
	}
	board, err := admit(puzzle)
	if err != nil {
		return 0, err
	}
	count, err := exact.Count(ctx, puzzle, limit)
	return count, whyNoMore(board, count, err)
}

// Solutions yields each solution of puzzle once, searching only as far as the
// consumer asks, in bounded memory. An unsolvable puzzle yields nothing. An
// error comes with the zero Board, and ends the sequence.
func Solutions(ctx context.Context, puzzle graph.Board) iter.Seq2[graph.Board, error] {
	return solutions(ctx, puzzle, puzzle.Graph().BoardOf)
}

// ProblemSolutions is [Solutions] for any problem.
func ProblemSolutions(ctx context.Context, puzzle cover.Puzzle) iter.Seq2[cover.Solution, error] {
	return solutions(ctx, puzzle, func(values cover.Solution) cover.Solution {
		if p := puzzle.Problem(); len(values) < p.Variables() { // search gives only the cells of a board
			return p.Complete(values)
		}
		return values
	})
}

func solutions[S any](ctx context.Context, puzzle cover.Puzzle, read func(cover.Solution) S) iter.Seq2[S, error] {
	return func(yield func(S, error) bool) {
		var none S
		board, err := admit(puzzle)
		if err != nil {
			yield(none, err)
			return
		}
		s := exact.Begin(puzzle)
		defer s.Close()
		for count := 0; ; count++ {
			if found, err := s.Next(ctx); !found {
				if err := whyNoMore(board, count, err); err != nil {
					yield(none, err)
				}
				return
			}
			if !yield(read(s.Values()), nil) {
				return
			}
		}
	}
}

// admit refuses a missing puzzle. It returns the board whose givens are still to be checked, if there is one.
func admit(puzzle cover.Puzzle) (graph.Board, error) {
	board, isBoard := puzzle.(graph.Board)
	if puzzle == nil || isBoard && board.IsZero() {
		return board, board.Check()
	}
	return board, nil
}

// whyNoMore returns the error of a search that has ended after count solutions.
// Givens that break a rule end any search at once, so they are checked only now.
func whyNoMore(board graph.Board, count int, err error) error {
	if count == 0 && err == nil && !board.IsZero() {
		return board.Check()
	}
	return err
}

// Rating measures how hard a puzzle is. It is the number of branch points in
// the whole tree of a fixed search: apply naked and hidden singles, then branch
// on the first cell with the fewest candidates. A branch ends when a cell has no
// candidate or a digit has no cell in some unit. So a puzzle that singles solve
// has a rating of 0. In a cage, singles keep to the sets of digits that have
// every digit placed there and no digit without a cell. Counting stops at limit, which must be positive: a puzzle
// with countless solutions has a tree to match.
func Rating(ctx context.Context, puzzle graph.Board, limit int) (int, error) {
	if limit < 1 {
		return 0, fmt.Errorf("the limit on the rating is %d, but must be at least 1", limit)
	}
	if err := puzzle.Check(); err != nil {
		return 0, err
	}
	rating, err := exact.Rating(ctx, puzzle, limit)
	if err != nil {
		return 0, err
	}
	return rating, nil
}
