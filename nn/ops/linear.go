package ops

import (
	"slices"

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
	c.operands = slices.Insert(c.operands, 2, b.transpose(weight, 1))
	to := dims{from.rows, w.rows}
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			var base kernel.Matrix
			if bias != nil {
				base = kernel.View(in[3], 1, to.cols)
			}
			for rows := range to.spans(blockRows) {
				kernel.MulAdd(to.part(out, rows), base, from.part(in[0], rows), kernel.View(in[2], w.cols, w.rows))
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clearAll(dIn[1:])
			for rows := range to.spans(blockRows) {
				dY := to.part(dOut, rows)
				if dIn[0] != nil {
					kernel.Mul(from.part(dIn[0], rows), dY, w.view(in[1]))
				}
				if dIn[1] != nil {
					kernel.AddOuter(w.view(dIn[1]), dY, from.part(in[0], rows))
				}
				if bias != nil {
					addRows(dIn[3], dY)
				}
			}
		},
	})
}

// transposition names a weight whose rows fall into equal parts, each transposed by itself.
type transposition struct {
	weight *gorgonia.Node
	parts  int
}

// transpose returns a weight's transpose, which is computed once a pass however
// many rounds use it. It has no gradient: ops take the weight itself too.
func (b *Builder) transpose(weight *gorgonia.Node, parts int) *gorgonia.Node {
	key := transposition{weight, parts}
	if b.transposes[key] == nil {
		c := b.begin("transpose", weight)
		w := c.matrix("the weight", weight)
		b.transposes[key] = c.apply(Func{
			Shape: []int{parts * w.cols, w.rows / parts},
			Forward: func(out []float32, in [][]float32) {
				for rows := range w.spans(w.rows / parts) {
					transposed := w.part(out, rows)
					transposed.SetTranspose(w.part(in[0], rows))
				}
			},
		})
	}
	return b.transposes[key]
}
