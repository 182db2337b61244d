package cli

import (
	"context"
	"iter"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
)

// searchBatch puzzles take exact search long enough to pay for the trip to another thread.
const searchBatch = 128

// readPuzzle is one item of a stream of records.
type readPuzzle struct {
	number int // from 1
	board  graph.Board
	err    error
}

// batches groups quick puzzles that have already arrived. It never waits to fill
// a batch, since whoever writes the input may be waiting for an answer. A puzzle
// that may take long goes alone, lest it hold back the answers before it.
func batches(ctx context.Context, records iter.Seq2[dataset.Record, error], isQuick func(*graph.Graph) bool) iter.Seq[[]readPuzzle] {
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
			alone := next.err != nil || !isQuick(next.board.Graph())
			if alone && !flush() {
				return
			}
			if batch == nil && !alone {
				batch = make([]readPuzzle, 0, min(1+len(arrived), searchBatch))
			}
			if batch = append(batch, next); (alone || len(batch) == searchBatch || len(arrived) == 0) && !flush() {
				return
			}
		}
	}
}

func neverQuick(*graph.Graph) bool { return false }

func readAhead(ctx context.Context, records iter.Seq2[dataset.Record, error], arrived chan<- readPuzzle) {
	defer close(arrived)
	number := 0
	for record, err := range records {
		number++
		if !parallel.Send(ctx, arrived, readPuzzle{number, record.Puzzle, err}) {
			return
		}
	}
}
