// Package details writes and reads the files of "eval --details", and compares them.
//
// A file is JSON Lines, with one line for each puzzle. Its first line also says
// how the puzzles were measured.
package details

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sudokugnn/sudokugnn/nn/eval"
)

// Writer writes a file of details.
type Writer struct {
	buffer *bufio.Writer
	setup  Setup // until the first line is written
}

// NewWriter returns a writer that must be flushed at the end.
func NewWriter(w io.Writer, setup Setup) *Writer { return &Writer{bufio.NewWriter(w), setup} }

// Write writes the line of one puzzle.
func (w *Writer) Write(detail eval.Detail) error {
	line := struct {
		eval.Detail
		Setup Setup `json:"setup,omitempty"`
	}{detail, w.setup}
	w.setup = nil
	return json.NewEncoder(w.buffer).Encode(line)
}

// Flush writes what is held back.
func (w *Writer) Flush() error { return w.buffer.Flush() }

// File is what a comparison or a plot needs of a file of details.
type File struct {
	Name string
	// Setup is nil if no line has one.
	Setup    Setup
	outcomes []outcome
}

// outcome is one line.
type outcome struct {
	puzzle           [16]byte
	line, rounds     int
	solved, fallback bool
}

// ErrNotDetails is wrapped by the error for a line that "eval --details" did not write.
var ErrNotDetails = errors.New("want a line of eval --details")

// Read reads the file at path. Files that were joined, such as those of shards, read as one.
func Read(ctx context.Context, path string) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	file := &File{Name: path}
	lines := bufio.NewScanner(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, 1<<20)
	for number := 1; lines.Scan() && ctx.Err() == nil; number++ {
		if err := file.add(lines.Bytes(), number); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	if err := cmp.Or(ctx.Err(), lines.Err()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(file.outcomes) == 0 {
		return nil, fmt.Errorf("%s holds no puzzle", path)
	}
	return file, nil
}

func (f *File) add(text []byte, number int) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	var line struct {
		Puzzle, Variant string
		Solved          *bool
		Fallback        bool
		Rounds          uint32
		Setup           Setup
	}
	if err := json.Unmarshal(text, &line); err != nil || line.Puzzle == "" || line.Solved == nil {
		return fmt.Errorf(`%w: a JSON object with the text "puzzle", true or false for "solved", and a count of "rounds"`, ErrNotDetails)
	}
	if f.Setup == nil {
		f.Setup = line.Setup
	}
	sum := sha256.Sum256([]byte(line.Puzzle + " " + line.Variant))
	f.outcomes = append(f.outcomes, outcome{[16]byte(sum[:]), number, int(line.Rounds), *line.Solved, line.Fallback})
	return nil
}

// ByRounds returns the curve that the evaluation's report has.
func (f *File) ByRounds() []eval.RoundsScore {
	var budget int
	_ = json.Unmarshal(f.Setup["rounds"], &budget) // without it, the longest run stands for the budget
	for _, o := range f.outcomes {
		budget = max(budget, o.rounds)
	}
	return eval.ByRounds(budget, len(f.outcomes), func(rounds int) (solved int) {
		for _, o := range f.outcomes {
			if o.solved && !o.fallback && o.rounds <= rounds {
				solved++
			}
		}
		return solved
	})
}

// Puzzles is the number of lines.
func (f *File) Puzzles() int { return len(f.outcomes) }
