package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Linear is PyTorch's Linear layer. The bias may be nil.
//
//	y = x Wᵀ + b     x [rows, in], W [out, in], b [out], y [rows, out]
func (b *Builder) Linear(x, weight, bias *gorgonia.Node) *gorgonia.Node {
	c := b.begin("Linear", withOptional(gorgonia.Nodes{x, weight}, bias)...)
	from, w := c.matrix("x", x), c.matrix("the weight", weight)
	c.shaped("the weight", weight, w.rows, from.cols)
	if bias != nil {
		c.shaped("the bias", bias, w.rows)
	}
	layer, to := affine{from: from, weights: w, x: 0, weight: 1, bias: -1}, dims{from.rows, w.rows}
	if bias != nil {
		layer.bias = 2
	}
	layer.transposed = c.addTranspose(weight)
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			for rows := range to.spans(blockRows) {
				layer.forward(to.part(out, rows), layer.biasOf(in), in, rows)
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clearAll(dIn[1:])
			for rows := range to.spans(blockRows) {
				layer.backward(dIn, in, to.part(dOut, rows), kernel.Matrix{}, rows)
			}
		},
	})
}

// affine is the arithmetic of x Wᵀ + b within an op.
type affine struct {
	from, weights dims
	// These say which of the op's operands is which. There may be no bias: -1.
	x, weight, bias, transposed int
}

func (a affine) biasOf(in [][]float32) kernel.Matrix {
	if a.bias < 0 {
		return kernel.Matrix{}
	}
	return kernel.View(in[a.bias], 1, a.weights.rows)
}

// forward sets y = base + x Wᵀ, for some rows of x.
func (a affine) forward(y, base kernel.Matrix, in [][]float32, rows span) {
	kernel.MulAdd(y, base, a.from.part(in[a.x], rows), kernel.View(in[a.transposed], a.weights.cols, a.weights.rows))
}

// backward sets those rows of the gradient of x to base + dY W, and adds to the gradients of W and b.
func (a affine) backward(dIn, in [][]float32, dY, base kernel.Matrix, rows span) {
	if dIn[a.x] != nil {
		kernel.MulAdd(a.from.part(dIn[a.x], rows), base, dY, a.weights.view(in[a.weight]))
	}
	if dIn[a.weight] != nil {
		kernel.AddOuter(a.weights.view(dIn[a.weight]), dY, a.from.part(in[a.x], rows))
	}
	if a.bias >= 0 {
		addRows(dIn[a.bias], dY)
	}
}

// addTranspose makes a weight's transpose an operand too, and returns its place.
// It is computed once a pass, however many rounds use it, and has no gradient.
func (c *call) addTranspose(weight *gorgonia.Node) int {
	b := c.b
	if w := c.matrix("the weight", weight); b.transposes[weight] == nil {
		b.transposes[weight] = b.begin("transpose", weight).apply(Func{
			Shape: []int{w.cols, w.rows},
			Forward: func(out []float32, in [][]float32) {
				transposed := w.view(out)
				transposed.SetTranspose(w.view(in[0]))
			},
		})
	}
	c.operands = append(c.operands, b.transposes[weight])
	return len(c.operands) - 1
}
