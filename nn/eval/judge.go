package eval

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// verdict is the result for one puzzle, with what is needed to score it.
type verdict struct {
	infer.Result
	item
	subject
	puzzle cover.Puzzle
	// seconds is nil where another program gave no time.
	seconds *float64
	// reference is what a wrong prediction is compared with, or nil.
	reference             cover.Solution
	band                  band
	unsolvable, trainedOn bool

	// The rest is about another program's prediction.
	missing, malformed bool
	spelled            any
}

func isExact(engine infer.Engine) bool { return engine == infer.Search || engine == infer.Stream }

func (v *verdict) solvedByNetwork() bool { return v.HasSolution() && !isExact(v.Engine) }

// judge gets the answer to a verdict's puzzle, and only then looks at its solution.
func (o *Options) judge(ctx context.Context, solver *infer.Solver, v *verdict) (err error) {
	v.puzzle = v.record.Task()
	v.subject = subjectOf(v.puzzle)
	if o.Predictions != nil {
		o.Predictions.answer(v)
	} else {
		began := time.Now()
		if v.Result, err = solver.Solve(ctx, v.puzzle); err != nil {
			return err
		}
		v.seconds = new(time.Since(began).Seconds())
		v.Beliefs = nil // scoring needs none, and many verdicts may be queued
	}
	if v.Status == infer.Invalid {
		return o.faultIn(v.record, errors.New(v.Error))
	}
	v.unsolvable = v.Status == infer.Unsolvable
	if o.TrainedOn != nil {
		v.trainedOn = o.TrainedOn(v.puzzle)
	}
	if err := o.findReference(ctx, v); err != nil {
		return err
	}
	v.band, err = rate(ctx, v.record)
	return err
}

// findReference takes the record's solution, or else the engine's, or else the first that search finds in time.
func (o *Options) findReference(ctx context.Context, v *verdict) (err error) {
	switch answer := v.record.Answer(); {
	case v.solvedByNetwork() || v.HasSolution() && v.Predicted == nil: // nothing wrong is left to compare
	case answer != nil:
		v.reference = answer.Values()
	case v.HasSolution() || v.unsolvable || o.Engine == infer.Hybrid || isExact(o.Engine):
		v.reference = v.Values
	default:
		v.reference, v.unsolvable, err = Reference(ctx, v.puzzle, o.referenceTime(v))
	}
	return err
}

// referenceTime is short for large boards and for problems. Search often fails on those,
// and most have so many solutions that any one is a poor measure of a prediction.
func (o *Options) referenceTime(s subject) time.Duration {
	if s.isSmall() {
		return o.Timeout
	}
	return o.Timeout / 20
}

// Reference returns the first solution that exact search finds. It is nil if there is none,
// or if the time limit passes, which does not apply where [search.IsQuick] is true.
func Reference(ctx context.Context, puzzle cover.Puzzle, timeout time.Duration) (_ cover.Solution, unsolvable bool, err error) {
	limited := ctx
	if !subjectOf(puzzle).isQuick() {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	solution, err := search.SolveProblem(limited, puzzle)
	unsolvable = errors.Is(err, search.ErrUnsolvable)
	if unsolvable || errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return solution, unsolvable, err
}

func (o *Options) faultIn(record dataset.Record, err error) error {
	fault := record.Fault(err)
	fault.Name = cmp.Or(fault.Name, o.Name)
	return fault
}
