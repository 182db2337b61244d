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

var _ = Describe("Average", `scales the shares of each node's joins to add up to 1, and sets row i of
dst to that node's rows of x, weighted by them.`, func() {
	Joins()
	dst, x, shares := Matrix("dst"), Table("x"), PerJoin("shares").Positive()
	EachRow(func() {
		total := NewVariable(Constant(0))
		EachJoin(func() { total.Increase(shares.Load()) })
		scale := Constant(1).Div(total.Value)
		EachJoin(func() { shares.Store(shares.Load().Mul(scale)) })
		AcrossWide(func() { dst.Store(weighJoined(x, shares)) })
	})
})

var _ = Describe("AttendBack", `takes the gradient dy of Average's result y back through it, exp and
Scores. It adds to the gradients dx and dSource, and sets dTarget.`, func() {
	Joins()
	dx, dSource, dTarget, dy, y, x := Table("dx"), PerTableRow("dSource"), PerRow("dTarget"), Matrix("dy"), Matrix("y"), Table("x")
	shares, source, target := PerJoin("shares"), PerTableRow("source"), PerRow("target")
	slope := Constant(attentionSlope)
	EachRow(func() {
		mean, own, dOwn := inner(dy, y), target.Load(), NewVariable(Constant(0))
		EachJoin(func() {
			share, along := shares.Load(), Sum()
			Across(func() {
				d := dy.Load()
				along.TakeProduct(d, x.Load())
				dx.Store(dx.Load().AddProduct(d, share))
			})
			dScore := leak(along.Result().Sub(mean).Mul(share), source.Load().Add(own), slope)
			dSource.Increase(dScore)
			dOwn.Increase(dScore)
		})
		dTarget.Store(dOwn.Value)
	})
})
