package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// alike adds an op whose operands and result all have one shape.
func (c call) alike(f Func) *gorgonia.Node {
	if !c.ok() {
		return nil
	}
	f.Shape = c.operands[0].Shape()
	for _, operand := range c.operands {
		c.shaped("every operand", operand, f.Shape...)
	}
	return c.apply(f)
}

// Add is the sum of one or more nodes of one shape.
func (b *Builder) Add(terms ...*gorgonia.Node) *gorgonia.Node {
	return b.begin("Add", terms...).alike(Func{
		Forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			for _, term := range in[1:] {
				kernel.AddScaled(out, term, 1)
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			for _, d := range dIn {
				copy(d, dOut)
			}
		},
	})
}

// ReLU is max(x, 0).
func (b *Builder) ReLU(x *gorgonia.Node) *gorgonia.Node {
	return b.begin("ReLU", x).alike(Func{
		Forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			kernel.Relu(out)
		},
		Backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) {
			kernel.ReluBack(dIn[0], dOut, out)
		},
	})
}
