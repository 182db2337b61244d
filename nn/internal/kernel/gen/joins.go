package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

// addJoined returns start plus the present columns of the node's rows of a table.
func addJoined(start Value, table *Rows) Value {
	sum := NewVariable(start)
	EachJoin(func() { sum.Increase(table.Load()) })
	return sum.Value
}

var _ = Describe("Pool", "adds weight[i] times row i of x to each of that node's rows of sums.", func() {
	Joins()
	sums, x, weight := Table("sums"), Matrix("x"), PerRow("weight")
	EachRow(func() {
		factor := weight.Load()
		AcrossWide(func() {
			v := x.Load().Mul(factor)
			EachJoin(func() { sums.Increase(v) })
		})
	})
})

var _ = Describe("PoolBack", "adds to the gradients dx and dWeight, from the gradient of Pool's sums.", func() {
	Joins()
	dx, dWeight, dSums, x, weight := Matrix("dx"), PerRow("dWeight"), Table("dSums"), Matrix("x"), PerRow("weight")
	EachRow(func() {
		factor, along := weight.Load(), Sum()
		AcrossWide(func() {
			d := addJoined(Constant(0), dSums)
			along.TakeProduct(d, x.Load())
			dx.Store(dx.Load().AddProduct(d, factor))
		})
		dWeight.Increase(along.Result())
	})
})

var _ = Describe("Spread", `sets row i of dst to the sum of that node's rows of messages, plus row
i of inputs times weights. A node has two inputs.`, func() {
	Joins()
	dst, messages, inputs, weights := Matrix("dst"), Table("messages"), Columns("inputs", 2), Vectors("weights", 2)
	EachRow(func() {
		a, b := inputs[0].Load(), inputs[1].Load()
		AcrossWide(func() { dst.Store(addJoined(weights[0].Load().Mul(a).AddProduct(weights[1].Load(), b), messages)) })
	})
})

var _ = Describe("SpreadBack", "adds to the gradient of the messages, from the gradient of Spread's result.", func() {
	Joins()
	dMessages, dDst := Table("dMessages"), Matrix("dDst")
	EachRow(func() {
		AcrossWide(func() {
			d := dDst.Load()
			EachJoin(func() { dMessages.Increase(d) })
		})
	})
})
