package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/graph"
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
	beliefs, shares []float32 // [nodes]
	deadLogit       float64
}

func (s *stateLoss) forward(w *Weights, l *state.Layout, h kernel.Matrix, t *target) float32 {
	s.beliefs, s.shares = resized(s.beliefs, h.Rows), resized(s.shares, h.Rows)
	w.believe(s.beliefs, l, h)
	var surprise float64
	for _, node := range t.truth {
		surprise -= math.Log(float64(s.beliefs[node]))
	}
	s.deadLogit = w.deadLogit(s.shares, h)
	wrongness := s.deadLogit
	if t.dead {
		wrongness = -wrongness
	}
	softplus := max(wrongness, 0) + math.Log1p(math.Exp(-math.Abs(wrongness)))
	return float32(surprise/float64(t.variables) + float64(t.deadWeight*softplus))
}

// backward adds to dH and dW. It uses up what forward kept.
func (s *stateLoss) backward(w, dW *Weights, dH, h kernel.Matrix, t *target, dLoss float32) {
	miss := float32(sigmoid(s.deadLogit))
	if t.dead {
		miss--
	} else {
		for _, node := range t.truth {
			s.beliefs[node]--
		}
		scale(s.beliefs, dLoss/float32(t.variables))
		dotBack(dH, dW.belief, s.beliefs, h, w.belief)
	}
	dLogit := float32(dLoss * float32(t.deadWeight) * miss)
	*dW.deadBias += dLogit
	scale(s.shares, dLogit)
	dotBack(dH, dW.dead, s.shares, h, w.dead)
}

func scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
