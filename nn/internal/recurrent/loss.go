package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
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

func (t *target) set(s *state.State, solution graph.Board, deadWeight float64) {
	*t = target{s.Graph().Cells() + s.Graph().Cages(), deadWeight, !s.Allows(solution), t.truth[:0]}
	for node, candidate := range s.Nodes() {
		if !t.dead && candidate.Holds(solution) {
			t.truth = append(t.truth, node)
		}
	}
}

// stateLoss is the loss after one round:
//
//	mean over cells and cages of -log p(true candidate), unless a wrong guess has been made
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
