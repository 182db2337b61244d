package infer

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/exact"
	"github.com/sudokugnn/sudokugnn/search"
	"github.com/sudokugnn/sudokugnn/search/stream"
)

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
	if engine == Stream || result.Puzzle.IsZero() || !search.IsQuick(result.Puzzle.Graph()) {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, s.options.Timeout)
		defer cancel()
		if runtime.GOARCH == "wasm" {
			limited = yielding{limited}
		}
	}
	for next, err := range exactAnswers(limited, engine, puzzle) {
		if result.Engine == engine && !result.HasSolution() {
			result.Guesses = next.guesses
		}
		switch {
		case err != nil && (ctx.Err() != nil || limited.Err() == nil):
			return err
		case err != nil:
			if !result.HasSolution() {
				result.Status, result.Error = GaveUp, fmt.Sprintf("%s had no solution after %v", engine, s.options.Timeout)
			}
			return nil
		case next.isEnd():
		case !next.board.Solves(result.Puzzle) && !puzzle.SolvedBy(next.values):
			return fmt.Errorf("%s gave an answer that does not solve the puzzle", engine)
		case !result.HasSolution():
			result.Status, result.Solution, result.Values = Solved, next.board, next.values
		case next.board != result.Solution || !slices.Equal(next.values, result.Values):
			result.Status = Multiple
			return nil
		}
	}
	result.Unique = result.Status == Solved
	return nil
}

// exactAnswer is a solution, as a board or else as values, and the guesses that have been made so far.
type exactAnswer struct {
	board   graph.Board
	values  cover.Solution
	guesses int
}

func (a exactAnswer) isEnd() bool { return a.board.IsZero() && a.values == nil }

// exactAnswers yields the solutions, and last the guesses alone.
func exactAnswers(ctx context.Context, engine Engine, puzzle cover.Puzzle) iter.Seq2[exactAnswer, error] {
	return func(yield func(exactAnswer, error) bool) {
		if engine == Stream {
			var a exactAnswer
			for board, err := range stream.CountedSolutions(ctx, puzzle.(graph.Board), &a.guesses) {
				if a.board = board; !yield(a, err) {
					return
				}
			}
			yield(exactAnswer{guesses: a.guesses}, nil)
			return
		}
		solver := exact.Begin(puzzle)
		defer solver.Close()
		for {
			found, err := solver.Next(ctx)
			a := exactAnswer{guesses: solver.Guesses()}
			if boards, ok := solver.(*exact.Solver); found && ok {
				a.board, err = boards.Solution()
			} else if found {
				a.values = solver.Values()
			}
			if !yield(a, err) || !found {
				return
			}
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
