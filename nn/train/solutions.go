package train

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// withSolutions yields a source's records, each with a checked solution.
func withSolutions(ctx context.Context, threads int, source Source) iter.Seq2[dataset.Record, error] {
	type item struct {
		record dataset.Record
		err    error
	}
	items := func(yield func(item) bool) {
		for record, err := range source.Records {
			if !yield(item{record, err}) {
				return
			}
		}
	}
	complete := func(ctx context.Context, it item) item {
		if it.err == nil {
			if err := supplySolution(ctx, &it.record); err != nil {
				it.err = &dataset.RecordError{Name: source.Name, Line: it.record.Line, Text: it.record.Puzzle.String(), Err: err}
			}
		}
		return it
	}
	return func(yield func(dataset.Record, error) bool) {
		for it := range parallel.Map(ctx, threads, items, func() func(context.Context, item) item { return complete }) {
			if !yield(it.record, it.err) {
				return
			}
		}
		if ctx.Err() != nil {
			yield(dataset.Record{}, ctx.Err())
		}
	}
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
		return fmt.Errorf("search found no solution in %v: give one in the file", infer.DefaultTimeout)
	}
	return err
}
