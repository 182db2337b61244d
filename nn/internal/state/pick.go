package state

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// Policy says where to guess. With v the belief in its best candidate, a cell or
// cage is worth v up to Settled and -v above, plus up to Jitter by chance and up
// to Blame for its share of earlier dead ends. One that is in doubt also gets
// Gain times what the model foresees of a guess.
type Policy struct{ Settled, Jitter, Blame, Gain float32 }

// Pick returns the candidate most worth a guess, and the belief in it: the
// likeliest among the cells and cages that are still in doubt, with some jitter
// from rng. It leans toward cells with much blame, which is nil or from a judge.
// It reports false if nothing has two candidates. Training guesses so; the
// engines follow their settings.
func (s *State) Pick(rng *rand.Rand, blame []float32) (pick Candidate, belief float32, ok bool) {
	return Policy{Settled: 0.8, Jitter: 0.1, Blame: 1}.Pick(s, rng, blame, nil)
}

// Pick is [State.Pick] under the policy. The gains are by node, or nil.
func (p Policy) Pick(s *State, rng *rand.Rand, blame, gains []float32) (pick Candidate, belief float32, ok bool) {
	var top, mostBlame float32
	if blame != nil {
		mostBlame = slices.Max(blame)
	}
	for i, variable := range s.layout.variables {
		if s.layout.IsSet(i) == 1 {
			continue
		}
		node := s.best(i)
		candidate, worth := s.candidate(variable, s.layout.nodes[node]), s.beliefs[node]
		if worth > p.Settled {
			worth = -worth
		} else if gains != nil {
			worth += float32(p.Gain * gains[node])
		}
		if blame != nil {
			worth += p.Blame * blame[candidate.Cell] / (mostBlame + 1)
		}
		if worth += float32(p.Jitter * rng.Float32()); !ok || worth > top {
			top, pick, belief, ok = worth, candidate, s.beliefs[node], true
		}
	}
	return pick, belief, ok
}

// Rivals yields the nodes of a candidate's cell or cage, in order, with the belief in each.
func (s *State) Rivals(of Candidate) iter.Seq2[Candidate, float32] {
	return func(yield func(Candidate, float32) bool) {
		l, variable := &s.layout, s.variableOf(of)
		i, found := slices.BinarySearch(l.variables, variable)
		if !found {
			return
		}
		for node := l.starts[i]; node < l.starts[i+1]; node++ {
			if !yield(s.candidate(variable, l.nodes[node]), s.beliefs[node]) {
				return
			}
		}
	}
}
