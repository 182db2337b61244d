// Package graph holds the vocabulary of the toolkit: the constraint graph of a
// Sudoku, and a Board, which is a partial filling of it.
//
// Cells are numbered from 0 in row order. Digits run from 1 to the size, and 0
// is a blank. A unit is a row, a column or a box. Two cells that share a unit
// are peers, and must hold different digits.
//
// Graphs and boards are immutable, so goroutines may share them.
package graph
