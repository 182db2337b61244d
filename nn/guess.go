package nn

import (
	"math/rand/v2"
	"slices"
)

// OpeningRounds is how long a recurrent model looks at a new puzzle, without
// noise, before [State.Prune] is due.
const OpeningRounds = 2

// pruneBelow is the belief under which the model is taken to have ruled a candidate out.
const pruneBelow = 1e-3

// Prune returns the state without the candidates that the model has ruled out.
// No rule of Sudoku enters, only its beliefs. Later rounds then cost far less.
func (s *State) Prune() *State {
	live := slices.Clone(s.live)
	for node, candidate := range s.nodes {
		if s.beliefs[node] < pruneBelow {
			live[candidate.Cell] &^= only(candidate.Digit)
		}
	}
	return s.narrowed(live)
}

// Guess says that a cell holds a digit or, with Not, that it does not.
type Guess struct {
	Candidate
	Not bool
}

// Assume returns the state with a guess made. A guess that would leave its cell
// without a candidate is ignored.
func (s *State) Assume(guess Guess) *State {
	live := slices.Clone(s.live)
	kept := only(guess.Digit)
	if guess.Not {
		kept = ^kept
	}
	if live[guess.Cell]&kept != 0 {
		live[guess.Cell] &= kept
	}
	return s.narrowed(live)
}

const (
	// A cell believed more than this is hardly worth a guess.
	settledBelief = 0.8
	pickJitter    = 0.1
	blameWeight   = 1
)

// Pick returns the candidate most worth a guess, and the belief in it: the
// likeliest among the cells that are still in doubt, with some jitter from rng.
// It leans toward cells with much blame, which is nil or from [Runner.Blame].
// It reports false if every cell has only one candidate.
func (s *State) Pick(rng *rand.Rand, blame []float32) (pick Candidate, belief float32, ok bool) {
	var top, mostBlame float32
	if blame != nil {
		mostBlame = slices.Max(blame)
	}
	for i := range s.cells() {
		if s.isSet(i) == 1 {
			continue
		}
		node := s.best(i)
		worth := s.beliefs[node]
		if worth > settledBelief {
			worth = -worth
		}
		if blame != nil {
			worth += blameWeight * blame[s.nodes[node].Cell] / (mostBlame + 1)
		}
		if worth += pickJitter * rng.Float32(); !ok || worth > top {
			top, pick, belief, ok = worth, s.nodes[node], s.beliefs[node], true
		}
	}
	return pick, belief, ok
}
