// Package format reads and writes the files in which puzzles are kept.
//
// [Read] unwraps the input (read.go) and hands it to the reader of its form:
// Parquet, a JSON document, XML, or text. Text (text.go) is taken a line at a
// time, and each line goes to the form that it belongs to: a one-line record,
// a table, a grid, a printed array or JSON Lines.
//
// Every form boils a board down to its cells: a string with one character for
// each cell, as the file spells it. symbols.go turns cells into a board.
//
// No reader guesses. What could be read in two ways is a fault.
package format

import (
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	// MaxRecord is the most bytes in a line, a JSON object or an XML element.
	MaxRecord = 1 << 20
	// maxExcerpt is the most bytes of a bad record that are kept to show.
	maxExcerpt = 1000
)

// Entry is one record of a file, or the fault that stands in its place.
type Entry struct {
	Puzzle, Solution graph.Board
	Rating           float64
	Rated            bool
	Line             int
	// Variant is what the record says about its rules. The boards do not follow it yet.
	Variant string
	// Err says why there is no puzzle, and Text is what was written instead.
	Err  error
	Text string
	// SolutionErr says why a solution that the file has could not be read.
	SolutionErr error
}

// at places an entry that was read from text on a line.
func (e Entry) at(line int, text string) Entry {
	e.Line = line
	if e.Err != nil {
		e.Text = strings.ToValidUTF8(strings.Clone(text[:min(len(text), maxExcerpt)]), "\uFFFD")
	}
	return e
}

func fault(line int, text string, err error) Entry { return Entry{Err: err}.at(line, text) }

// WithRules puts the boards on the graph of the entry's variant, or else of terms.
func (e Entry) WithRules(terms string) Entry {
	if graph.NamesRules(e.Variant) {
		terms = e.Variant
	}
	if terms == "" || e.Err != nil {
		return e
	}
	e.Text = e.Puzzle.String()
	if e.Puzzle, e.Err = e.Puzzle.WithVariant(terms); e.Err == nil && !e.Solution.IsZero() {
		e.Solution, e.SolutionErr = e.Puzzle.Graph().Board(e.Solution.Digits())
	}
	return e
}
