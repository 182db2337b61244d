package eval

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// selection picks the records that the options ask for.
type selection struct {
	options Options
	// unwanted has sorted digests. A list takes far less memory than a map would.
	unwanted []uint64
	excluded int
}

func digestOf(record dataset.Record) uint64 { return record.Task().Problem().Digest() }

func newSelection(ctx context.Context, options Options) (*selection, error) {
	s := &selection{options: options}
	if options.Exclude == nil {
		return s, nil
	}
	for record, err := range options.Exclude {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if record.Task() != nil {
			s.unwanted = append(s.unwanted, digestOf(record))
		}
	}
	slices.Sort(s.unwanted)
	return s, nil
}

func (s *selection) excludes(record dataset.Record) bool {
	if len(s.unwanted) == 0 {
		return false
	}
	_, found := slices.BinarySearch(s.unwanted, digestOf(record))
	return found
}

// item is a record, or the error that ends a stream of them.
type item struct {
	record dataset.Record
	err    error
}

// of yields the records to evaluate. It reads no further than the limit.
func (s *selection) of(records iter.Seq2[dataset.Record, error]) iter.Seq[item] {
	return func(yield func(item) bool) {
		kept := 0
		s.excluded = 0
		for record, err := range dataset.Checked(records) {
			if err == nil && record.Task() == nil {
				err = s.options.faultIn(record, errNoPuzzle)
			}
			if err != nil {
				yield(item{err: err})
				return
			}
			if s.excludes(record) {
				s.excluded++
				continue
			}
			if s.options.Shard.Holds(kept) && !yield(item{record: record}) {
				return
			}
			kept++
			if kept == s.options.Limit {
				return
			}
		}
	}
}

// preview counts the records to evaluate, and finds the first that would end the run.
func (s *selection) preview(ctx context.Context, model infer.Model, records iter.Seq2[dataset.Record, error]) (puzzles int, err error) {
	engine := s.options.Engine
	for next := range s.of(records) {
		if err := cmp.Or(next.err, ctx.Err()); err != nil {
			return 0, err
		}
		puzzle := next.record.Task()
		if board, isBoard := puzzle.(graph.Board); puzzles == 0 && engine == infer.Search && isBoard && search.IsQuick(board.Graph()) {
			return 0, nil // the work would take hardly longer than the reading
		}
		if engine == infer.Rollout || engine == infer.Branch {
			if err := model.Accepts(puzzle); err != nil {
				return 0, s.options.faultIn(next.record, err)
			}
		}
		puzzles++
	}
	return puzzles, nil
}
