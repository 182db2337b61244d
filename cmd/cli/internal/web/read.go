package web

import (
	"context"
	"fmt"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/graph"
)

type readRequest struct {
	Text string `json:"text"`
}

// reading is the first puzzle in a text, for the page.
type reading struct {
	// Puzzle is the zero Board if the text is unreadable, or a variant. Its givens may clash.
	Puzzle graph.Board `json:"puzzle"`
	Error  string      `json:"error,omitempty"`
	// More is set if another puzzle follows.
	More bool `json:"more"`
}

func read(ctx context.Context, request readRequest) (reading, error) {
	first := firstPuzzle(ctx, request.Text, "")
	got := reading{Puzzle: first.board, More: first.more}
	if first.err != nil {
		got.Error = first.err.Error()
	}
	// The page keeps only a board's cells, so it would solve a variant as classic.
	if g := first.board.Graph(); g != nil && g.Variant() != "" {
		kind := g.Kind()
		if g.IsClassic() {
			kind = g.Variant()
		}
		got = reading{Error: fmt.Sprintf("this puzzle is a variant (%s), and the page shows only classic Sudoku: give it to the command solve", kind)}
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
	for record, err := range answer.Read(ctx, text, variant) {
		if first != nil {
			first.more = !first.board.IsZero()
			break
		}
		first = &firstRecord{board: record.Puzzle, err: err}
	}
	return *first // even an empty text yields an error
}
