package eval

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// selection picks the records that the options ask for.
type selection struct {
	options Options
	// unwanted is sorted. A list takes far less memory than a map of boards would.
	unwanted []digest
	excluded int
}

type digest [16]byte

func digestOf(puzzle graph.Board) digest {
	sum := sha256.Sum256([]byte(puzzle.String() + " " + puzzle.Graph().Variant()))
	return digest(sum[:])
}

func compareDigests(a, b digest) int { return bytes.Compare(a[:], b[:]) }

func newSelection(ctx context.Context, options Options) (*selection, error) {
	s := &selection{options: options}
	if options.Exclude == nil {
		return s, nil
	}
	for record, err := range options.Exclude {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		s.unwanted = append(s.unwanted, digestOf(record.Puzzle))
	}
	slices.SortFunc(s.unwanted, compareDigests)
	return s, nil
}

func (s *selection) excludes(puzzle graph.Board) bool {
	if len(s.unwanted) == 0 {
		return false
	}
	_, found := slices.BinarySearchFunc(s.unwanted, digestOf(puzzle), compareDigests)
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
			switch {
			case err != nil:
				yield(item{err: err})
				return
			case s.excludes(record.Puzzle):
				s.excluded++
			default:
				if s.options.Shard.Holds(kept) && !yield(item{record: record}) {
					return
				}
				if kept++; kept == s.options.Limit {
					return
				}
			}
		}
	}
}

// preview counts the records to evaluate, and finds the first that would end the run.
func (s *selection) preview(ctx context.Context, model nn.Model, records iter.Seq2[dataset.Record, error]) (puzzles int, err error) {
	networkAlone := s.options.Engine == infer.Rollout || s.options.Engine == infer.Branch
	for next := range s.of(records) {
		if err := cmp.Or(next.err, ctx.Err()); err != nil {
			return 0, err
		}
		if puzzles == 0 && s.options.Engine == infer.Search && search.IsQuick(next.record.Puzzle.Graph()) {
			return 0, nil // the work would take hardly longer than the reading
		}
		if puzzles++; networkAlone {
			if err := model.Accepts(next.record.Puzzle.Graph()); err != nil {
				return 0, s.options.faultIn(next.record, err)
			}
		}
	}
	return puzzles, nil
}
