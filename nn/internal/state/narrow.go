package state

import "slices"

// PruneBelow is the belief under which a model is taken to have ruled a candidate out.
const PruneBelow = 1e-3

// Prune returns the state without the candidates that the model has ruled out.
// No rule of Sudoku enters, only its beliefs. Later rounds then cost far less.
func (s *State) Prune() *State { return Pruned(s, PruneBelow) }

// Pruned is [State.Prune] with another threshold. The best candidate of a cell or cage always stays.
func Pruned(s *State, below float32) *State {
	live, l := slices.Clone(s.live), &s.layout
	for i, node := range l.nodes {
		if s.beliefs[i] < below {
			live.remove(node)
		}
	}
	for i := range l.Variables() {
		live.add(l.nodes[s.best(i)])
	}
	return s.narrowed(live)
}

// Guess says that a candidate is true or, with Not, that it is false.
type Guess struct {
	Candidate
	Not bool
}

// Assume returns the state with a guess made. A guess that would leave its cell
// or cage without a candidate is ignored.
func (s *State) Assume(guess Guess) *State {
	live, kept, variable := slices.Clone(s.live), false, s.variableOf(guess.Candidate)
	for node := s.cover.NodeStarts[variable]; node < s.cover.NodeStarts[variable+1]; node++ {
		if (s.candidate(variable, node) == guess.Candidate) == guess.Not {
			live.remove(node)
		}
		kept = kept || live.has(node)
	}
	if !kept {
		live = s.live
	}
	return s.narrowed(live)
}

// narrowed returns the state with fewer live candidates.
func (s *State) narrowed(live nodeSet) *State {
	next, old := s.with(live), 0
	if s.byCell {
		copy(next.hidden.Data, s.hidden.Data)
	}
	for i, node := range next.layout.nodes {
		for s.layout.nodes[old] != node {
			old++
		}
		if next.beliefs[i] = s.beliefs[old]; !s.byCell {
			copy(next.hidden.Row(i), s.hidden.Row(old))
		}
	}
	for i := range next.layout.Variables() {
		normalize(next.layout.OfVariable(i, next.beliefs))
	}
	return next
}
