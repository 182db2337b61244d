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
			if len(in) == 1 {
				copy(out, in[0])
			}
			total := in[0]
			for _, term := range in[1:] {
				kernel.Plus(out, total, term, 1)
				total = out
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			for _, d := range dIn {
				copy(d, dOut)
			}
		},
	})
}

// Sub is x - y.
func (b *Builder) Sub(x, y *gorgonia.Node) *gorgonia.Node {
	return b.begin("Sub", x, y).alike(Func{
		Forward: func(out []float32, in [][]float32) { kernel.Plus(out, in[0], in[1], -1) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			copy(dIn[0], dOut)
			if dIn[1] != nil {
				setScaled(dIn[1], dOut, -1)
			}
		},
	})
}

// Mul is x * y, number by number.
func (b *Builder) Mul(x, y *gorgonia.Node) *gorgonia.Node {
	return b.begin("Mul", x, y).alike(Func{
		Forward: func(out []float32, in [][]float32) { kernel.Times(out, in[0], in[1]) },
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			for i, d := range dIn {
				if d != nil {
					kernel.Times(d, dOut, in[1-i])
				}
			}
		},
	})
}

// Scale is x times a constant.
func (b *Builder) Scale(x *gorgonia.Node, factor float32) *gorgonia.Node {
	return b.begin("Scale", x).alike(Func{
		Forward:  func(out []float32, in [][]float32) { setScaled(out, in[0], factor) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) { setScaled(dIn[0], dOut, factor) },
	})
}

func setScaled(dst, x []float32, factor float32) {
	clear(dst)
	kernel.AddScaled(dst, x, factor)
}

// Shift is x plus a constant.
func (b *Builder) Shift(x *gorgonia.Node, amount float32) *gorgonia.Node {
	return b.begin("Shift", x).alike(Func{
		Forward: func(out []float32, in [][]float32) {
			for i, value := range in[0] {
				out[i] = value + amount
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) { copy(dIn[0], dOut) },
	})
}

// Detach is x, and lets no gradient through.
func (b *Builder) Detach(x *gorgonia.Node) *gorgonia.Node {
	return b.begin("Detach", x).alike(Func{Forward: func(out []float32, in [][]float32) { copy(out, in[0]) }})
}
