// Package ops holds fast gorgonia ops for message passing on Sudoku graphs.
//
// A [Builder] writes an expression. Its nodes are float32 matrices with a row
// for each cell, or for each edge, of one or more boards of a graph, board after
// board; or, from [NewOverCandidates], for each live candidate of any puzzle.
// Weights have PyTorch's shapes. Every op has a hand-written gradient,
// which gorgonia.Grad joins, and [Func] adds ops of your own.
//
// An op checks its operands when it is built, owns the memory of its result,
// and never writes to an operand. An expression belongs to one goroutine.
package ops
