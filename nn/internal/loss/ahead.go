package loss

import (
	"github.com/sudokugnn/sudokugnn/internal/forced"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

const (
	// LiveDead is the probability of a dead end from which no look-ahead is taught.
	LiveDead = 0.9
	// doubted is the belief up to which a variable's best node is taught.
	doubted = 0.8
	// plausible is the belief above which a node counts for forced moves.
	plausible = 0.02
	// mostRemoved is where counting stops, and what a contradiction scores.
	mostRemoved = 20
)

// LookAhead finds what a look-ahead head is taught. For the best node of each variable in doubt, that is
//
//	log(1 + belief removed if it is chosen) + log(1 + belief removed if it is forbidden)
//
// where forced moves do the removing. They are a target, and no part of a model.
type LookAhead struct {
	moves forced.Moves
	// beliefs is by the problem's index.
	beliefs []float32

	nodes   []int
	targets []float32
}

// Targets returns the nodes that are taught, and the target of each. Both last until the next call.
func (a *LookAhead) Targets(s *state.State, beliefs []float32) (nodes []int, targets []float32) {
	l := s.Layout()
	a.moves.Reset(s.Problem())
	a.beliefs = append(a.beliefs[:0], make([]float32, s.Problem().Candidates())...)
	for node, belief := range beliefs {
		if belief > plausible {
			a.moves.Admit(l.Index(node))
			a.beliefs[l.Index(node)] = belief
		}
	}
	a.nodes, a.targets = a.nodes[:0], a.targets[:0]
	for i := range l.Variables() {
		node := l.Best(i, beliefs)
		if beliefs[node] <= doubted {
			a.moves.Choose(l.Index(node))
			ifChosen := a.follow()
			a.moves.Exclude(l.Index(node))
			ifForbidden := a.follow()
			a.nodes, a.targets = append(a.nodes, node), append(a.targets, (1+ifChosen)*(1+ifForbidden))
		}
	}
	kernel.Log(a.targets)
	return a.nodes, a.targets
}

// follow makes the moves that a guess has forced, returns the belief that has gone, and takes all back.
func (a *LookAhead) follow() (removed float32) {
	defer a.moves.Undo()
	for counted := 0; !a.moves.Emptied() && removed < mostRemoved; {
		for _, index := range a.moves.Excluded()[counted:] {
			removed += a.beliefs[index]
			counted++
		}
		if !a.moves.Step() && !a.moves.Emptied() {
			return min(removed, mostRemoved)
		}
	}
	return mostRemoved
}
