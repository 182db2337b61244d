// Package answer is what the command solve and the page share: a puzzle given
// as text, and the object in which its answer goes out.
package answer

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Read yields the records of a text.
// No file can fail here, so whatever is wrong with the text is a bad record.
func Read(ctx context.Context, text string, reader dataset.Reader) iter.Seq2[dataset.Record, error] {
	return func(yield func(dataset.Record, error) bool) {
		for record, err := range reader.Read(ctx, strings.NewReader(text), "") {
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
	// Problem is nil for a board.
	Problem *dataset.Problem
	// written is a bad record as it was written.
	written string
}

// Solver is a solver of nn/infer or of nn/lite.
type Solver interface {
	Solve(context.Context, cover.Puzzle) (infer.Result, error)
}

// To answers a record, given with the error that reading it gave.
// A bad record has an invalid answer. Any other error is a failure.
func To(ctx context.Context, solver Solver, record dataset.Record, readErr error) (Answer, error) {
	bad, isBad := errors.AsType[*dataset.RecordError](readErr)
	if readErr != nil && !isBad {
		return Answer{}, readErr
	}
	// The solver calls a puzzle invalid if it is none, or is a board that breaks a rule.
	puzzle := record.Task()
	if isBad && record.Puzzle.Check() == nil {
		puzzle = nil
	}
	result, err := solver.Solve(ctx, puzzle)
	a := Answer{Result: result, Problem: record.Problem}
	if isBad {
		a.Error, a.written = bad.Error(), bad.Text
	}
	return a, err
}

// JSON returns the answer's [Object], or for a problem its [ProblemObject].
func (a Answer) JSON() any {
	if a.Problem != nil {
		return a.ProblemObject()
	}
	return a.Object()
}

// Object is an answer as JSON.
type Object struct {
	// Puzzle is the text as it was written, where that is no board.
	Puzzle string `json:"puzzle"`
	infer.Result
	// Prediction is the network's last try, where there is no solution.
	Prediction string `json:"prediction,omitempty"`
	Broken     *int   `json:"broken"`
}

// Object returns the answer's JSON object.
func (a Answer) Object() Object {
	o := Object{Puzzle: cmp.Or(a.Puzzle.String(), a.written), Result: a.Result, Broken: a.broken()}
	if !a.HasSolution() {
		o.Prediction = a.Prediction.String()
	}
	return o
}

// broken counts the units that the solution or the prediction breaks, and is nil if there is neither.
func (a Answer) broken() *int {
	switch {
	case a.HasSolution():
		return new(0)
	case a.Predicted != nil:
		return new(a.Broken)
	}
	return nil
}

// ProblemObject is the answer to a problem as JSON.
type ProblemObject struct {
	Name   string       `json:"name"`
	Status infer.Status `json:"status"`
	// Chosen numbers the chosen options from 0, and Colours has each vertex's colour from 1.
	Chosen  []int        `json:"chosen"`
	Colours []int        `json:"colours,omitempty"`
	Engine  infer.Engine `json:"engine"`
	Model   string       `json:"model,omitempty"`
	Rounds  int          `json:"rounds"`
	Unique  bool         `json:"unique"`
	Error   string       `json:"error,omitempty"`
	// Prediction numbers the options of the network's last try, where there is no solution.
	Prediction []int `json:"prediction,omitzero"`
	Broken     *int  `json:"broken"`
}

// ProblemObject returns the JSON object of an answer that has a Problem.
func (a Answer) ProblemObject() ProblemObject {
	o := ProblemObject{
		Name: a.Problem.Name, Status: a.Status, Engine: a.Engine, Model: a.Model,
		Rounds: a.Rounds, Unique: a.Unique, Error: a.Error, Broken: a.broken(),
	}
	if a.HasSolution() {
		o.Chosen = a.Problem.Cover.Chosen(a.Values)
	} else if a.Predicted != nil {
		o.Prediction = a.Problem.Cover.Chosen(a.Predicted)
	}
	for i := 0; a.Problem.Colours > 0 && i < len(a.Values); i++ {
		o.Colours = append(o.Colours, a.Values[i]+1)
	}
	return o
}
