package main

import (
	"math"

	. "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"
)

var _ = Describe("Sum", "sets row i of dst to scale times the sum of that node's rows of x.", func() {
	Joins()
	dst, x, scale := Matrix("dst"), Table("x"), Scalar("scale")
	EachRow(func() { AcrossWide(func() { dst.Store(addJoined(Constant(0), x).Mul(scale)) }) })
})

var _ = Describe("Weigh", "sets row i of dst to the sum of that node's rows of x, each times its join's weight.", func() {
	Joins()
	dst, x, weight := Matrix("dst"), Table("x"), PerJoin("weight")
	EachRow(func() { AcrossWide(func() { dst.Store(weighJoined(x, weight)) }) })
})

func weighJoined(table *Rows, weight Numbers) Value {
	sum := NewVariable(Constant(0))
	EachJoin(func() { sum.IncreaseByProduct(table.Load(), weight.Load()) })
	return sum.Value
}

var _ = Describe("Max", "sets row i of dst to the greatest of that node's rows of x.", func() {
	Joins()
	dst, x := Matrix("dst"), Table("x")
	EachRow(func() {
		AcrossWide(func() {
			top := NewVariable(Constant(-math.MaxFloat32))
			EachJoin(func() { top.Set(top.Max(x.Load())) })
			dst.Store(top.Value)
		})
	})
})

var _ = Describe("MaxBack", `adds to the gradient dx, from the gradient dy of Max's result y. The rows
of x that are not below y share it equally.`, func() {
	Joins()
	dx, dy, y, x := Table("dx"), Matrix("dy"), Matrix("y"), Table("x")
	EachRow(func() {
		Across(func() {
			top, ties, none := y.Load(), NewVariable(Constant(0)), Constant(0)
			EachJoin(func() { ties.Increase(top.IfGreater(x.Load(), none, Constant(1))) })
			share := dy.Load().Div(ties.Value)
			EachJoin(func() { dx.Increase(top.IfGreater(x.Load(), none, share)) })
		})
	})
})

var _ = Describe("Pairs", "sets row i of dst to the sum of relu(a[i] + b[j]) over that node's rows j.", func() {
	Joins()
	dst, a, b := Matrix("dst"), Matrix("a"), Table("b")
	EachRow(func() {
		AcrossWide(func() {
			own, sum := a.Load(), NewVariable(Constant(0))
			EachJoin(func() { sum.Increase(b.Load().Add(own).Relu()) })
			dst.Store(sum.Value)
		})
	})
})

var _ = Describe("PairsBack", `sets the gradients da and db from the gradient d of Pairs' result. The
nodes must be the rows of the tables, and be joined both ways; ownA, ownB and ownD are the tables again.`, func() {
	Joins()
	da, db := Matrix("da"), Matrix("db")
	ownD, ownA, ownB, d, a, b := Matrix("ownD"), Matrix("ownA"), Matrix("ownB"), Table("d"), Table("a"), Table("b")
	// sumActive sums a term for each joined row whose sum with the node's own is above 0.
	sumActive := func(own, other *Rows, term func() Value) Value {
		least, sum := Constant(0).Sub(own.Load()), NewVariable(Constant(0))
		EachJoin(func() { sum.Increase(other.Load().IfGreater(least, term(), nil)) })
		return sum.Value
	}
	EachRow(func() {
		AcrossWide(func() {
			one := Constant(1)
			da.Store(sumActive(ownA, b, func() Value { return one }).Mul(ownD.Load()))
		})
		AcrossWide(func() { db.Store(sumActive(ownB, a, d.Load)) })
	})
})
