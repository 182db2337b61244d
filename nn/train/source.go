package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// Source is a stream of puzzles to train on.
type Source struct {
	// Name names the source in errors and checkpoints.
	Name    string
	Records iter.Seq2[dataset.Record, error]
	// Weight is how often this source is drawn from, relative to the others,
	// whatever their lengths. The default is 1.
	Weight float64
	// Generate, in place of Records, has the run make the puzzles, and record how.
	Generate checkpoints.Generation
	// Variant is the terms that Records gives to puzzles without any, for the record.
	Variant string
	// Skip, if set, is told of each bad record or unsolvable puzzle, which is then
	// left out. Otherwise the first one ends the run.
	Skip func(error)
}

func (s Source) weight() float64 { return cmp.Or(s.Weight, 1) }

// errSearchGaveUp is never skipped: what was left out would depend on the machine's speed.
var errSearchGaveUp = fmt.Errorf("search found no solution in %v: give one in the file", infer.DefaultTimeout)

// solved yields the records, each with a checked solution.
func (s Source) solved(ctx context.Context, threads int) iter.Seq2[dataset.Record, error] {
	type item struct {
		record dataset.Record
		err    error
	}
	items := func(yield func(item) bool) {
		for record, err := range s.Records {
			if !yield(item{record, err}) {
				return
			}
		}
	}
	complete := func(ctx context.Context, it item) item {
		if it.err == nil {
			if err := supplySolution(ctx, &it.record); err != nil {
				it.err = s.blame(it.record, err)
			}
		}
		return it
	}
	return func(yield func(dataset.Record, error) bool) {
		for it := range parallel.Map(ctx, threads, items, func() func(context.Context, item) item { return complete }) {
			if s.Skip != nil && errors.As(it.err, new(*dataset.RecordError)) && !errors.Is(it.err, errSearchGaveUp) {
				s.Skip(it.err)
			} else if !yield(it.record, it.err) {
				return
			}
		}
		if ctx.Err() != nil {
			yield(dataset.Record{}, ctx.Err())
		}
	}
}

func (s Source) blame(record dataset.Record, err error) error {
	return &dataset.RecordError{Name: s.Name, Line: record.Line, Text: record.Puzzle.String(), Err: err}
}

func supplySolution(ctx context.Context, record *dataset.Record) (err error) {
	if !record.Solution.IsZero() {
		if !record.Solution.Solves(record.Puzzle) {
			return errors.New("the solution does not solve the puzzle")
		}
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, infer.DefaultTimeout)
	defer cancel()
	record.Solution, err = search.Solve(ctx, record.Puzzle)
	if errors.Is(err, context.DeadlineExceeded) {
		return errSearchGaveUp
	}
	return err
}
