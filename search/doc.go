// Package search solves Sudoku exactly: it finds a solution, counts solutions
// or yields them all, rates a puzzle, and composes new ones.
//
// Boards of 9x9 go to a bitboard solver, and every other shape to a solver that
// learns from its dead ends. Results depend on the puzzle alone, and are the
// same on every platform. All functions may be called from many goroutines.
//
// Givens that clash are a [*graph.ClashError]. A large board can take longer
// than anyone will wait, so give it a context with a deadline: every function
// returns the context's error soon after it ends.
package search
