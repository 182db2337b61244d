package main

import (
	"math"

	. "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"
)

// attentionSlope is that of the leaky ReLU in graph attention.
const attentionSlope = 0.2

var _ = Describe("Scores", `sets the score of each join of node i to a row j to the leaky ReLU of
target[i] + source[j], less the node's greatest score.`, func() {
	Joins()
	Narrow()
	scores, source, target := PerJoin("scores"), PerTableRow("source"), PerRow("target")
	slope := Constant(attentionSlope)
	EachRow(func() {
		own, greatest := target.Load(), NewVariable(Constant(-math.MaxFloat32))
		score := func(other Value) Value {
			sum := other.Add(own)
			return leak(sum, sum, slope)
		}
		EachJoin(func() { greatest.Set(greatest.Max(source.Load())) })
		top := score(greatest.Value)
		EachJoin(func() { scores.Store(score(source.Load()).Sub(top)) })
	})
})

var _ = Describe("Average", `sets row i of dst to the mean of that node's rows of x, weighted by the shares of its
joins, and all that row of scales to 1 over their sum.`, func() {
	Joins()
	dst, scales, x, shares := Matrix("dst"), Matrix("scales"), Table("x"), PerJoin("shares").Positive()
	EachRow(func() {
		Across(func() {
			sum, total := NewVariable(Constant(0)), NewVariable(Constant(1e-30))
			EachJoin(func() {
				share := shares.Load()
				sum.IncreaseByProduct(x.Load(), share)
				total.Increase(share)
			})
			scale := Constant(1).Div(total.Value)
			dst.Store(sum.Mul(scale))
			scales.Store(scale)
		})
	})
})

// A score's gradient is a sum along a row, which is slow. So the terms are added up over
// the joins first, and the caller sums one row for each node.
var _ = Describe("AttendBack", `takes the gradient dy of Average's result y back through it, exp and Scores. It adds to
the gradient dx and to dSource, and sets dTarget. The rows of those two add up to the gradients of source and target.`, func() {
	Joins()
	dx, dSource, dTarget, dy, y, scales, x := Table("dx"), Table("dSource"), Matrix("dTarget"), Matrix("dy"), Matrix("y"), Matrix("scales"), Table("x")
	shares, source, target := PerJoin("shares"), PerTableRow("source"), PerRow("target")
	slope := Constant(attentionSlope)
	EachRow(func() {
		own := target.Load()
		Across(func() {
			d, mean, dOwn := dy.Load().Mul(scales.Load()), y.Load(), NewVariable(Constant(0))
			EachJoin(func() {
				part := d.Mul(shares.Load())
				dScore := leak(x.Load().Sub(mean).Mul(part), source.Load().Add(own), slope)
				dx.Increase(part)
				dSource.Increase(dScore)
				dOwn.Increase(dScore)
			})
			dTarget.Store(dOwn.Value)
		})
	})
})
