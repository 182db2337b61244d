// Package format reads the text forms in which puzzles are kept.
//
// Reading goes through two ordered tables. The first (read.go) is of the kinds
// of file, of which the last is text. The second (text.go) is of the forms of
// text. Each form is asked in turn about the next line, and either reads the
// records that start there or says why it does not.
//
// A form yields a draft: boards as they are spelled, and what the record says
// about its rules. Only then are the boards put on their graph (draft.go).
//
// No form guesses. What could be read in two ways is a fault that says how to
// mend the file, and every record is either read or reported.
package format

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	// MaxRecord is the most bytes in a line, a field or an XML element.
	MaxRecord = 1 << 20
	// maxExcerpt is the most characters of a bad record that are kept to show.
	maxExcerpt = 1000
)

var errTooLong = fmt.Errorf("the record is longer than the limit of %d bytes: put each puzzle on a line of its own", MaxRecord)

// Entry is one record of a file, or the fault that stands in its place.
type Entry struct {
	Puzzle, Solution graph.Board
	Rating           float64
	Rated            bool
	Line             int
	// Err says why there is no puzzle, and Text is what was written instead.
	Err  error
	Text string
	// SolutionErr says why a solution that the file has could not be read.
	SolutionErr error
	// Column is the field that Options.Column names.
	Column string
	// Prose is the rules in words of a puzzle of f-puzzles.
	Prose string
	// Problem is set, in place of the boards, for an exact-cover problem.
	Problem *problems.Problem
}
