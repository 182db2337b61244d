package cli

import (
	"context"
	"iter"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

// searchBatch puzzles take exact search long enough to pay for the trip to another thread.
const searchBatch = 128

// readPuzzle is one item of a stream of records.
type readPuzzle struct {
	number int // from 1
	board  graph.Board
	err    error
}

// batches groups up to size puzzles that have already arrived. It never waits
// to fill a batch, since whoever writes the input may be waiting for an answer.
// A board larger than 9x9 may take long, so it ends its batch.
func batches(ctx context.Context, records iter.Seq2[dataset.Record, error], size int) iter.Seq[[]readPuzzle] {
	return func(yield func([]readPuzzle) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		arrived := make(chan readPuzzle, 4*size)
		go readAhead(ctx, records, arrived)
		for {
			select {
			case <-ctx.Done():
				return
			case last, ok := <-arrived:
				if !ok {
					return
				}
				waiting := min(len(arrived), size-1)
				batch := append(make([]readPuzzle, 0, 1+waiting), last)
				for ; waiting > 0 && (last.board.IsZero() || last.board.Graph().Size() <= 9); waiting-- {
					last = <-arrived
					batch = append(batch, last)
				}
				if !yield(batch) {
					return
				}
			}
		}
	}
}

func readAhead(ctx context.Context, records iter.Seq2[dataset.Record, error], arrived chan<- readPuzzle) {
	defer close(arrived)
	number := 0
	for record, err := range records {
		number++
		select {
		case arrived <- readPuzzle{number, record.Puzzle, err}:
		case <-ctx.Done():
			return
		}
	}
}
