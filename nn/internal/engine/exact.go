package engine

import (
	"context"
	"fmt"

	"github.com/sudokugnn/sudokugnn/search"
)

// runExact finds a solution if the result has none yet, and then looks for a second.
func (s *Solver) runExact(ctx context.Context, result *Result) error {
	engine, solutions := Search, Solutions(search.Solutions)
	if s.options.Engine == Stream {
		engine, solutions = Stream, s.stream
	}
	if result.Solution.IsZero() {
		result.Engine, result.Status, result.Error = engine, Unsolvable, ""
		if s.options.Watch != nil {
			s.options.Watch(Frame{Event: EventSearch, Round: result.Rounds})
		}
	}

	limited := ctx
	if engine == Stream || !search.IsQuick(result.Puzzle.Graph()) {
		var cancel context.CancelFunc
		limited, cancel = withTimeLimit(ctx, s.options.Timeout)
		defer cancel()
	}
	for solution, err := range solutions(limited, result.Puzzle) {
		switch {
		case err != nil && (ctx.Err() != nil || limited.Err() == nil):
			return err
		case err != nil:
			if result.Solution.IsZero() {
				result.Status, result.Error = GaveUp, fmt.Sprintf("%s had no solution after %v", engine, s.options.Timeout)
			}
			return nil
		case !solution.Solves(result.Puzzle):
			return fmt.Errorf("%s gave %v, which does not solve %v", engine, solution, result.Puzzle)
		case result.Solution.IsZero():
			result.Status, result.Solution = Solved, solution
		case solution != result.Solution:
			result.Status = Multiple
			return nil
		}
	}
	result.Unique = result.Status == Solved
	return nil
}
