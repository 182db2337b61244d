// Package nbp is neural belief propagation: a local search for exact covers, in which two
// tiny networks steer the messages of belief propagation. It links no gorgonia, and knows no Sudoku.
//
// Read round.go first. It has the equations, and the same in plain Go.
//
// [Compile] takes a problem's forced moves and lays out what is left. An [Attempt] runs rounds
// on that until no unit is broken. A [Strategy] evolves the [Weights], and needs no solutions.
//
// Beyond those forced moves and the count of broken units, the model uses no logic of a problem.
// It proves nothing when it fails.
package nbp

// Name is the model's name in checkpoints and on the command line.
const Name = "nbp"
