package api

import (
	"context"
	"errors"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

type readRequest struct {
	Text string `json:"text"`
	// Variant is for a puzzle that has none of its own.
	Variant string `json:"variant"`
}

// Reading is the first puzzle in a text.
type Reading struct {
	// Puzzle is the zero Board if the text is unreadable. Its givens may clash.
	Puzzle  graph.Board `json:"puzzle"`
	Variant string      `json:"variant,omitempty"`
	Error   string      `json:"error,omitempty"`
	// More is set if another puzzle follows.
	More bool `json:"more"`
}

func read(ctx context.Context, request readRequest) (Reading, error) {
	first := firstPuzzle(ctx, request.Text, request.Variant)
	got := Reading{Puzzle: first.board, More: first.more}
	if !first.board.IsZero() {
		got.Variant = first.board.Graph().Variant()
	}
	if first.err != nil {
		got.Error = first.err.Error()
	}
	return got, ctx.Err()
}

// firstRecord is the start of a text.
type firstRecord struct {
	board graph.Board
	err   error
	more  bool
}

func firstPuzzle(ctx context.Context, text, variant string) firstRecord {
	var first *firstRecord
	for record, err := range answer.Read(ctx, text, dataset.Reader{Variant: variant}) {
		if first != nil {
			first.more = !first.board.IsZero()
			break
		}
		if record.Problem != nil {
			err = &dataset.RecordError{Err: errors.New("this is an exact-cover problem, and the page takes only Sudoku: the command solve takes both")}
		}
		first = &firstRecord{board: record.Puzzle, err: err}
	}
	return *first // even an empty text yields an error
}
