package state

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// PruneBelow is the usual belief under which a model is taken to have ruled a candidate out.
const PruneBelow = 1e-3

// Prune returns the state without the candidates that are believed less than below,
// but for each variable's best. No rule enters, only beliefs. Later rounds then cost far less.
func (s *State) Prune(below float32) *State {
	live, l := slices.Clone(s.live), &s.layout
	for node, index := range l.nodes {
		if s.beliefs[node] < below {
			live.remove(int(index))
		}
	}
	for i := range l.Variables() {
		live.add(int(l.nodes[l.Best(i, s.beliefs)]))
	}
	return s.narrowed(live, nil)
}

// Guess says that a candidate is true or, with Not, that it is false.
type Guess struct {
	cover.Candidate
	Not bool
}

// Assume returns the state with a guess made. A guess that would leave its variable
// without a candidate is ignored.
func (s *State) Assume(guess Guess) *State { return s.AssumeOver(nil, guess) }

// AssumeOver is [State.Assume] in the memory of a state that is no longer needed, or nil.
func (s *State) AssumeOver(spent *State, guess Guess) *State {
	var room []float32
	if spent != nil {
		room = spent.hidden
	}
	live, kept := slices.Clone(s.live), false
	for index, to := s.problem.Range(guess.Variable); index < to; index++ {
		if (index == s.problem.Index(guess.Candidate)) == guess.Not {
			live.remove(index)
		}
		kept = kept || live.has(index)
	}
	if !kept {
		live = s.live
	}
	return s.narrowed(live, room)
}

// narrowed returns the state with fewer live candidates.
func (s *State) narrowed(live bitSet, room []float32) *State {
	next := s.with(live, room)
	if s.byVariable {
		copy(next.hidden, s.hidden)
	}
	// The nodes that stay lie in runs, and each run is copied at once.
	for nodes, node, old := next.layout.nodes, 0, 0; node < len(nodes); {
		for s.layout.nodes[old] != nodes[node] {
			old++
		}
		run := 1
		for node+run < len(nodes) && s.layout.nodes[old+run] == nodes[node+run] {
			run++
		}
		copy(next.beliefs[node:], s.beliefs[old:old+run])
		if !s.byVariable {
			copy(next.hidden[node*s.width:], s.hidden[old*s.width:][:run*s.width])
		}
		node, old = node+run, old+run
	}
	for i := range next.layout.Variables() {
		kernel.Normalize(next.layout.OfVariable(i, next.beliefs))
	}
	return next
}

// Policy says where to guess. With v the belief in its best candidate, a variable is
// worth v up to Settled and -v above, plus up to Jitter by chance and up to Blame for
// its share of earlier dead ends. One that is in doubt also gets Gain times what the
// model foresees of a guess.
type Policy struct{ Settled, Jitter, Blame, Gain float32 }

// Pick returns the best candidate of the variable that is most worth a guess, and the
// belief in it. The blame is by variable and the gains are by node; either may be nil.
// It reports false if no variable has two candidates.
func (s *State) Pick(p Policy, rng *rand.Rand, blame, gains []float32) (pick cover.Candidate, belief float32, ok bool) {
	var top, mostBlame float32
	if len(blame) > 0 {
		mostBlame = slices.Max(blame)
	}
	for i, v := range s.layout.variables {
		if s.layout.IsSet(i) {
			continue
		}
		node := s.layout.Best(i, s.beliefs)
		worth := s.beliefs[node]
		if worth > p.Settled {
			worth = -worth
		} else if gains != nil {
			worth += float32(p.Gain * gains[node])
		}
		if blame != nil {
			worth += p.Blame * blame[s.problem.Anchor(cover.Variable(v))] / (mostBlame + 1)
		}
		worth += float32(p.Jitter * rng.Float32())
		if !ok || worth > top {
			top, pick, belief, ok = worth, s.candidate(node), s.beliefs[node], true
		}
	}
	return pick, belief, ok
}

// AddBlame shares out the probability of a dead end: it adds each node's share of it to
// the entry in blame of its variable's anchor.
func (s *State) AddBlame(blame, shares []float32, dead float64) {
	for i, v := range s.layout.variables {
		anchor := s.problem.Anchor(cover.Variable(v))
		for _, share := range s.layout.OfVariable(i, shares) {
			blame[anchor] += float32(float32(dead) * share)
		}
	}
}

// CandidatesOf yields the candidates of a variable that are nodes, in order, with the belief in each.
func (s *State) CandidatesOf(v cover.Variable) iter.Seq2[cover.Candidate, float32] {
	return func(yield func(cover.Candidate, float32) bool) {
		i, found := slices.BinarySearch(s.layout.variables, int32(v))
		if !found {
			return
		}
		for node := s.layout.starts[i]; node < s.layout.starts[i+1]; node++ {
			if !yield(s.candidate(int(node)), s.beliefs[node]) {
				return
			}
		}
	}
}
