package engine

import (
	"cmp"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// choice is a guess that waits to be tried. The two choices of a fork share their parent.
type choice struct {
	parent           *line
	guess            state.Guess
	logChance, score float64
}

// queueBytes bounds the states that a queue keeps alive. The garbage collector
// may double it.
const queueBytes = 80 << 20

// queue hands out the best choice first, and forgets the worst when it is full.
// It is short enough that a sorted slice costs little beside a round.
type queue struct {
	choices  []choice // worst first
	capacity int
}

// newQueue returns a queue for states of at most so many bytes.
func newQueue(stateBytes int) *queue { return &queue{capacity: max(2, queueBytes/stateBytes)} }

func (q *queue) push(c choice) {
	at, _ := slices.BinarySearchFunc(q.choices, c, func(a, b choice) int { return cmp.Compare(a.score, b.score) })
	q.choices = slices.Insert(q.choices, at, c)
	if len(q.choices) > q.capacity {
		q.choices = slices.Delete(q.choices, 0, 1)
	}
}

func (q *queue) pop() (choice, bool) {
	last := len(q.choices) - 1
	if last < 0 {
		return choice{}, false
	}
	best := q.choices[last]
	q.choices = slices.Delete(q.choices, last, last+1)
	return best, true
}

func (q *queue) clear() { q.choices = nil }
