// Package magic finds magic squares: the numbers 1 to n², each once, with every
// line adding up alike. A line is a row, a column or one of the two diagonals.
//
// A [Square] may have blanks, and every search completes one; [Empty] gives the
// square whose completions are all the magic squares of an order. Rotations and
// reflections count as different squares.
//
// A [Solver] has three searches. Brute checks every full arrangement. Trace
// backtracks under the textbook rule, [Square.Hopeless], and shows each step.
// Backtrack and Count prune far more, and are the ones to use for results.
package magic
