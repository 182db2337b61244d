package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// LSTMCell is PyTorch's LSTMCell. Each tensor holds the gates i, f, g and o, in that order.
//
//	i, f, g, o = x Wihᵀ + bih + h Whhᵀ + bhh     x [rows, in], h and c [rows, H]
//	c' = σ(f) * c + σ(i) * tanh(g)
//	h' = σ(o) * tanh(c')
func (b *Builder) LSTMCell(x, h, c *gorgonia.Node, weights Gates) (nextH, nextC *gorgonia.Node) {
	both := b.lstm(x, h, c, weights)
	return b.half(both, 0), b.half(both, 1)
}

// lstm gives h' above c', since an op has one result.
func (b *Builder) lstm(x, h, memory *gorgonia.Node, weights Gates) *gorgonia.Node {
	const gateI, gateF, gateG, gateO = 0, 1, 2, 3
	const memoryOperand = 6
	c, input, hidden := b.beginGated("LSTMCell", 4, weights, x, h, memory)
	d := hidden.from
	// The gates, and tanh(c'), are kept for the gradient.
	kept, bias := make([]float32, 5*d.size()), make([]float32, d.cols)
	part := func(stack []float32, i int, rows span) kernel.Matrix { return d.part(ofGate(stack, i, d.size()), rows) }
	recall := func(rows span) (i, f, g, o, squashed []float32) {
		data := func(i int) []float32 { return part(kept, i, rows).Data }
		return data(gateI), data(gateF), data(gateG), data(gateO), data(4)
	}
	return c.apply(Func{
		Shape: []int{2 * d.rows, d.cols},
		Forward: func(out []float32, in [][]float32) {
			for rows := range d.spans(blockRows) {
				for gate, activate := range []func(y, x []float32){kernel.Sigmoid, kernel.Sigmoid, kernel.Tanh, kernel.Sigmoid} {
					y := part(kept, gate, rows)
					forwardBoth(y, input, hidden, bias, in, gate, rows)
					activate(y.Data, y.Data)
				}
				i, f, g, o, squashed := recall(rows)
				nextC := part(out, 1, rows).Data
				kernel.Times(nextC, f, d.part(in[memoryOperand], rows).Data)
				kernel.AddTimes(nextC, i, g)
				kernel.Tanh(squashed, nextC)
				kernel.Times(part(out, 0, rows).Data, o, squashed)
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clearAll(dIn[:memoryOperand])
			for rows := range d.spans(blockRows) {
				i, f, g, o, squashed := recall(rows)
				dH := part(dOut, 0, rows)
				dC, dGate := b.scratch(0, dH.Rows, dH.Cols).Data, b.scratch(1, dH.Rows, dH.Cols)
				kernel.Times(dC, dH.Data, o)
				kernel.TanhBack(dC, dC, squashed)
				kernel.AddScaled(dC, part(dOut, 1, rows).Data, 1)
				if dIn[memoryOperand] != nil {
					kernel.Times(d.part(dIn[memoryOperand], rows).Data, dC, f)
				}
				// A gate y is multiplied by its partner, and that product has the gradient dProduct.
				through := func(gate int, y, partner, dProduct []float32, back func(dx, dy, y []float32)) {
					kernel.Times(dGate.Data, dProduct, partner)
					back(dGate.Data, dGate.Data, y)
					input.backward(dIn, in, dGate, gate, rows)
					hidden.backward(dIn, in, dGate, gate, rows)
				}
				through(gateI, i, g, dC, kernel.SigmoidBack)
				through(gateF, f, d.part(in[memoryOperand], rows).Data, dC, kernel.SigmoidBack)
				through(gateG, g, i, dC, kernel.TanhBack)
				through(gateO, o, squashed, dH.Data, kernel.SigmoidBack)
			}
		},
	})
}

// half is the upper (0) or lower (1) half of the rows of x.
func (b *Builder) half(x *gorgonia.Node, which int) *gorgonia.Node {
	c := b.begin("LSTMCell", x)
	d := c.matrix("the state", x)
	return c.apply(Func{
		Shape:   []int{d.rows / 2, d.cols},
		Forward: func(out []float32, in [][]float32) { copy(out, in[0][which*len(out):]) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			copy(ofGate(dIn[0], which, len(dOut)), dOut)
			clear(ofGate(dIn[0], 1-which, len(dOut)))
		},
	})
}
