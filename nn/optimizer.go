package nn

import (
	"errors"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// ErrDiverged reports a gradient or a weight that is no longer a finite number.
var ErrDiverged = errors.New("training diverged")

// The values of OptimizerSettings.Optimizer.
const (
	// Muon trains the tensors that have a MuonRate or, if none has, every matrix. Adam trains the rest.
	Muon = "muon"
	// Adam trains every tensor.
	Adam = "adam"
)

// OptimizerSettings are the numbers that shape an [Optimizer].
type OptimizerSettings struct {
	Optimizer      string  `json:"optimizer" choices:"muon,adam" help:"Muon for the matrices and Adam for the rest, or Adam for all"`
	WeightDecay    float64 `json:"weight_decay" range:"[0,100]" help:"a step shrinks each weight by this times the learning rate"`
	Momentum       float64 `json:"momentum" range:"[0,1)" help:"Muon's momentum, and Adam's beta1"`
	AdamDecay      float64 `json:"adam_decay" range:"[0,1)" help:"Adam's beta2"`
	AdamEpsilon    float64 `json:"adam_epsilon" range:"[1e-12,1]" help:"added to Adam's divisor"`
	MuonIterations int     `json:"muon_iterations" range:"[1,20]" help:"Newton-Schulz iterations in a step of Muon"`
	Clip           float64 `json:"clip" range:"[0,1000000]" help:"a longer gradient is scaled to this length; 0 for no limit"`
}

// Optimizer updates weights by Muon and Adam, both with decoupled weight decay.
type Optimizer struct {
	settings  OptimizerSettings
	weights   *Weights
	moments   []float32
	muonRates []float32 // by tensor; 0 is Adam
	muon      muon
}

// NewOptimizer returns an optimiser that has taken no step, with the usual
// settings: Muon for the tensors that have a MuonRate, and Adam for the rest.
func NewOptimizer(weights *Weights) *Optimizer {
	return newOptimizer(weights, DefaultOptimizerSettings(weights))
}

// DefaultOptimizerSettings returns the settings of [NewOptimizer].
func DefaultOptimizerSettings(weights *Weights) OptimizerSettings {
	s := OptimizerSettings{Optimizer: Adam, WeightDecay: 0.01, Momentum: 0.9, AdamDecay: 0.99, AdamEpsilon: 1e-8, MuonIterations: 5, Clip: 1}
	if namesMuon(weights) {
		s.Optimizer = Muon
	}
	return s
}

// NewOptimizerWith is [NewOptimizer] with other settings.
func NewOptimizerWith(weights *Weights, s OptimizerSettings) (*Optimizer, error) {
	if err := settings.Check(s); err != nil {
		return nil, err
	}
	return newOptimizer(weights, s), nil
}

func newOptimizer(weights *Weights, s OptimizerSettings) *Optimizer {
	o := &Optimizer{settings: s, weights: weights, moments: make([]float32, 2*len(weights.Data)), muonRates: make([]float32, len(weights.specs))}
	named := namesMuon(weights)
	for i, spec := range weights.specs {
		switch {
		case s.Optimizer == Adam:
		case named:
			o.muonRates[i] = spec.MuonRate
		case len(spec.Shape) == 2 && slices.Min(spec.Shape) > 1:
			o.muonRates[i] = 1
		}
	}
	return o
}

func namesMuon(weights *Weights) bool {
	return slices.ContainsFunc(weights.specs, func(spec TensorSpec) bool { return spec.MuonRate > 0 })
}

// Moments is the optimiser's whole state, to be saved and restored in place:
// the first moment of each weight, then the second.
func (o *Optimizer) Moments() []float32 { return o.moments }

// Step takes the step-th step, counted from 1, and uses gradient up.
// After [ErrDiverged] the weights are not fit for use.
func (o *Optimizer) Step(gradient []float32, rate float64, step int) error {
	if len(o.moments) != 2*len(o.weights.Data) { // the model has become another revision
		*o = *newOptimizer(o.weights, o.settings)
	}
	length := norm(gradient)
	if !isFinite(length) {
		return ErrDiverged
	}
	if clip := o.settings.Clip; clip > 0 && length > clip {
		scale(gradient, float32(clip/length))
	}

	w, n := o.weights, len(gradient)
	weights, grads, first, second := w.matrices(w.Data), w.matrices(gradient), w.matrices(o.moments[:n]), w.matrices(o.moments[n:])
	for i, muonRate := range o.muonRates {
		if muonRate > 0 {
			o.muon.direct(grads[i], first[i].Data, muonRate, o.settings)
		} else {
			adamDirect(grads[i].Data, first[i].Data, second[i].Data, step, o.settings)
		}
		scale(weights[i].Data, float32(1-float64(rate*o.settings.WeightDecay)))
		kernel.AddScaled(weights[i].Data, grads[i].Data, float32(-rate))
	}
	if !isFinite(norm(w.Data)) {
		return ErrDiverged
	}
	return nil
}

// adamDirect replaces a gradient by Adam's direction. Products are converted
// before they are added, or some processors would fuse the two.
func adamDirect(gradient, first, second []float32, step int, s OptimizerSettings) {
	firstBias := float32(1 / (1 - portable.Pow(s.Momentum, float64(step))))
	secondBias := float32(1 / (1 - portable.Pow(s.AdamDecay, float64(step))))
	keepFirst, takeFirst := float32(s.Momentum), float32(1-s.Momentum)
	keepSecond, takeSecond, epsilon := float32(s.AdamDecay), float32(1-s.AdamDecay), float32(s.AdamEpsilon)
	for i, g := range gradient {
		first[i] = float32(keepFirst*first[i]) + float32(takeFirst*g)
		second[i] = float32(keepSecond*second[i]) + float32(takeSecond*g*g)
		gradient[i] = first[i] * firstBias / (float32(math.Sqrt(float64(second[i]*secondBias))) + epsilon)
	}
}

func scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}

// norm is the Euclidean length of x.
func norm(x []float32) float64 {
	var sum float64
	for _, value := range x {
		sum += float64(float64(value) * float64(value))
	}
	return math.Sqrt(sum)
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
