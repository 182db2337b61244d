// Package answer is what the command solve and the page share: a puzzle given
// as text, and the object in which its answer goes out.
package answer

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Read yields the records of a text, with a variant for those that have none.
// No file can fail here, so whatever is wrong with the text is a bad record.
func Read(ctx context.Context, text, variant string) iter.Seq2[dataset.Record, error] {
	return func(yield func(dataset.Record, error) bool) {
		for record, err := range (dataset.Reader{Variant: variant}).Read(ctx, strings.NewReader(text), "") {
			switch bad, isBad := errors.AsType[*dataset.RecordError](err); {
			case isBad && !strings.Contains(text, "\n"):
				bad.Line = 0
			case err != nil && !isBad && ctx.Err() == nil:
				err = &dataset.RecordError{Text: text, Err: err}
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// Answer is the result for one record.
type Answer struct {
	infer.Result
	// written is a bad record as it was written.
	written string
}

// Solver is a solver of nn/infer or of nn/lite.
type Solver interface {
	Solve(context.Context, cover.Puzzle) (infer.Result, error)
}

// To answers a record, given as the puzzle and the error that reading it gave.
// A bad record has an invalid answer. Any other error is a failure.
func To(ctx context.Context, solver Solver, puzzle graph.Board, readErr error) (Answer, error) {
	bad, isBad := errors.AsType[*dataset.RecordError](readErr)
	if readErr != nil && !isBad {
		return Answer{}, readErr
	}
	// The solver calls a board invalid if it is none, or breaks a rule.
	if isBad && puzzle.Check() == nil {
		puzzle = graph.Board{}
	}
	result, err := solver.Solve(ctx, puzzle)
	a := Answer{Result: result}
	if isBad {
		a.Error, a.written = bad.Error(), bad.Text
	}
	return a, err
}

// Object is an answer as JSON.
type Object struct {
	// Puzzle is the text as it was written, where that is no board.
	Puzzle string `json:"puzzle"`
	infer.Result
}

// Object returns the answer's JSON object.
func (a Answer) Object() Object {
	if a.Puzzle.IsZero() {
		return Object{a.written, a.Result}
	}
	return Object{a.Puzzle.String(), a.Result}
}
