package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// The look-ahead is taught for the variables whose best node is believed up to
// doubtedBelief, in states that the model takes for dead less than liveDead.
const doubtedBelief, liveDead = 0.8, 0.9

// aheadLoss is the loss of the look-ahead head. For the best node of each variable in doubt, it is
//
//	(h·a + c - log(1 + removed if it is chosen) - log(1 + removed if it is forbidden))²
//
// where forced moves do the removing. They are a target, and no part of the model.
type aheadLoss struct {
	forced state.Forced
	nodes  []int
	logs   []float32
	// misses holds each node's error, and 0 for those that are not taught.
	misses []float32
}

func (a *aheadLoss) forward(w *Weights, l *state.Layout, h kernel.Matrix, beliefs []float32) (loss float32) {
	a.forced.Reset(l, beliefs)
	a.nodes, a.logs, a.misses = a.nodes[:0], a.logs[:0], resized(a.misses, h.Rows)
	for i := range l.Variables() {
		if node := l.Best(i, beliefs); beliefs[node] <= doubtedBelief {
			a.nodes = append(a.nodes, node)
			a.logs = append(a.logs, (1+a.forced.IfChosen(node))*(1+a.forced.IfForbidden(node)))
		}
	}
	kernel.Log(a.logs)
	clear(a.misses)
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
