package dataset

import "github.com/sudokugnn/sudokugnn/graph"

// Record is one puzzle of a data set, with what else is known of it.
type Record struct {
	Puzzle graph.Board
	// Solution is the zero Board where the source gives none.
	Solution graph.Board
	// Rating is the source's own measure of difficulty, if Rated is set.
	Rating float64
	Rated  bool
	// Line is where the record starts in its file, from 1. It is the row in a
	// Parquet file, and 0 for a generated record.
	Line int
	// Column is the value of the field that [Reader].Column names.
	Column string
	// Prose is the rules in words that come with a puzzle of f-puzzles. They are not read.
	// A bad record has them too.
	Prose string
	// Problem is set, in place of Puzzle and Solution, for an exact-cover problem.
	Problem *Problem

	// source names the input, and unreadable is what was wrong with a solution
	// that could not be read. Both are kept for [Checked].
	source     string
	unreadable error
}
