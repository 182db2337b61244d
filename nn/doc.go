// Package nn holds the models, their losses and their optimiser.
//
// A [Model] is a set of weights and a way to get their gradient. There are two
// kinds. [Recurrent] passes messages round after round, and is the one that
// solves Sudoku. [FeedForward] maps a puzzle to logits in one pass: the textbook
// GCN is one, and so is any [Network] that you write with gorgonia's own ops.
//
// Goroutines may share a model while nothing changes its weights. Whatever holds
// buffers (a [Learner], a [Runner], a [Predictor], a [State]) belongs to one
// goroutine at a time.
package nn
