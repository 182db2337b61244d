// Package graph holds the vocabulary of the toolkit: the constraint graph of a
// Sudoku, and a Board, which is a partial filling of it.
//
// Cells are numbered from 0 in row order. Digits run from 1 to the size, and 0
// is a blank. A unit holds every digit once: it is a row, a column, a box or a
// jigsaw's region, or a house, such as a diagonal. A cage holds different digits
// that have a given sum. Two cells that share a unit or a cage are peers, and
// must hold different digits. A constraint is any other rule: a thermometer, a dot,
// a knight's move. [NewVariant] has the notation for all of these.
//
// Graphs and boards are immutable, so goroutines may share them.
package graph
