package engine

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// line is a line of guesses that the network has thought about.
type line struct {
	state   *state.State
	guesses []state.Guess
	// logChance is the log of the probability of all the guesses.
	logChance float64
	// logAlive is the log of the lowest chance that the network has given the
	// line so far. More guesses cannot mend a wrong one.
	logAlive float64
}

// branch is best-first search in which the network makes every judgement. It
// returns the state that solves the puzzle, or else the one before any guess.
func (a *attempt) branch() *state.State {
	root := &line{state: a.open()}
	queue := newQueue(state.Bytes(root.state))
	// Guessing where earlier dead ends were spares the search from meeting the
	// same contradiction again under guesses that have nothing to do with it.
	blame := make([]float32, a.puzzle.Graph().Cells())
	current, restart := root, a.FirstRestart
	for !a.over() {
		if restart == 0 || a.rounds < restart {
			a.fork(current, queue, blame)
		} else {
			// One false dead end on the true line buries it under all the others.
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
		a.run(current.state, a.GuessRounds, nil, current.guesses)
	}
	if a.done {
		return current.state
	}
	return root.state
}

// fork queues the two ways on from a line: the network's pick, and its opposite.
func (a *attempt) fork(from *line, queue *queue, blame []float32) {
	dead := a.network.Blame(from.state, blame)
	policy := state.Policy{Settled: float32(a.SettledBelief), Jitter: float32(a.PickJitter), Blame: float32(a.BlameWeight)}
	pick, belief, ok := policy.Pick(from.state, a.rng, blame)
	if !ok {
		return
	}
	chance := min(float64(belief), a.MaxGuessBelief)
	from.logAlive = min(from.logAlive, portable.Log(1-dead+1e-7))
	base := float64(a.PathWeight*from.logChance) + float64(a.AliveWeight*from.logAlive) - float64(a.GuessCost*float64(len(from.guesses)))
	for _, guess := range []state.Guess{{Candidate: pick}, {Candidate: pick, Not: true}} {
		queue.push(choice{parent: from, guess: guess, logChance: portable.Log(chance), score: base + portable.Log(chance)})
		chance = 1 - chance
	}
}
