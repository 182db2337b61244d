package dataset

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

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
	// ProseUnchecked says that search gave up before it could tell whether a rule stands in the prose alone.
	ProseUnchecked bool
	// Terms are the rules of such a puzzle before [graph.Graph.Variant] sorts their cells.
	// Those of a clue beside the board run from the clue inward.
	Terms string
	// Problem is set, in place of Puzzle and Solution, for an exact-cover problem.
	Problem *Problem

	// source names the input, and unreadable is what was wrong with a solution
	// that could not be read. Both are kept for [Checked].
	source     string
	unreadable error
}

// Task returns what the record asks to solve: its board or its problem. It is nil for a
// record that has neither.
func (r Record) Task() cover.Puzzle {
	switch {
	case r.Problem != nil && r.Problem.Cover != nil:
		return r.Problem.Cover
	case !r.Puzzle.IsZero():
		return r.Puzzle
	}
	return nil
}

// Answer returns the solution of the record's [Record.Task], or nil if the source gives none.
func (r Record) Answer() cover.Answer {
	switch {
	case r.Problem != nil && r.Problem.Solution != nil:
		return r.Problem.Solution
	case !r.Solution.IsZero():
		return r.Solution
	}
	return nil
}

// place says where the record is in its file.
func (r Record) place() string {
	if r.source == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", r.source, r.Line)
}
