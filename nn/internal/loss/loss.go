// Package loss is the arithmetic of the losses of a model over candidates. The recurrent
// model's fused rounds and the ops of nn/ops both use it.
package loss

import (
	"math"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Target is what a state should come to believe.
type Target struct {
	// Variables counts those of the whole problem.
	Variables int
	// Dead says that a wrong guess has been made.
	Dead bool
	// Truth lists the nodes that hold the solution. It is empty in a dead state.
	Truth []int

	logs []float32
}

// Set makes t the target of a state.
func (t *Target) Set(s *state.State, solution cover.Solution) {
	t.Variables, t.Dead, t.Truth = len(solution), !s.Allows(solution), t.Truth[:0]
	for node, candidate := range s.Candidates() {
		if !t.Dead && solution.Holds(candidate) {
			t.Truth = append(t.Truth, node)
		}
	}
}

// Surprise is the mean over the variables of -log of the belief in the true candidate.
func (t *Target) Surprise(beliefs []float32) (surprise float64) {
	t.logs = t.logs[:0]
	for _, node := range t.Truth {
		t.logs = append(t.logs, beliefs[node])
	}
	kernel.Log(t.logs)
	for _, log := range t.logs {
		surprise -= float64(log)
	}
	return surprise / float64(t.Variables)
}

// DeadEnd is the binary cross-entropy of a logit that says whether the state is dead.
func DeadEnd(logit float64, dead bool) float64 {
	if dead {
		logit = -logit
	}
	return max(logit, 0) + portable.Log(1+portable.Exp(-math.Abs(logit)))
}

// DeadEndSlope is the gradient of [DeadEnd], at the caller's precision.
func DeadEndSlope[F float32 | float64](logit float64, dead bool) F {
	if dead {
		return F(Sigmoid(logit)) - 1
	}
	return F(Sigmoid(logit))
}

// Sigmoid turns a logit into a probability.
func Sigmoid(logit float64) float64 { return 1 / (1 + portable.Exp(-logit)) }
