// Package stream solves Sudoku with a lazy pipeline, and is meant to be read.
//
// Each blank cell is one [Stage]. It takes the stream of valid boards so far,
// tries every digit in each, and passes on the boards that are still valid.
// What leaves the last stage is a solution. No stage keeps more than one
// board, so the pipeline walks the tree that a backtracker would, in constant
// memory, with no code to undo a guess.
//
// The package shares no code with package search, so each checks the other.
// Its stages make no deductions: use search for speed, and for large boards.
package stream
