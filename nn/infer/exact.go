package infer

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// searcher steps through the solutions of one puzzle.
type searcher interface {
	Next(ctx context.Context) (bool, error)
	Values() cover.Solution
	Guesses() int
	Close()
}

// runExact finds a solution if the result has none yet, and then looks for a second.
func (s *Solver) runExact(ctx context.Context, puzzle cover.Puzzle, result *Result) error {
	engine := Search
	if s.options.Engine == Stream {
		engine = Stream
	}
	if !result.HasSolution() {
		result.Engine, result.Status, result.Error, result.Guesses = engine, Unsolvable, "", 0
		if s.options.Watch != nil {
			s.options.Watch(Frame{Event: EventSearch, Round: result.Rounds})
		}
	}

	limited := ctx
	if engine == Stream || !isSmallClassic(puzzle) {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, s.options.Timeout)
		defer cancel()
		if runtime.GOARCH == "wasm" {
			limited = yielding{limited}
		}
	}
	var solver searcher
	if engine == Stream {
		solver = beginStream(limited, puzzle)
	} else {
		solver = exact.Begin(puzzle)
	}
	defer solver.Close()
	for {
		found, err := solver.Next(limited)
		if !result.HasSolution() {
			result.Guesses = solver.Guesses()
		}
		switch {
		case err != nil && (ctx.Err() != nil || limited.Err() == nil):
			return err
		case err != nil:
			if !result.HasSolution() {
				result.Status, result.Error = GaveUp, fmt.Sprintf("%s had no solution after %v", engine, s.options.Timeout)
			}
			return nil
		case !found:
			result.Unique = result.Status == Solved
			return nil
		}
		switch values := solver.Values(); {
		case !puzzle.SolvedBy(values):
			return fmt.Errorf("%s gave an answer that does not solve the puzzle", engine)
		case !result.HasSolution():
			result.Status, result.Values = Solved, answerIn(values, puzzle)
		case !slices.Equal(answerIn(values, puzzle), result.Values):
			result.Status = Multiple
			return nil
		}
	}
}

// yielding lets timers run whenever it is polled. WebAssembly has one thread
// and no preemption, so a search would otherwise never see its deadline pass.
type yielding struct{ context.Context }

func (y yielding) Err() error {
	runtime.Gosched()
	return y.Context.Err()
}
