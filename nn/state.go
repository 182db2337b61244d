package nn

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// The types below are shared with nn/lite. Their fields and methods are
// documented in [github.com/sudokugnn/sudokugnn/nn/internal/state].
type (
	// State is the work of an [Iterative] model on one puzzle: which candidates
	// are still live, the belief in each, and hidden vectors.
	//
	// Nodes, Len, Hidden, Beliefs, Prediction, Givens, Allows and Graph read it. A round
	// writes to Hidden and calls Believe. Prune and Assume return a narrower
	// state, and Pick and Rivals say where to guess. MarshalBinary and Restore save it.
	State = state.State
	// Candidate is a Digit that a Cell may hold, or the set of Digits that the
	// cage which starts at Cell may. Holds says whether it is true of a solution.
	Candidate = state.Candidate
	// Guess says that a Candidate is true or, with Not, that it is false.
	Guess = state.Guess
)

const (
	// OpeningRounds is how long a model looks at a new puzzle, without noise, before its state is pruned.
	OpeningRounds = state.OpeningRounds
	// NoiseRounds is how many rounds one draw of noise lasts.
	NoiseRounds = state.NoiseRounds
)

// NewState returns the state before the first round, with width zeros for each
// node. A given cell has one candidate; a blank cell and a cage have all of theirs.
func NewState(puzzle graph.Board, width int) *State { return state.New(puzzle, width) }
