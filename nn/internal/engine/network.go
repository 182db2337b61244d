package engine

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// Network is what a model can do for one goroutine. What it cannot do is nil.
type Network struct {
	Name    string
	Accepts func(*graph.Graph) error

	// Predict answers in one pass, with a board and the beliefs behind it.
	Predict func(puzzle graph.Board) (graph.Board, []float32, error)

	// Start and Step run in rounds.
	Start func(puzzle graph.Board) *state.State
	Step  func(s *state.State, noise []float32) error

	// Blame judges a state. Only a network that has it is given narrowed states.
	Blame func(s *state.State, blame []float32) (dead float64)
	// Foresee says how much a guess about each node would settle. It may return nil.
	Foresee func(s *state.State) []float32
}
