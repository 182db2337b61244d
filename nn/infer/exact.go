package infer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// searcher steps through the solutions of one puzzle, as an [exact.Search] does.
type searcher interface {
	Advance(ctx context.Context, work int) (exact.Outcome, error)
	Values() cover.Solution
	Guesses() int
	Work() int
	Close()
}

// exactRun is the work of an exact engine on one puzzle, which may be done in turns.
type exactRun struct {
	searcher
	task
	ctx     context.Context
	options *Options
	engine  Engine

	// timeLeft is what its turns have left of the time limit. It is not read if there is none.
	timeLeft  time.Duration
	unlimited bool

	// outcome and err are those of the last turn. It goes no further until a solution has been taken.
	outcome exact.Outcome
	err     error
}

// errTimeLimit ends an exact engine's work, but not the network's.
var errTimeLimit = errors.New("the time limit is reached")

func beginExact(ctx context.Context, t task, options *Options) *exactRun {
	r := &exactRun{task: t, ctx: ctx, options: options, timeLeft: options.Timeout}
	if options.Engine == Stream {
		r.engine, r.searcher = Stream, t.beginStream(ctx, options.Timeout)
	} else {
		r.engine, r.searcher, r.unlimited = Search, exact.Begin(t.puzzle), t.smallClassic
	}
	return r
}

// advanceTo looks for the next solution, until all its work so far comes to so much.
// It reports whether it has found one, has proved that there is none, or has failed.
func (r *exactRun) advanceTo(work int) (ended bool) {
	switch {
	case r.outcome != exact.Paused || r.err != nil || work <= r.Work():
	case r.unlimited:
		r.outcome, r.err = r.Advance(r.ctx, work-r.Work())
	default:
		r.outcome, r.err = r.advanceInTime(work - r.Work())
	}
	return r.outcome != exact.Paused || r.err != nil && !errors.Is(r.err, errTimeLimit)
}

func (r *exactRun) advanceInTime(work int) (exact.Outcome, error) {
	began := time.Now()
	limited, cancel := withTimeout(r.ctx, r.timeLeft)
	defer cancel()
	outcome, err := r.Advance(limited, work)
	r.timeLeft -= time.Since(began)
	if errors.Is(err, context.DeadlineExceeded) && r.ctx.Err() == nil {
		err = errTimeLimit
	}
	return outcome, err
}

// finish finds a solution if the result has none yet, and then looks for a second.
func (r *exactRun) finish(result *Result) error {
	if !result.HasSolution() {
		if err := r.findFirst(result); err != nil || !result.HasSolution() {
			return err
		}
	}
	if result.Unique {
		return nil
	}
	for end := r.beginSecond(result); r.advanceTo(end) && r.err == nil; {
		if r.outcome == exact.Exhausted {
			result.Unique = true
			return nil
		}
		if values := r.takeSolution(); !slices.Equal(values, result.Values) {
			if !r.puzzle.SolvedBy(values) {
				return wrongAnswer(r.engine)
			}
			result.Status = Multiple
			return nil
		}
	}
	if errors.Is(r.err, errTimeLimit) {
		return nil
	}
	return r.err
}

func (r *exactRun) findFirst(result *Result) error {
	if r.options.Watch != nil {
		r.options.Watch(Frame{Event: EventSearch, Round: result.Rounds})
	}
	r.advanceTo(math.MaxInt)
	result.Engine, result.Guesses, result.Error = r.engine, r.Guesses(), ""
	switch {
	case errors.Is(r.err, errTimeLimit):
		result.Status, result.Error = GaveUp, fmt.Sprintf("%s had no solution after %v", r.engine, r.options.Timeout)
	case r.err != nil:
		return r.err
	case r.outcome == exact.Exhausted:
		result.Status = Unsolvable
	default:
		result.Status, result.Values = Solved, r.takeSolution()
	}
	return nil
}

// beginSecond turns to a second solution, and returns the work at which that search stops. It can take
// far longer than the first, and an answer should not wait for it, unless the puzzle was set to have only one.
func (r *exactRun) beginSecond(result *Result) (end int) {
	const brief, long = 20e6, 500e6
	switch {
	case r.setByHand || r.engine == Stream:
		return math.MaxInt
	case r.options.Engine == Search:
		return r.Work() + long
	case result.Engine == Search:
		return r.Work() + min(max(4*r.Work(), brief), long)
	}
	// Near the network's solution, another takes a tenth of the work. Its beliefs do not help to find a first.
	r.Close()
	r.searcher, r.outcome = exact.BeginNear(r.puzzle, result.Values), exact.Paused
	r.advanceTo(1) // setting up is no part of the budget
	return r.Work() + brief
}

// takeSolution returns the one that has been found, unchecked.
func (r *exactRun) takeSolution() cover.Solution {
	r.outcome = exact.Paused
	return r.Values()[:r.answerLen]
}

func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	if runtime.GOARCH == "wasm" {
		return yielding{limited}, cancel
	}
	return limited, cancel
}

// yielding lets timers run whenever it is polled. WebAssembly has one thread
// and no preemption, so a search would otherwise never see its deadline pass.
type yielding struct{ context.Context }

func (y yielding) Err() error {
	runtime.Gosched()
	return y.Context.Err()
}
