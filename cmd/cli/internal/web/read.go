package web

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

type readRequest struct {
	Text string `json:"text"`
}

// reading is the first puzzle in a text.
type reading struct {
	// Puzzle is the zero Board if the text is unreadable. Its givens may clash.
	Puzzle graph.Board `json:"puzzle"`
	Error  string      `json:"error,omitempty"`
	// More is set if another puzzle follows.
	More bool `json:"more"`

	// written is the text that Error is about.
	written string
}

func read(ctx context.Context, request readRequest) (reading, error) {
	return readText(ctx, request.Text), ctx.Err()
}

func readText(ctx context.Context, text string) reading {
	var first *reading
	for record, err := range dataset.Read(ctx, strings.NewReader(text), "") {
		if first != nil {
			first.More = !first.Puzzle.IsZero()
			break
		}
		first = &reading{Puzzle: record.Puzzle, written: text}
		var bad *dataset.RecordError
		if errors.As(err, &bad) {
			first.written = cmp.Or(record.Puzzle.String(), bad.Text)
			if !strings.Contains(text, "\n") {
				bad.Line = 0
			}
		}
		if err != nil {
			first.Error = err.Error()
		}
	}
	return *first // even an empty text yields an error
}
