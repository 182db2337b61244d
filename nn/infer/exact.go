package infer

import (
	"context"
	"fmt"
	"runtime"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/search"
	"github.com/sudokugnn/sudokugnn/search/stream"
)

// runExact finds a solution if the result has none yet, and then looks for a second.
func (s *Solver) runExact(ctx context.Context, _ cover.Puzzle, result *Result) error {
	engine, solutions := Search, search.Solutions
	if s.options.Engine == Stream {
		engine, solutions = Stream, stream.Solutions
	}
	if !result.HasSolution() {
		result.Engine, result.Status, result.Error, result.Guesses = engine, Unsolvable, "", 0
		if s.options.Watch != nil {
			s.options.Watch(Frame{Event: EventSearch, Round: result.Rounds})
		}
	}

	limited := ctx
	if engine == Stream || !search.IsQuick(result.Puzzle.Graph()) {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, s.options.Timeout)
		defer cancel()
		if runtime.GOARCH == "wasm" {
			limited = yielding{limited}
		}
	}
	for solution, err := range solutions(limited, result.Puzzle) {
		switch {
		case err != nil && (ctx.Err() != nil || limited.Err() == nil):
			return err
		case err != nil:
			if !result.HasSolution() {
				result.Status, result.Error = GaveUp, fmt.Sprintf("%s had no solution after %v", engine, s.options.Timeout)
			}
			return nil
		case !solution.Solves(result.Puzzle):
			return fmt.Errorf("%s gave %v, which does not solve %v", engine, solution, result.Puzzle)
		case !result.HasSolution():
			result.Status, result.Solution = Solved, solution
		case solution != result.Solution:
			result.Status = Multiple
			return nil
		}
	}
	result.Unique = result.Status == Solved
	return nil
}

// yielding lets timers run whenever it is polled. WebAssembly has one thread
// and no preemption, so a search would otherwise never see its deadline pass.
type yielding struct{ context.Context }

func (y yielding) Err() error {
	runtime.Gosched()
	return y.Context.Err()
}
