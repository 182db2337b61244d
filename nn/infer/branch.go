package infer

import (
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn"
)

const (
	// guessRounds is how long the network thinks about each guess.
	guessRounds = 8
	// maxGuessBelief leaves the opposite of every guess some chance.
	maxGuessBelief = 0.99
	// pathWeight is how much the guesses further up count in a score.
	pathWeight = 0.5
)

// line is a line of guesses that the network has thought about.
type line struct {
	state   *nn.State
	guesses []nn.Guess
	// logChance is the log of the probability of all the guesses.
	logChance float64
}

// branch is best-first search in which the network makes every judgement. It
// returns the state that solves the puzzle, or else the one before any guess.
func (a *attempt) branch() *nn.State {
	root := &line{state: a.open()}
	queue := newQueue(root.state.Len(), a.model.Architecture().Hidden)
	// Guessing where earlier dead ends were spares the search from meeting the
	// same contradiction again under guesses that have nothing to do with it.
	blame := make([]float32, a.puzzle.Graph().Cells())
	current := root
	for !a.over() {
		a.fork(current, queue, blame)
		next, ok := queue.pop()
		if !ok {
			break
		}
		if next.parent != current {
			a.show(EventDeadEnd, current.state, current.guesses)
		}
		current = &line{
			state:     next.parent.state.Assume(next.guess),
			guesses:   append(slices.Clip(next.parent.guesses), next.guess),
			logChance: next.parent.logChance + next.logChance,
		}
		a.show(EventGuess, current.state, current.guesses)
		a.run(current.state, guessRounds, nil, current.guesses)
	}
	if a.solved {
		return current.state
	}
	return root.state
}

// fork queues the two ways on from a line: the network's pick, and its opposite.
func (a *attempt) fork(from *line, queue *queue, blame []float32) {
	dead := a.runner.Blame(from.state, blame)
	pick, belief, ok := from.state.Pick(a.rng, blame)
	if !ok {
		return
	}
	chance := min(float64(belief), maxGuessBelief)
	base := pathWeight*from.logChance + math.Log(1-dead+1e-7)
	for _, guess := range []nn.Guess{{Candidate: pick}, {Candidate: pick, Not: true}} {
		queue.push(choice{parent: from, guess: guess, logChance: math.Log(chance), score: base + math.Log(chance)})
		chance = 1 - chance
	}
}
