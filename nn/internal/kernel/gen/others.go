package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

// halves are the joins that speak in each half of what a node hears.
var halves = []func(body func()){FirstJoin, LaterJoins}

// totals returns the number of some of a node's joins, and the sum of their boosts.
func totals(joins func(func()), boost Numbers) (count, total Value) {
	number, sum := NewVariable(Constant(0)), NewVariable(Constant(0))
	joins(func() {
		number.Increase(Constant(1))
		sum.Increase(boost.Load())
	})
	return number.Value, sum.Value
}

var _ = Describe("Others", `sets row i of heard to what the other nodes put into that node's rows of sums:

	(1 + boost*mask) (sums[row] - p[i] x[i])

The left half has that of its first join, and the right half the sum over the rest.`, func() {
	Joins()
	heard, sums, x, p, boost, mask := Matrices("heard", 2), Table("sums"), Matrix("x"), PerRow("p"), PerJoin("boost"), Vector("mask")
	EachRow(func() {
		own := Constant(0).Sub(p.Load())
		for half, joins := range halves {
			AcrossWide(func() {
				sum := NewVariable(Constant(0))
				joins(func() {
					others := sums.Load().AddProduct(x.Load(), own)
					sum.IncreaseByProduct(others, Constant(1).AddProduct(mask.Load(), boost.Load()))
				})
				heard[half].Store(sum.Value)
			})
		}
	}, usualWidth)
})

var _ = Describe("OthersBack", "adds to the gradients dSums, dx and dp, and sets dBoost, from the gradient d of Others' result.", func() {
	Joins()
	dSums, dx, dp, dBoost, d := Table("dSums"), Matrix("dx"), PerRow("dp"), PerJoin("dBoost"), Matrices("d", 2)
	sums, x, p, boost, mask := Table("sums"), Matrix("x"), PerRow("p"), PerJoin("boost"), Vector("mask")
	EachRow(func() {
		own := Constant(0).Sub(p.Load())
		for half, joins := range halves {
			joins(func() {
				by, along := boost.Load(), Sum()
				Across(func() {
					plain := d[half].Load()
					masked := plain.Mul(mask.Load())
					along.TakeProduct(masked, sums.Load().AddProduct(x.Load(), own))
					dSums.Increase(plain.AddProduct(masked, by))
				})
				dBoost.Store(along.Result())
			})
		}
		firsts, firstBoost := totals(FirstJoin, boost)
		laters, laterBoost := totals(LaterJoins, boost)
		along := Sum()
		Across(func() {
			all := d[0].Load().Mul(firsts.AddProduct(mask.Load(), firstBoost))
			all = all.AddProduct(d[1].Load(), laters.AddProduct(mask.Load(), laterBoost))
			along.TakeProduct(all, x.Load())
			dx.Store(dx.Load().AddProduct(all, own))
		})
		dp.Store(dp.Load().Sub(along.Result()))
	}, usualWidth)
})

// halfOfOthers is half the sum, over the node's rows of a table, of the row plus factor times own.
func halfOfOthers(table *Rows, own, factor Value) Value {
	sum := NewVariable(Constant(0))
	EachJoin(func() { sum.Increase(table.Load().AddProduct(own, factor)) })
	return sum.Mul(Constant(0.5))
}

var _ = Describe("Rivals", "sets row i of said to half the sum, over that node's rows of sums, of sums[row] - p[i] x[i].", func() {
	Joins()
	said, sums, x, p := Matrix("said"), Table("sums"), Matrix("x"), PerRow("p")
	EachRow(func() {
		own := Constant(0).Sub(p.Load())
		AcrossWide(func() { said.Store(halfOfOthers(sums, x.Load(), own)) })
	}, usualWidth)
})

var _ = Describe("RivalsBack", "adds to the gradients dx and dp, from the gradient d of Rivals' result and its sums by Pool.", func() {
	Joins()
	dx, dp, dSums, d, x, p := Matrix("dx"), PerRow("dp"), Table("dSums"), Matrix("d"), Matrix("x"), PerRow("p")
	EachRow(func() {
		factor, along := p.Load(), Sum()
		Across(func() {
			others := halfOfOthers(dSums, d.Load(), Constant(-1))
			along.TakeProduct(others, x.Load())
			dx.Store(dx.Load().AddProduct(others, factor))
		})
		dp.Increase(along.Result())
	}, usualWidth)
})
