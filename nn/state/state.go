// Package state holds a model's work on one puzzle, for every model that runs in
// rounds. It knows the puzzle as an exact cover, and links no gorgonia.
//
// A candidate is live until a given, a guess or pruning excludes it. The live
// candidates that can still send or receive a message are the state's nodes.
package state

import (
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	// OpeningRounds is how long a model looks at a new puzzle, without noise, before [State.Prune] is due.
	OpeningRounds = 2
	// NoiseRounds is how many rounds one draw of noise lasts.
	NoiseRounds = 2
)

// State is a model's work on one puzzle: which candidates are still live, the
// belief in each, and hidden vectors. Every variable has a live candidate.
//
// A round changes a state in place: it writes to [State.Hidden] and calls
// [State.Believe]. [State.Prune] and [State.Assume] return a new, narrower one.
type State struct {
	puzzle  cover.Puzzle
	problem *cover.Problem
	live    bitSet
	layout  Layout
	beliefs []float32 // by node
	hidden  []float32
	width   int
	// byVariable says that hidden has a row for each variable, and not for each node.
	byVariable bool
}

// New returns the state before the first round, with width zeros for each node. A
// variable with a given has that one candidate, and any other has all of its own.
func New(puzzle cover.Puzzle, width int) *State { return start(puzzle, width, false) }

// NewByVariable is [New] with a hidden vector for each variable, such as a board's cell.
func NewByVariable(puzzle cover.Puzzle, width int) *State { return start(puzzle, width, true) }

func start(puzzle cover.Puzzle, width int, byVariable bool) *State {
	p := puzzle.Problem()
	live := newBitSet(p.Candidates())
	for v := range cover.Variable(p.Variables()) {
		from, to := p.Range(v)
		if value, given := p.Given(v); given {
			from, to = from+value, from+value+1
		}
		for index := from; index < to; index++ {
			live.add(index)
		}
	}
	s := (&State{puzzle: puzzle, problem: p, width: width, byVariable: byVariable}).with(live, nil)
	s.layout.Softmax(s.beliefs)
	return s
}

// with returns a state of the same puzzle and model with other live candidates. Its hidden
// vectors are in room if that is enough, and are otherwise zero.
func (s *State) with(live bitSet, room []float32) *State {
	next := *s
	next.live, next.layout = live, newLayout(s.problem, live.list())
	size := next.Len() * s.width
	if s.byVariable {
		size = s.problem.Variables() * s.width
	}
	if cap(room) < size {
		room = make([]float32, size)
	}
	next.hidden, next.beliefs = room[:size], make([]float32, next.Len())
	return &next
}

// Puzzle returns what the state was started on.
func (s *State) Puzzle() cover.Puzzle { return s.puzzle }

// Problem returns the puzzle's problem.
func (s *State) Problem() *cover.Problem { return s.problem }

// Layout returns how the nodes are joined. It must not be changed.
func (s *State) Layout() *Layout { return &s.layout }

// Len is the number of nodes.
func (s *State) Len() int { return len(s.layout.nodes) }

// Candidates yields each node's number and candidate, in the problem's order.
func (s *State) Candidates() iter.Seq2[int, cover.Candidate] {
	return func(yield func(int, cover.Candidate) bool) {
		for node := range s.layout.nodes {
			if !yield(node, s.candidate(node)) {
				return
			}
		}
	}
}

func (s *State) candidate(node int) cover.Candidate {
	return s.problem.Candidate(int(s.layout.nodes[node]))
}

// Hidden returns the hidden vectors themselves, end to end, and the length of one. There
// is one for each node or, in a state from [NewByVariable], for each variable.
func (s *State) Hidden() (values []float32, width int) { return s.hidden, s.width }

// Believe sets the beliefs from a logit for each node, by a softmax within each variable.
func (s *State) Believe(logits []float32) {
	copy(s.beliefs, logits[:s.Len()])
	s.layout.Softmax(s.beliefs)
}

// NodeBeliefs returns the beliefs themselves, one for each node.
func (s *State) NodeBeliefs() []float32 { return s.beliefs }

// Beliefs returns the probability of every candidate of the problem, by its index.
// On a board, that of a digit in a cell is at cell*size + digit-1.
func (s *State) Beliefs() []float32 {
	beliefs := make([]float32, s.problem.Candidates())
	for v, value := range s.layout.firstValues {
		beliefs[s.problem.Index(cover.Variable(v).Is(int(value)))] = 1
	}
	for node, index := range s.layout.nodes {
		beliefs[index] = s.beliefs[node]
	}
	return beliefs
}

// Prediction returns each variable's most believed value, in the memory of room if that is enough.
func (s *State) Prediction(room cover.Solution) cover.Solution {
	l := &s.layout
	values := slices.Grow(room[:0], len(l.firstValues))[:len(l.firstValues)]
	for v, value := range l.firstValues {
		values[v] = int(value)
	}
	for i, v := range l.variables {
		values[v] += int(l.nodes[l.Best(i, s.beliefs)] - l.nodes[l.starts[i]])
	}
	return values
}

// HasClash reports whether the prediction puts two candidates of variables that are not auxiliary in
// one unit, and so is no solution. It stops at the first such unit, which is far quicker than a check.
func (s *State) HasClash() bool {
	l := &s.layout
	var room [64]uint64
	taken := append(bitSet(room[:0]), make(bitSet, (l.ExactRows+l.AtMostOneRows+63)/64)...)
	clashes := func(rows []int32, offset int) bool {
		for _, row := range rows {
			if taken.has(offset + int(row)) {
				return true
			}
			taken.add(offset + int(row))
		}
		return false
	}
	for i, v := range l.variables {
		if s.problem.Anchor(cover.Variable(v)) != cover.Variable(v) {
			continue
		}
		node := l.Best(i, s.beliefs)
		if clashes(l.Exact.Of(node), 0) || l.AtMostOneRows > 0 && clashes(l.AtMostOne.Of(node), l.ExactRows) {
			return true
		}
	}
	return false
}

// IsSure reports whether every variable has a candidate that is believed at least so much.
func (s *State) IsSure(belief float32) bool {
	for i := range s.layout.Variables() {
		if !(s.beliefs[s.layout.Best(i, s.beliefs)] >= belief) {
			return false
		}
	}
	return true
}

// Live returns the indices of the live candidates, in order.
func (s *State) Live() []int32 { return s.live.list() }

// IsLive reports whether a candidate is still live.
func (s *State) IsLive(c cover.Candidate) bool { return s.live.has(s.problem.Index(c)) }

// Allows reports whether all that a solution chooses is still live.
func (s *State) Allows(solution cover.Solution) bool {
	for v, value := range solution {
		if !s.IsLive(cover.Variable(v).Is(value)) {
			return false
		}
	}
	return len(solution) == s.problem.Variables()
}

// Bytes is about how much memory the state holds, apart from its problem.
func (s *State) Bytes() int {
	const fixed = 512
	return fixed + 8*len(s.live) + 4*(len(s.hidden)+len(s.beliefs)) + s.layout.bytes()
}
