package infer

import (
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn"
)

const (
	// guessRounds is how long the network thinks about each guess.
	guessRounds = 12
	// maxGuessBelief leaves the opposite of every guess some chance.
	maxGuessBelief = 0.99
	// pathWeight and aliveWeight are how much the guesses further up, and the
	// chance that none of them is wrong, count in a score.
	pathWeight, aliveWeight = 0.5, 1.5
	// guessCost keeps a long line of confident guesses from being free.
	guessCost = 0.3
	// firstRestart is the round at which the search first starts over. One false
	// dead end on the true line would otherwise bury it under all the others.
	firstRestart = 512
)

// line is a line of guesses that the network has thought about.
type line struct {
	state   *nn.State
	guesses []nn.Guess
	// logChance is the log of the probability of all the guesses.
	logChance float64
	// logAlive is the log of the lowest chance that the network has given the
	// line so far. More guesses cannot mend a wrong one.
	logAlive float64
}

// branch is best-first search in which the network makes every judgement. It
// returns the state that solves the puzzle, or else the one before any guess.
func (a *attempt) branch() *nn.State {
	root := &line{state: a.open()}
	queue := newQueue(root.state.Len(), a.model.Architecture().Hidden)
	// Guessing where earlier dead ends were spares the search from meeting the
	// same contradiction again under guesses that have nothing to do with it.
	blame := make([]float32, a.puzzle.Graph().Cells())
	current, restart := root, firstRestart
	for !a.over() {
		if a.rounds < restart {
			a.fork(current, queue, blame)
		} else {
			// The blame stays, so the new search makes other guesses.
			restart *= 2
			queue.clear()
			a.fork(root, queue, blame)
		}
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
			logAlive:  next.parent.logAlive,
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
	from.logAlive = min(from.logAlive, math.Log(1-dead+1e-7))
	base := pathWeight*from.logChance + aliveWeight*from.logAlive - guessCost*float64(len(from.guesses))
	for _, guess := range []nn.Guess{{Candidate: pick}, {Candidate: pick, Not: true}} {
		queue.push(choice{parent: from, guess: guess, logChance: math.Log(chance), score: base + math.Log(chance)})
		chance = 1 - chance
	}
}
