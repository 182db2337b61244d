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

// side is one of the two linear layers of a gated cell. It works a gate at a
// time, which leaves each gate's numbers in one run for the element-wise kernels.
type side struct {
	from  dims
	width int
	// These say which of the op's operands is which.
	x, weight, bias, transposed int
}

// beginGated checks a gated cell. Its operands are x, h, the four tensors, any
// further state, and the two transposes.
func (b *Builder) beginGated(name string, gates int, w Gates, x, h *gorgonia.Node, more ...*gorgonia.Node) (c call, input, hidden side) {
	c = b.begin(name, append(gorgonia.Nodes{x, h, w.WeightIH, w.WeightHH, w.BiasIH, w.BiasHH}, more...)...)
	from, state := c.matrix("x", x), c.matrix("h", h)
	c.shaped("h", h, from.rows, state.cols)
	c.shaped("weight_ih", w.WeightIH, gates*state.cols, from.cols)
	c.shaped("weight_hh", w.WeightHH, gates*state.cols, state.cols)
	c.shaped("bias_ih", w.BiasIH, gates*state.cols)
	c.shaped("bias_hh", w.BiasHH, gates*state.cols)
	for _, other := range more {
		c.shaped("c", other, state.shape()...)
	}
	given := len(c.operands)
	c.operands = append(c.operands, b.transpose(w.WeightIH, gates), b.transpose(w.WeightHH, gates))
	return c, side{from, state.cols, 0, 2, 4, given}, side{state, state.cols, 1, 3, 5, given + 1}
}

// ofGate returns a gate's part of a tensor that has size numbers for each.
func ofGate(tensor []float32, gate, size int) []float32 {
	if tensor == nil {
		return nil
	}
	return tensor[gate*size:][:size]
}

func (s side) biasOf(in [][]float32, gate int) kernel.Matrix {
	return kernel.View(ofGate(in[s.bias], gate, s.width), 1, s.width)
}

// forward sets y = base + x Wᵀ for one gate.
func (s side) forward(y, base kernel.Matrix, in [][]float32, gate int, rows span) {
	transposed := kernel.View(ofGate(in[s.transposed], gate, s.width*s.from.cols), s.from.cols, s.width)
	kernel.MulAdd(y, base, s.from.part(in[s.x], rows), transposed)
}

// forwardBoth sets y to the sum of both sides of a gate, with their biases.
func forwardBoth(y kernel.Matrix, input, hidden side, bias []float32, in [][]float32, gate int, rows span) {
	kernel.Plus(bias, input.biasOf(in, gate).Data, hidden.biasOf(in, gate).Data, 1)
	input.forward(y, kernel.View(bias, 1, len(bias)), in, gate, rows)
	hidden.forward(y, y, in, gate, rows)
}

// backward adds to the gradients of the side's operands, from that of one gate.
func (s side) backward(dIn, in [][]float32, dY kernel.Matrix, gate int, rows span) {
	w := dims{s.width, s.from.cols}
	if dIn[s.x] != nil {
		dX := s.from.part(dIn[s.x], rows)
		kernel.MulAdd(dX, dX, dY, w.view(ofGate(in[s.weight], gate, w.size())))
	}
	if dIn[s.weight] != nil {
		kernel.AddOuter(w.view(ofGate(dIn[s.weight], gate, w.size())), dY, s.from.part(in[s.x], rows))
	}
	addRows(ofGate(dIn[s.bias], gate, s.width), dY)
}
