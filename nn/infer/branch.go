package infer

import (
	"cmp"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/state"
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
func (r *stateRun) branch(opened *state.State) *state.State {
	root := &line{state: opened}
	var queue queue
	// Guessing where earlier dead ends were spares the search from meeting the
	// same contradiction again under guesses that have nothing to do with it.
	blame := make([]float32, root.state.Problem().Variables())
	current, restart := root, r.FirstRestart
	for !r.over() {
		r.fork(current, &queue, blame)
		next, ok := queue.pop()
		if restart > 0 && (!ok || r.rounds >= restart && next.parent.logAlive < portable.Log(r.RestartAlive+1e-300)) {
			restart = max(restart, 2*r.rounds)
			queue.clear()
			r.show(EventDeadEnd, current.state, current.guesses)
			current = &line{state: r.reopen()}
			continue
		}
		if !ok {
			break
		}
		if next.parent != current {
			r.show(EventDeadEnd, current.state, current.guesses)
		}
		current = &line{
			state:     next.parent.state.AssumeOver(r.spent, next.guess),
			guesses:   append(slices.Clip(next.parent.guesses), next.guess),
			logChance: next.parent.logChance + next.logChance,
			logAlive:  next.parent.logAlive,
		}
		r.spent = nil
		r.guesses++
		r.show(EventGuess, current.state, current.guesses)
		r.think(current)
	}
	if r.done {
		return current.state
	}
	return root.state
}

// reopen starts over once no line is left that may be true. A network that has settled on wrong
// beliefs takes true guesses for dead ends, and one that has pruned a true candidate cannot get
// it back. So the new state is stirred, and keeps more candidates. The blame stays.
func (r *stateRun) reopen() *state.State {
	r.PruneBelow /= 4
	// Pruning after guesses shortens the usual search. But a true candidate that
	// it drops is dropped again after every restart, so a long search prunes less.
	const longSearch = 8192
	if r.rounds >= longSearch {
		r.GuessPrune /= 16
	}
	return r.open(r.RestartRounds)
}

// judgeEvery is how often training tells a network whether its line is dead, in rounds.
const judgeEvery = 2

// think runs the rounds after a guess, or fewer if the network is sure that it was wrong, or has calmed down.
func (r *stateRun) think(about *line) {
	beliefs := about.state.NodeBeliefs()
	for left := r.GuessRounds; left > 0 && !r.over(); left -= judgeEvery {
		r.earlier = append(r.earlier[:0], beliefs...)
		r.run(about.state, min(left, judgeEvery), nil, about.guesses)
		if r.DeadEnd < 1 && r.network.judge.Blame(about.state, nil) > r.DeadEnd {
			return
		}
		if distance(r.earlier, beliefs) < r.Calm {
			break
		}
	}
	if r.GuessPrune > 0 && !r.over() {
		about.state, r.spent = about.state.Prune(float32(r.GuessPrune)), about.state
	}
}

func distance(a, b []float32) (sum float64) {
	for i := range a {
		sum += math.Abs(float64(a[i] - b[i]))
	}
	return sum
}

// fork queues the two ways on from a line: the network's pick, and its opposite.
func (r *stateRun) fork(from *line, queue *queue, blame []float32) {
	dead := r.network.judge.Blame(from.state, blame)
	if dead == 1 {
		return
	}
	policy := state.Policy{Settled: float32(r.SettledBelief), Jitter: float32(r.PickJitter), Blame: float32(r.BlameWeight), Gain: float32(r.GainWeight)}
	var gains []float32
	if foreseer, ok := r.network.judge.(Foreseer); ok {
		gains = foreseer.Foresee(from.state)
	}
	pick, belief, ok := from.state.Pick(policy, r.rng, blame, gains)
	if !ok {
		return
	}
	chance := min(float64(belief), r.MaxGuessBelief)
	from.logAlive = min(from.logAlive, portable.Log(1-dead+1e-7))
	base := float64(r.PathWeight*from.logChance) + float64(r.AliveWeight*from.logAlive) - float64(r.GuessCost*float64(len(from.guesses)))
	const guessBytes = 24
	bytes := from.state.Bytes() + guessBytes*cap(from.guesses)
	for _, guess := range []state.Guess{{Candidate: pick}, {Candidate: pick, Not: true}} {
		queue.push(choice{parent: from, guess: guess, logChance: portable.Log(chance), score: base + portable.Log(chance), bytes: bytes})
		chance = 1 - chance
	}
}

// choice is a guess that waits to be tried. The two choices of a fork share their parent.
type choice struct {
	parent           *line
	guess            state.Guess
	logChance, score float64
	// bytes is the memory that the parent holds.
	bytes int
}

// queueBytes bounds the states that a queue keeps alive. The garbage collector may double it.
const queueBytes = 80 << 20

// queue hands out the best choice first, and forgets the worst when it is full.
// It is short enough that a sorted slice costs little beside a round.
type queue struct {
	choices []choice // worst first
	bytes   int
}

func (q *queue) push(c choice) {
	at, _ := slices.BinarySearchFunc(q.choices, c, func(a, b choice) int { return cmp.Compare(a.score, b.score) })
	q.choices, q.bytes = slices.Insert(q.choices, at, c), q.bytes+c.bytes
	for q.bytes > queueBytes && len(q.choices) > 2 {
		q.remove(0)
	}
}

func (q *queue) pop() (best choice, ok bool) {
	if len(q.choices) == 0 {
		return best, false
	}
	return q.remove(len(q.choices) - 1), true
}

func (q *queue) remove(i int) choice {
	c := q.choices[i]
	q.choices, q.bytes = slices.Delete(q.choices, i, i+1), q.bytes-c.bytes
	return c
}

func (q *queue) clear() { *q = queue{} }
