// Package state holds a model's work on one puzzle, for every model that runs in
// rounds. Package nn exports the types with their methods; the functions here
// are for the kernels' callers and the engines.
package state
