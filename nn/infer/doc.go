// Package infer solves puzzles: with a network, by exact search, or with the
// one backed by the other.
//
// The network engines, [Rollout] and [Branch], know the constraint graph and can
// check a finished board. They hold no other rule of Sudoku, and never see a
// solution. Every answer of every engine is checked.
//
// A result depends only on the model, the options and the puzzle, unless the
// time limit of an exact engine is reached.
package infer
