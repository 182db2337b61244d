package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Activation names the function in the gate of [Builder.GLU].
type Activation int

// The activations are those of the builder's methods of these names.
const (
	ReLU Activation = iota
	Sigmoid
	Tanh
)

// The gradient of each of these follows from its result.
var activations = [...]struct {
	name     string
	forward  func(y, x []float32)
	backward func(dx, dy, y []float32)
}{
	ReLU:    {"ReLU", kernel.Rectify, kernel.ReluBack},
	Sigmoid: {"Sigmoid", kernel.Sigmoid, kernel.SigmoidBack},
	Tanh:    {"Tanh", kernel.Tanh, kernel.TanhBack},
}

func (b *Builder) activate(a Activation, x *gorgonia.Node) *gorgonia.Node {
	f := activations[a]
	return b.begin(f.name, x).alike(Func{
		Forward:  func(out []float32, in [][]float32) { f.forward(out, in[0]) },
		Backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) { f.backward(dIn[0], dOut, out) },
	})
}

// ReLU is max(x, 0).
func (b *Builder) ReLU(x *gorgonia.Node) *gorgonia.Node { return b.activate(ReLU, x) }

// Sigmoid is 1 / (1 + exp(-x)).
func (b *Builder) Sigmoid(x *gorgonia.Node) *gorgonia.Node { return b.activate(Sigmoid, x) }

// Tanh is the hyperbolic tangent.
func (b *Builder) Tanh(x *gorgonia.Node) *gorgonia.Node { return b.activate(Tanh, x) }

// LeakyReLU is x where that is above 0, and slope * x elsewhere.
func (b *Builder) LeakyReLU(x *gorgonia.Node, slope float32) *gorgonia.Node {
	return b.begin("LeakyReLU", x).alike(Func{
		Forward:  func(out []float32, in [][]float32) { kernel.Leak(out, in[0], in[0], slope) },
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) { kernel.Leak(dIn[0], dOut, in[0], slope) },
	})
}

// GLU is a gated linear unit: the activation of the left half of z's columns, times the right
// half. PyTorch's glu has the halves the other way round. Columns and Mul give the same, more slowly.
func (b *Builder) GLU(z *gorgonia.Node, a Activation) *gorgonia.Node {
	c := b.begin("GLU", z)
	from := c.matrix("z", z)
	c.require(from.cols%2 == 0, "z must have an even number of columns")
	c.require(a >= ReLU && a <= Tanh, "there is no activation %d", a)
	to := dims{from.rows, from.cols / 2}
	factors := func(z kernel.Matrix) (gate, right kernel.Matrix) {
		gate, right = b.scratch(0, z.Rows, to.cols), b.scratch(1, z.Rows, to.cols)
		kernel.SplitHalves(gate, right, z)
		activations[a].forward(gate.Data, gate.Data)
		return gate, right
	}
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			for rows := range to.spans(blockRows / 2) {
				gate, right := factors(from.part(in[0], rows))
				kernel.Times(to.part(out, rows).Data, gate.Data, right.Data)
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			for rows := range to.spans(blockRows / 2) {
				gate, right := factors(from.part(in[0], rows))
				// Each factor turns into the gradient of the other half.
				d, dLeft, dRight := to.part(dOut, rows).Data, right, gate
				kernel.Times(dLeft.Data, d, right.Data)
				activations[a].backward(dLeft.Data, dLeft.Data, gate.Data)
				kernel.Times(dRight.Data, d, gate.Data)
				kernel.JoinHalves(dLeft, dRight, from.part(dIn[0], rows))
			}
		},
	})
}
