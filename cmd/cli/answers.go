package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// printout is the output of solve or count for one batch of puzzles, up to the first failure.
type printout struct {
	text []byte
	// notes go to standard error. They give the reason for each "invalid" or "gave_up" in text.
	notes   []string
	summary summary
	err     error
}

// printAnswers writes each printout as it comes, and sums them up.
func printAnswers(cmd *cobra.Command, printouts iter.Seq[printout], showProgress bool) (all summary, _ error) {
	bar := newProgress(cmd.ErrOrStderr())
	out := bar.beside(cmd.OutOrStdout())
	defer bar.clear()
	for p := range printouts {
		if _, err := out.Write(p.text); err != nil {
			return all, err
		}
		for _, note := range p.notes {
			bar.clear()
			cmd.PrintErrln(note)
		}
		if p.err != nil {
			return all, p.err
		}
		all.merge(p.summary)
		if showProgress {
			bar.update(-1, func() string { return counted(all.puzzles, "puzzle") })
		}
	}
	return all, cmd.Context().Err()
}

// statuses are in the order of a summary.
var statuses = [...]infer.Status{infer.Solved, infer.Multiple, infer.Unsolvable, infer.Invalid, infer.GaveUp}

// summary counts how puzzles ended.
type summary struct {
	puzzles  int
	byStatus [len(statuses)]int
	// fallbacks counts the solutions that search found in a network's place.
	fallbacks int
}

func (s *summary) add(status infer.Status) {
	s.puzzles++
	s.byStatus[slices.Index(statuses[:], status)]++
}

func (s *summary) merge(other summary) {
	s.puzzles += other.puzzles
	s.fallbacks += other.fallbacks
	for i, count := range other.byStatus {
		s.byStatus[i] += count
	}
}

func (s summary) count(status infer.Status) int { return s.byStatus[slices.Index(statuses[:], status)] }

// outcome is the error of a command that has printed these answers.
func (s summary) outcome() error {
	if s.count(infer.Solved)+s.count(infer.Multiple) < s.puzzles {
		return errUnanswered
	}
	return nil
}

func (s summary) String() string {
	var parts []string
	for i, count := range s.byStatus {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", statuses[i]))
		}
	}
	text := counted(s.puzzles, "puzzle") + ": " + strings.Join(parts, ", ")
	if s.fallbacks > 0 {
		text += "; search, not the network, found " + counted(s.fallbacks, "solution")
	}
	return text
}

// searchBatch is the most puzzles in a batch. Exact search answers one faster than it can be handed to a thread.
const searchBatch = 128

// readPuzzle is one item of a stream of records.
type readPuzzle struct {
	number int // from 1
	dataset.Record
	err error
	// taken, if set, is closed once the puzzle has left the queue.
	taken chan struct{}
}

// batches groups quick puzzles that have already arrived. It never waits to fill
// a batch, since whoever writes the input may be waiting for an answer. A puzzle
// that may take long goes alone, so that it does not delay the answers before it.
// Without quickWork, every puzzle may take long.
func batches(ctx context.Context, records recordStream, quickWork bool) iter.Seq[[]readPuzzle] {
	return func(yield func([]readPuzzle) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		arrived := make(chan readPuzzle, 4*searchBatch)
		go readAhead(ctx, records, arrived)
		var batch []readPuzzle
		flush := func() bool {
			full := batch
			batch = nil
			return len(full) == 0 || yield(full)
		}
		for {
			next, ok := parallel.Receive(ctx, arrived)
			if !ok {
				return
			}
			if next.taken != nil {
				close(next.taken)
			}
			alone := !quickWork || next.err != nil || !isQuick(next.Record)
			if alone && !flush() {
				return
			}
			if batch == nil && !alone {
				batch = make([]readPuzzle, 0, min(1+len(arrived), searchBatch))
			}
			batch = append(batch, next)
			if (alone || len(batch) == searchBatch || len(arrived) == 0) && !flush() {
				return
			}
		}
	}
}

func isQuick(r dataset.Record) bool { return r.Problem == nil && search.IsQuick(r.Puzzle.Graph()) }

func readAhead(ctx context.Context, records recordStream, arrived chan<- readPuzzle) {
	defer close(arrived)
	number := 0
	for record, err := range records {
		number++
		next := readPuzzle{number: number, Record: record, err: err}
		// A problem may be large, and so may a board's rules. So the queue holds only one such.
		if record.Problem != nil || err == nil && !record.Puzzle.Graph().HasOnlyUnitsAndCages() {
			next.taken = make(chan struct{})
		}
		if !parallel.Send(ctx, arrived, next) {
			return
		}
		if next.taken != nil {
			parallel.Receive(ctx, next.taken)
		}
	}
}
