package eval

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// selection picks the records that the options ask for.
type selection struct {
	options Options
	// boards and digests are what Options.Exclude holds, sorted: lists take far less memory than maps would.
	// A board's digest is slow to make, so boards have none until a problem must be compared with them.
	boards, digests []uint64
	excluded        int
}

func boardKey(record dataset.Record) uint64 {
	key := KeyOf(board{record.Puzzle}.identify())
	return binary.LittleEndian.Uint64(key[:])
}

func (s *selection) readUnwanted(ctx context.Context, allAsProblems bool) error {
	if s.options.Exclude == nil {
		return nil
	}
	s.boards, s.digests = nil, nil
	for record, err := range s.options.Exclude {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if !record.Puzzle.IsZero() && !allAsProblems {
			s.boards = append(s.boards, boardKey(record))
		} else if puzzle := record.Task(); puzzle != nil {
			s.digests = append(s.digests, puzzle.Problem().Digest())
		}
	}
	slices.Sort(s.boards)
	slices.Sort(s.digests)
	return nil
}

func (s *selection) excludes(ctx context.Context, record dataset.Record) (found bool, err error) {
	puzzle := record.Task()
	switch {
	case puzzle == nil:
		return false, s.options.faultIn(record, errors.New("the record has no puzzle"))
	case len(s.boards) == 0:
	case !record.Puzzle.IsZero():
		_, found = slices.BinarySearch(s.boards, boardKey(record))
	default:
		if err := s.readUnwanted(ctx, true); err != nil {
			return false, fmt.Errorf("reading the excluded boards again, to compare them with problems: %w", err)
		}
	}
	if !found && len(s.digests) > 0 {
		_, found = slices.BinarySearch(s.digests, puzzle.Problem().Digest())
	}
	return found, nil
}

// item is a record, or the error that ends a stream of them.
type item struct {
	record dataset.Record
	err    error
}

// of yields the records to evaluate. It reads no further than the limit.
func (s *selection) of(ctx context.Context, records iter.Seq2[dataset.Record, error]) iter.Seq[item] {
	return func(yield func(item) bool) {
		kept := 0
		s.excluded = 0
		for record, err := range dataset.Checked(records) {
			unwanted := false
			if err == nil {
				unwanted, err = s.excludes(ctx, record)
			}
			if err != nil {
				yield(item{err: err})
				return
			}
			if unwanted {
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
	for next := range s.of(ctx, records) {
		if err := cmp.Or(next.err, ctx.Err()); err != nil {
			return 0, err
		}
		puzzle := next.record.Task()
		if puzzles == 0 && engine == infer.Search && subjectOf(puzzle).isQuick() {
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
