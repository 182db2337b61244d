package nn

import (
	"errors"
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

const (
	momentum    = 0.9
	adamDecay   = 0.99
	adamEpsilon = 1e-8
	weightDecay = 0.01
)

// ErrDiverged reports a gradient or a weight that is no longer a finite number.
var ErrDiverged = errors.New("training diverged")

// Optimizer updates weights: Muon for the matrices of a recurrent model, and
// Adam for everything else, both with decoupled weight decay. A gradient longer
// than 1 is first scaled to that length.
type Optimizer struct {
	weights *Weights
	moments []float32
	muon    muon
}

// NewOptimizer returns an optimiser that has taken no step.
func NewOptimizer(weights *Weights) *Optimizer {
	return &Optimizer{weights: weights, moments: make([]float32, 2*len(weights.Data))}
}

// Moments is the optimiser's whole state, to be saved and restored in place:
// the first moment of each weight, then the second.
func (o *Optimizer) Moments() []float32 { return o.moments }

// Step takes the step-th step, counted from 1, and uses gradient up.
// After [ErrDiverged] the weights are not fit for use.
func (o *Optimizer) Step(gradient []float32, rate float64, step int) error {
	length := norm(gradient)
	if !isFinite(length) {
		return ErrDiverged
	}
	scale(gradient, float32(1/max(length, 1)))

	w, n := o.weights, len(gradient)
	weights, grads, first, second := w.matrices(w.Data), w.matrices(gradient), w.matrices(o.moments[:n]), w.matrices(o.moments[n:])
	for i, spec := range w.specs {
		if spec.MuonRate > 0 {
			o.muon.direct(grads[i], first[i].Data, spec.MuonRate)
		} else {
			adamDirect(grads[i].Data, first[i].Data, second[i].Data, step)
		}
		scale(weights[i].Data, float32(1-rate*weightDecay))
		kernel.AddScaled(weights[i].Data, grads[i].Data, float32(-rate))
	}
	if !isFinite(norm(w.Data)) {
		return ErrDiverged
	}
	return nil
}

// adamDirect replaces a gradient by Adam's direction.
func adamDirect(gradient, first, second []float32, step int) {
	firstBias := float32(1 / (1 - math.Pow(momentum, float64(step))))
	secondBias := float32(1 / (1 - math.Pow(adamDecay, float64(step))))
	for i, g := range gradient {
		first[i] = momentum*first[i] + (1-momentum)*g
		second[i] = adamDecay*second[i] + (1-adamDecay)*g*g
		gradient[i] = first[i] * firstBias / (float32(math.Sqrt(float64(second[i]*secondBias))) + adamEpsilon)
	}
}

// norm is the Euclidean length of x.
func norm(x []float32) float64 {
	var sum float64
	for _, value := range x {
		sum += float64(value) * float64(value)
	}
	return math.Sqrt(sum)
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
