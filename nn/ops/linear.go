package ops

import (
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// blockRows is how many rows an op takes at a time, so that they stay in cache.
const blockRows = 96

// ones sums the rows of a block, as a product.
var ones = slices.Repeat([]float32{1}, blockRows)

// Linear is PyTorch's Linear layer. The bias may be nil.
//
//	y = x Wᵀ + b     x [rows, in], W [out, in], b [out], y [rows, out]
func (b *Builder) Linear(x, weight, bias *gorgonia.Node) *gorgonia.Node {
	c := b.begin("Linear", x, weight)
	if bias != nil {
		c = b.begin("Linear", x, weight, bias)
	}
	from, w := c.matrix("x", x), c.matrix("the weight", weight)
	c.shaped("the weight", weight, w.rows, from.cols)
	if bias != nil {
		c.shaped("the bias", bias, w.rows)
	}
	if !c.ok() {
		return nil
	}
	to := dims{from.rows, w.rows}
	c.operands = slices.Insert(c.operands, 2, b.transpose(weight))
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			var base kernel.Matrix
			if bias != nil {
				base = kernel.View(in[3], 1, to.cols)
			}
			for start := 0; start < to.rows; start += blockRows {
				end := min(start+blockRows, to.rows)
				kernel.MulAdd(to.view(out).Slice(start, end), base, from.view(in[0]).Slice(start, end), kernel.View(in[2], w.cols, w.rows))
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			for _, d := range dIn[1:] {
				clear(d)
			}
			for start := 0; start < to.rows; start += blockRows {
				end := min(start+blockRows, to.rows)
				dY := to.view(dOut).Slice(start, end)
				if dIn[0] != nil {
					kernel.Mul(from.view(dIn[0]).Slice(start, end), dY, w.view(in[1]))
				}
				if dIn[1] != nil {
					kernel.AddOuter(w.view(dIn[1]), dY, from.view(in[0]).Slice(start, end))
				}
				if bias != nil {
					addRows(dIn[3], dY)
				}
			}
		},
	})
}

// addRows adds every row of x to sum, unless that is nil.
func addRows(sum []float32, x kernel.Matrix) {
	for start := 0; sum != nil && start < x.Rows; start += blockRows {
		block := x.Slice(start, min(start+blockRows, x.Rows))
		kernel.AddOuter(kernel.View(sum, 1, x.Cols), kernel.View(ones, block.Rows, 1), block)
	}
}

// transpose returns a weight's transpose, which is computed once a pass however
// many rounds use it. It has no gradient: ops take the weight itself too.
func (b *Builder) transpose(weight *gorgonia.Node) *gorgonia.Node {
	if b.transposes[weight] == nil {
		c := b.begin("transpose", weight)
		w := c.matrix("the weight", weight)
		b.transposes[weight] = c.apply(Func{
			Shape: []int{w.cols, w.rows},
			Forward: func(out []float32, in [][]float32) {
				transposed := kernel.View(out, w.cols, w.rows)
				transposed.SetTranspose(w.view(in[0]))
			},
		})
	}
	return b.transposes[weight]
}
