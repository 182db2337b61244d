package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

var _ = Describe("SubtractMax", "sets each row of dst to that of x, less its greatest number.", func() {
	dst, x := Matrix("dst"), Matrix("x")
	EachRow(func() {
		greatest := Largest()
		Across(func() { greatest.Take(x.Load()) })
		top := greatest.Result()
		Across(func() { dst.Store(x.Load().Sub(top)) })
	})
})

var _ = Describe("SumTargets", `sets weights[i] to the sum of row i of targets, and products[i] to its
dot product with that of x. Where a target is 0, x may be infinite.`, func() {
	products, weights, x, targets := PerRow("products"), PerRow("weights"), Matrix("x"), Matrix("targets")
	EachRow(func() {
		product, weight := Sum(), Sum()
		Across(func() {
			target := targets.Load()
			product.TakeProduct(target, target.Abs().IfGreater(Constant(0), x.Load(), nil))
			weight.Take(target)
		})
		products.Store(product.Result())
		weights.Store(weight.Result())
	})
})

var _ = Describe("CrossEntropyBack", "sets row i of dx to scale * (powers * weights[i] / totals[i] - targets).", func() {
	dx, powers, targets := Matrix("dx"), Matrix("powers"), Matrix("targets")
	totals, weights, scale := PerRow("totals").Positive(), PerRow("weights"), Scalar("scale")
	EachRow(func() {
		factor := weights.Load().Div(totals.Load())
		Across(func() { dx.Store(powers.Load().Mul(factor).Sub(targets.Load()).Mul(scale)) })
	})
})
