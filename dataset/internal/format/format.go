// Package format reads and writes the files in which puzzles are kept.
package format

import "github.com/sudokugnn/sudokugnn/graph"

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
}
