// Package search solves Sudoku and any other exact cover: it finds a solution, counts solutions
// or yields them all, and rates a puzzle.
//
// Classic 9x9 boards go to a bitboard solver, and most small variants to one that works on
// pencil marks. Every other problem, and boards of up to 100x100, go to one that learns
// from its dead ends. Results depend on the puzzle alone, and are the
// same on every platform. All functions may be called from many goroutines.
//
// Givens that clash are a [*graph.ClashError]. Givens that miss the sum of their
// cage are a [*graph.SumError]. Unless [IsQuick] says otherwise, a puzzle can take
// longer than anyone will wait, so give it a context with a deadline: every
// function returns the context's error soon after it ends.
package search
