package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/loss"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// stateLoss is the loss after one round:
//
//	mean over variables of -log p(true candidate), unless a wrong guess has been made
//	+ deadWeight * binary cross-entropy of dead
type stateLoss struct {
	shares    []float32 // [nodes]
	deadLogit float64
}

func (s *stateLoss) forward(w *Weights, h kernel.Matrix, beliefs []float32, t *loss.Target, deadWeight float64) float32 {
	s.shares = resized(s.shares, h.Rows)
	s.deadLogit = w.deadLogit(s.shares, h)
	return float32(t.Surprise(beliefs) + float64(deadWeight*loss.DeadEnd(s.deadLogit, t.Dead)))
}

// backward adds to dH and to the gradients of the weights and of the beliefs' logits. It uses up what forward kept.
func (s *stateLoss) backward(w *Weights, g *gradients, dH, h kernel.Matrix, beliefs []float32, t *loss.Target, deadWeight float64, dLoss float32) {
	if !t.Dead {
		share := dLoss / float32(t.Variables)
		kernel.AddScaled(g.dP, beliefs, share)
		for _, node := range t.Truth {
			g.dP[node] -= share
		}
	}
	dLogit := float32(dLoss * float32(deadWeight) * loss.DeadEndSlope[float32](s.deadLogit, t.Dead))
	g.dW.deadBias.Data[0] += dLogit
	kernel.Scale(s.shares, dLogit)
	dotBack(dH, g.dW.dead, s.shares, h, w.dead)
}

// aheadLoss is the squared error of the look-ahead head h·a + c, summed over the nodes that are taught.
type aheadLoss struct {
	teacher loss.LookAhead
	nodes   []int
	// misses holds each node's error, and 0 for those that are not taught.
	misses []float32
}

func (a *aheadLoss) forward(w *Weights, s *state.State, h kernel.Matrix, beliefs []float32) (total float32) {
	var targets []float32
	a.nodes, targets = a.teacher.Targets(s, beliefs)
	a.misses = zeroed(a.misses, h.Rows)
	for i, node := range a.nodes {
		kernel.Dot(a.misses[node:node+1], h.Slice(node, node+1), w.ahead.Data)
		a.misses[node] += w.aheadBias.Data[0] - targets[i]
		total += float32(a.misses[node] * a.misses[node])
	}
	return total
}

// backward adds to dH and dW. It uses up what forward kept.
func (a *aheadLoss) backward(w, dW *Weights, dH, h kernel.Matrix, dLoss float32) {
	kernel.Scale(a.misses, 2*dLoss)
	for _, node := range a.nodes {
		dW.aheadBias.Data[0] += a.misses[node]
	}
	dotBack(dH, dW.ahead, a.misses, h, w.ahead)
}
