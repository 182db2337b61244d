// Package optim updates the weights of a model from their gradient, by Muon and Adam.
package optim

import (
	"errors"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// ErrDiverged reports a gradient or a weight that is no longer a finite number.
var ErrDiverged = errors.New("training diverged")

// Settings are the numbers that shape an [Optimizer].
type Settings struct {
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
	settings Settings
	weights  *nn.Weights
	moments  []float32
	specs    []nn.TensorSpec // a MuonRate of 0 is Adam
	muon     muon
}

// DefaultSettings returns the usual settings for some weights: Muon if any tensor has a MuonRate.
func DefaultSettings(weights *nn.Weights) Settings {
	s := Settings{Optimizer: nn.Adam, WeightDecay: 0.01, Momentum: 0.9, AdamDecay: 0.99, AdamEpsilon: 1e-8, MuonIterations: 5, Clip: 1}
	if namesMuon(weights) {
		s.Optimizer = nn.Muon
	}
	return s
}

// New returns an optimiser that has taken no step.
func New(weights *nn.Weights, s Settings) (*Optimizer, error) {
	if err := settings.Check(s); err != nil {
		return nil, err
	}
	o := &Optimizer{settings: s, weights: weights, specs: weights.Specs(), moments: make([]float32, 2*len(weights.Data))}
	named := namesMuon(weights)
	for i, spec := range o.specs {
		switch {
		case s.Optimizer == nn.Adam:
			o.specs[i].MuonRate = 0
		case !named && len(spec.Shape) == 2 && slices.Min(spec.Shape) > 1:
			o.specs[i].MuonRate = 1
		}
	}
	return o, nil
}

func namesMuon(weights *nn.Weights) bool {
	return slices.ContainsFunc(weights.Specs(), func(spec nn.TensorSpec) bool { return spec.MuonRate > 0 })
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
	if clip := o.settings.Clip; clip > 0 && length > clip {
		kernel.Scale(gradient, float32(clip/length))
	}

	w, start := o.weights, 0
	for _, spec := range o.specs {
		end := start + spec.Size()
		weights, direction, first := w.Data[start:end], gradient[start:end], o.moments[start:end]
		if spec.MuonRate > 0 {
			o.muon.direct(kernel.View(direction, spec.Shape[0], spec.Shape[1]), first, spec.MuonRate, o.settings)
		} else {
			adamDirect(direction, first, o.moments[len(w.Data):][start:end], step, o.settings)
		}
		kernel.Scale(weights, float32(1-float64(rate*o.settings.WeightDecay)))
		kernel.AddScaled(weights, direction, float32(-rate))
		start = end
	}
	if !isFinite(norm(w.Data)) {
		return ErrDiverged
	}
	return nil
}

// adamDirect replaces a gradient by Adam's direction. Products are converted
// before they are added, or some processors would fuse the two.
func adamDirect(gradient, first, second []float32, step int, s Settings) {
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

// norm is the Euclidean length of x.
func norm(x []float32) float64 {
	var sum float64
	for _, value := range x {
		sum += float64(float64(value) * float64(value))
	}
	return math.Sqrt(sum)
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// muon steps along the nearest orthogonal matrix to the momentum, found by
// Newton-Schulz iteration. It holds only scratch memory.
type muon struct{ wide, transposed, gram, factor, next kernel.Matrix }

// direct replaces a gradient by Muon's direction.
func (m *muon) direct(gradient kernel.Matrix, velocity []float32, rate float32, s Settings) {
	x, momentum := gradient, float32(s.Momentum)
	kernel.Scale(velocity, momentum)
	kernel.AddScaled(velocity, x.Data, 1)
	kernel.AddScaled(x.Data, velocity, momentum) // Nesterov
	kernel.Scale(x.Data, float32(1/(norm(x.Data)+1e-7)))
	if x.Rows <= x.Cols {
		m.orthogonalize(x, s.MuonIterations)
	} else {
		// The transpose has the smaller Gram matrix.
		m.wide.SetTranspose(x)
		m.orthogonalize(m.wide, s.MuonIterations)
		m.transposed.SetTranspose(m.wide)
		copy(x.Data, m.transposed.Data)
	}
	// This gives the direction about the size of Adam's, so that one rate serves both.
	kernel.Scale(x.Data, rate*0.2*float32(math.Sqrt(float64(max(x.Rows, x.Cols)))))
}

// orthogonalize takes the singular values of x from at most 1 to about 1.
func (m *muon) orthogonalize(x kernel.Matrix, iterations int) {
	const a, b, c = 3.4445, -4.775, 2.0315
	m.gram.Resize(x.Rows, x.Rows)
	m.factor.Resize(x.Rows, x.Rows)
	m.next.Resize(x.Rows, x.Cols)
	for range iterations {
		// x = (a + b G + c G²) x, with G = x xᵀ
		m.transposed.SetTranspose(x)
		kernel.Mul(m.gram, x, m.transposed)
		kernel.Mul(m.factor, m.gram, m.gram)
		kernel.AddScaled(m.factor.Data, m.factor.Data, c-1)
		kernel.AddScaled(m.factor.Data, m.gram.Data, b)
		for i := range x.Rows {
			m.factor.Row(i)[i] += a
		}
		kernel.Mul(m.next, m.factor, x)
		copy(x.Data, m.next.Data)
	}
}
