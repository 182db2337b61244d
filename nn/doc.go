// Package nn says what a model is, makes one from a network, and keeps the registry.
//
// A [Model] is a set of weights and a way to get their gradient. The engines and
// the trainer ask what else it can do, never what it is: answer in one pass
// ([OnePass]), run in rounds ([Iterative]), or also take guesses ([Guessing]).
//
// To write one, describe a [Network] or a [RecurrentNetwork] with package nn/ops,
// test it with [CheckGradient], and [Register] it. The textbook networks of
// nn/models are made so. [Recurrent], the one that solves Sudoku, implements the
// interfaces itself, as yours may.
//
// Goroutines may share a model while nothing changes its weights. Whatever holds
// buffers (a [Learner], a [Stepper], a [Judge], a [Predictor], a [State]) belongs to
// one goroutine at a time.
package nn
