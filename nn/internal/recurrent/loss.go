package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// target is what a state should come to believe.
type target struct {
	variables int
	// deadWeight is the weight of the dead-end estimate in the loss.
	deadWeight float64
	// dead says that a wrong guess has been made, and then truth is empty.
	dead bool
	// truth lists the nodes that hold the solution.
	truth []int
}

func (t *target) set(s *state.State, solution cover.Solution, deadWeight float64) {
	*t = target{len(solution), deadWeight, !s.Allows(solution), t.truth[:0]}
	for node, candidate := range s.Candidates() {
		if !t.dead && solution.Holds(candidate) {
			t.truth = append(t.truth, node)
		}
	}
}

// stateLoss is the loss after one round:
//
//	mean over variables of -log p(true candidate), unless a wrong guess has been made
//	+ deadWeight * binary cross-entropy of dead
type stateLoss struct {
	shares    []float32 // [nodes]
	logs      []float32 // of the true candidates' beliefs
	deadLogit float64
}

func (s *stateLoss) forward(w *Weights, h kernel.Matrix, beliefs []float32, t *target) float32 {
	s.shares, s.logs = resized(s.shares, h.Rows), resized(s.logs, len(t.truth))
	for i, node := range t.truth {
		s.logs[i] = beliefs[node]
	}
	kernel.Log(s.logs)
	var surprise float64
	for _, log := range s.logs {
		surprise -= float64(log)
	}
	s.deadLogit = w.deadLogit(s.shares, h)
	wrongness := s.deadLogit
	if t.dead {
		wrongness = -wrongness
	}
	softplus := max(wrongness, 0) + portable.Log(1+portable.Exp(-math.Abs(wrongness)))
	return float32(surprise/float64(t.variables) + float64(t.deadWeight*softplus))
}

// backward adds to dH, dW and the gradient of the beliefs' logits. It uses up what forward kept.
func (s *stateLoss) backward(w, dW *Weights, dH, h kernel.Matrix, dLogits, beliefs []float32, t *target, dLoss float32) {
	miss := float32(sigmoid(s.deadLogit))
	if t.dead {
		miss--
	} else {
		share := dLoss / float32(t.variables)
		kernel.AddScaled(dLogits, beliefs, share)
		for _, node := range t.truth {
			dLogits[node] -= share
		}
	}
	dLogit := float32(dLoss * float32(t.deadWeight) * miss)
	dW.deadBias.Data[0] += dLogit
	scale(s.shares, dLogit)
	dotBack(dH, dW.dead, s.shares, h, w.dead)
}

func scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}

func sigmoid(x float64) float64 { return 1 / (1 + portable.Exp(-x)) }

// The look-ahead is taught for the variables whose best node is believed up to
// doubtedBelief, in states that the model takes for dead less than liveDead.
const doubtedBelief, liveDead = 0.8, 0.9

// aheadLoss is the loss of the look-ahead head. For the best node of each variable in doubt, it is
//
//	(h·a + c - log(1 + removed if it is chosen) - log(1 + removed if it is forbidden))²
//
// where forced moves do the removing. They are a target, and no part of the model.
type aheadLoss struct {
	forced forced
	nodes  []int
	logs   []float32
	// misses holds each node's error, and 0 for those that are not taught.
	misses []float32
}

func (a *aheadLoss) findTargets(l *state.Layout, beliefs []float32) {
	a.forced.reset(l, beliefs)
	a.nodes, a.logs = a.nodes[:0], a.logs[:0]
	for i := range l.Variables() {
		if node := l.Best(i, beliefs); beliefs[node] <= doubtedBelief {
			a.nodes = append(a.nodes, node)
			a.logs = append(a.logs, (1+a.forced.ifChosen(node))*(1+a.forced.ifForbidden(node)))
		}
	}
	kernel.Log(a.logs)
}

func (a *aheadLoss) forward(w *Weights, l *state.Layout, h kernel.Matrix, beliefs []float32) (loss float32) {
	a.findTargets(l, beliefs)
	a.misses = zeroed(a.misses, h.Rows)
	for i, node := range a.nodes {
		kernel.Dot(a.misses[node:node+1], h.Slice(node, node+1), w.ahead.Data)
		a.misses[node] += w.aheadBias.Data[0] - a.logs[i]
		loss += float32(a.misses[node] * a.misses[node])
	}
	return loss
}

// backward adds to dH and dW. It uses up what forward kept.
func (a *aheadLoss) backward(w, dW *Weights, dH, h kernel.Matrix, dLoss float32) {
	scale(a.misses, 2*dLoss)
	for _, node := range a.nodes {
		dW.aheadBias.Data[0] += a.misses[node]
	}
	dotBack(dH, dW.ahead, a.misses, h, w.ahead)
}
