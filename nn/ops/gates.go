package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Gates are the tensors of PyTorch's GRUCell, which has 3 gates, or LSTMCell,
// which has 4. H is the width of the state.
type Gates struct {
	WeightIH *gorgonia.Node // [gates*H, in]
	WeightHH *gorgonia.Node // [gates*H, H]
	BiasIH   *gorgonia.Node // [gates*H]
	BiasHH   *gorgonia.Node // [gates*H]
}

// Gates returns the weights that PyTorch would name for a cell: layer.weight_ih,
// layer.weight_hh, layer.bias_ih and layer.bias_hh.
func (b *Builder) Gates(layer string) Gates {
	return Gates{
		b.Weight(layer + ".weight_ih"), b.Weight(layer + ".weight_hh"),
		b.Weight(layer + ".bias_ih"), b.Weight(layer + ".bias_hh"),
	}
}

// beginGated checks a gated cell, and returns its two linear layers. Its operands
// are x, h, the four tensors, any further state, and the two transposes.
func (b *Builder) beginGated(name string, gates int, w Gates, x, h *gorgonia.Node, more ...*gorgonia.Node) (c call, input, hidden affine) {
	c = b.begin(name, append(gorgonia.Nodes{x, h, w.WeightIH, w.WeightHH, w.BiasIH, w.BiasHH}, more...)...)
	from, state := c.matrix("x", x), c.matrix("h", h)
	sums := gates * state.cols
	c.shaped("h", h, from.rows, state.cols)
	c.shaped("weight_ih", w.WeightIH, sums, from.cols)
	c.shaped("weight_hh", w.WeightHH, sums, state.cols)
	c.shaped("bias_ih", w.BiasIH, sums)
	c.shaped("bias_hh", w.BiasHH, sums)
	for _, other := range more {
		c.shaped("c", other, state.shape()...)
	}
	input = affine{from: from, weights: dims{sums, from.cols}, x: 0, weight: 2, bias: 4, transposed: c.addTranspose(w.WeightIH)}
	hidden = affine{from: state, weights: dims{sums, state.cols}, x: 1, weight: 3, bias: 5, transposed: c.addTranspose(w.WeightHH)}
	return c, input, hidden
}

// GRUCell is PyTorch's GRUCell. Each tensor holds the gates r, z and n, in that order.
//
//	u, v = x WeightIHᵀ + BiasIH, h WeightHHᵀ + BiasHH     x [rows, in], h [rows, H]
//	r, z = σ(u[r] + v[r]), σ(u[z] + v[z])
//	n    = tanh(u[n] + r * v[n])
//	h'   = (1 - z) * n + z * h
func (b *Builder) GRUCell(x, h *gorgonia.Node, weights Gates) *gorgonia.Node {
	c, input, hidden := b.beginGated("GRUCell", 3, weights, x, h)
	d, wide := hidden.from, dims{hidden.from.rows, hidden.weights.rows}
	gates, recalled := make([]float32, wide.size()), make([]float32, wide.size())
	return c.apply(Func{
		Shape: d.shape(),
		Forward: func(out []float32, in [][]float32) {
			for rows := range d.spans(blockRows) {
				input.forward(wide.part(gates, rows), input.biasOf(in), in, rows)
				hidden.forward(wide.part(recalled, rows), hidden.biasOf(in), in, rows)
				kernel.StepGRU(d.part(out, rows), wide.part(gates, rows), wide.part(recalled, rows), d.part(in[hidden.x], rows))
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clearAll(dIn[input.weight:])
			for rows := range d.spans(blockRows) {
				n := rows.end - rows.start
				dGates, dRecalled, dH := b.scratch(0, n, wide.cols), b.scratch(1, n, wide.cols), b.scratch(2, n, d.cols)
				kernel.StepGRUBack(dGates, dRecalled, dH, d.part(dOut, rows), wide.part(gates, rows), wide.part(recalled, rows), d.part(in[hidden.x], rows))
				input.backward(dIn, in, dGates, kernel.Matrix{}, rows)
				hidden.backward(dIn, in, dRecalled, dH, rows)
			}
		},
	})
}

// LSTMCell is PyTorch's LSTMCell. Each tensor holds the gates i, f, g and o, in that order.
//
//	i, f, g, o = x WeightIHᵀ + BiasIH + h WeightHHᵀ + BiasHH     x [rows, in], h and c [rows, H]
//	c' = σ(f) * c + σ(i) * tanh(g)
//	h' = σ(o) * tanh(c')
func (b *Builder) LSTMCell(x, h, c *gorgonia.Node, weights Gates) (nextH, nextC *gorgonia.Node) {
	both := b.lstm(x, h, c, weights)
	return b.half(both, 0), b.half(both, 1)
}

// lstm gives h' above c', since an op has one result.
func (b *Builder) lstm(x, h, memory *gorgonia.Node, weights Gates) *gorgonia.Node {
	const memoryOperand = 6
	c, input, hidden := b.beginGated("LSTMCell", 4, weights, x, h, memory)
	d, wide := hidden.from, dims{hidden.from.rows, hidden.weights.rows}
	gates := make([]float32, wide.size())
	// The two biases act as one, which the input's layer carries.
	secondBias := hidden.bias
	hidden.bias = -1
	return c.apply(Func{
		Shape: []int{2 * d.rows, d.cols},
		Forward: func(out []float32, in [][]float32) {
			bias := b.scratch(0, 1, wide.cols)
			kernel.Plus(bias.Data, in[input.bias], in[secondBias], 1)
			for rows := range d.spans(blockRows) {
				sums := wide.part(gates, rows)
				input.forward(sums, bias, in, rows)
				hidden.forward(sums, sums, in, rows)
				kernel.StepLSTM(d.part(out, rows), d.part(out[d.size():], rows), sums, d.part(in[memoryOperand], rows))
			}
		},
		Backward: func(dIn [][]float32, dOut, out []float32, in [][]float32) {
			if dIn[input.bias] == nil {
				dIn[input.bias] = dIn[secondBias]
			}
			clearAll(dIn[input.weight:secondBias])
			for rows := range d.spans(blockRows) {
				n := rows.end - rows.start
				dSums, dC := b.scratch(0, n, wide.cols), d.part(dIn[memoryOperand], rows)
				if dC.Data == nil {
					dC = b.scratch(1, n, d.cols)
				}
				kernel.StepLSTMBack(dSums, dC, d.part(dOut, rows), d.part(dOut[d.size():], rows),
					wide.part(gates, rows), d.part(in[memoryOperand], rows), d.part(out[d.size():], rows))
				input.backward(dIn, in, dSums, kernel.Matrix{}, rows)
				hidden.backward(dIn, in, dSums, kernel.Matrix{}, rows)
			}
			copy(dIn[secondBias], dIn[input.bias])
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
			copy(dIn[0][which*len(dOut):], dOut)
			clear(dIn[0][(1-which)*len(dOut):][:len(dOut)])
		},
	})
}
