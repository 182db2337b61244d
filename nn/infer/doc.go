// Package infer solves puzzles: with a network, by exact search, or with the
// two in turns. It links no gorgonia.
//
// A puzzle is a Sudoku board or any other exact cover. The network engines, [Rollout]
// and [Branch], know its variables and units and can check a finished answer. They
// hold no other logic of the puzzle, and never see a solution. The model nbp also takes
// forced moves once, and is told how many units are broken. Every answer is checked.
//
// A result depends only on the model, the options and the puzzle, unless the
// time limit of an exact engine is reached.
package infer
