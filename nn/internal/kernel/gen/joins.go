package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

// addJoined returns start plus the present columns of the node's rows of a table.
func addJoined(start Value, table *Rows) Value {
	sum := NewVariable(start)
	EachJoinTo(table, func() { sum.Increase(table.Load()) })
	return sum.Value
}

var _ = Describe("Pool", "adds weight[i] times row i of x to each of that node's rows of sums.", func() {
	Joins()
	sums, x, weight := Table("sums"), Matrix("x"), PerRow("weight")
	EachRow(func() {
		factor := weight.Load()
		AcrossWide(func() {
			v := x.Load().Mul(factor)
			EachJoinTo(sums, func() { sums.Increase(v) })
		})
	}, usualWidth)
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
	}, usualWidth)
})
