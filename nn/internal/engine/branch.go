package engine

import (
	"math"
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
	root := &line{state: a.open(a.PruneBelow, 0)}
	queue := newQueue(state.Bytes(root.state))
	// Guessing where earlier dead ends were spares the search from meeting the
	// same contradiction again under guesses that have nothing to do with it.
	blame := make([]float32, a.puzzle.Graph().Cells())
	current, restart, pruneBelow := root, a.FirstRestart, a.PruneBelow
	for !a.over() {
		a.fork(current, queue, blame)
		next, ok := queue.pop()
		if restart > 0 && (!ok || a.rounds >= restart && next.parent.logAlive < portable.Log(a.RestartAlive+1e-300)) {
			// No line is left that may be true. A network that has settled on wrong beliefs takes
			// true guesses for dead ends, and one that has pruned a true candidate cannot get it
			// back. So start over from a stirred state with more candidates. The blame stays.
			restart, pruneBelow = max(restart, 2*a.rounds), pruneBelow/4
			queue.clear()
			a.show(EventDeadEnd, current.state, current.guesses)
			current = &line{state: a.open(pruneBelow, a.RestartRounds)}
			continue
		}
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
		a.think(current)
	}
	if a.done {
		return current.state
	}
	return root.state
}

// think runs the rounds after a guess, or fewer if the network is sure that it was wrong, or has calmed down.
func (a *attempt) think(about *line) {
	_, _, beliefs := state.Parts(about.state)
	for left := a.GuessRounds; left > 0 && !a.over(); left -= judgeEvery {
		a.earlier = append(a.earlier[:0], beliefs...)
		a.run(about.state, min(left, judgeEvery), nil, about.guesses)
		if a.DeadEnd < 1 && a.network.Blame(about.state, nil) > a.DeadEnd {
			return
		}
		if distance(a.earlier, beliefs) < a.Calm {
			break
		}
	}
	if a.GuessPrune > 0 && !a.over() {
		about.state = state.Pruned(about.state, float32(a.GuessPrune))
	}
}

func distance(a, b []float32) (sum float64) {
	for i := range a {
		sum += math.Abs(float64(a[i] - b[i]))
	}
	return sum
}

// judgeEvery is how often training tells a network whether its line is dead, in rounds.
const judgeEvery = 2

// fork queues the two ways on from a line: the network's pick, and its opposite.
func (a *attempt) fork(from *line, queue *queue, blame []float32) {
	dead := a.network.Blame(from.state, blame)
	policy := state.Policy{Settled: float32(a.SettledBelief), Jitter: float32(a.PickJitter), Blame: float32(a.BlameWeight), Gain: float32(a.GainWeight)}
	var gains []float32
	if a.network.Foresee != nil {
		gains = a.network.Foresee(from.state)
	}
	pick, belief, ok := policy.Pick(from.state, a.rng, blame, gains)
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
