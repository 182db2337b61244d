package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

var _ = Describe("AddAndGate", "adds x w to z, and sets gated to relu(left) * right, the two halves of z.", func() {
	gated, z, x, w := Matrix("gated"), Matrices("z", 2), Matrix("x"), Square("w", 2)
	Product{X: x, W: w, Start: func(sums []Variable) {
		sums[0].Increase(z[0].Load())
		sums[1].Increase(z[1].Load())
	}, Finish: func(sums []Value) {
		z[0].Store(sums[0])
		z[1].Store(sums[1])
		gated.Store(sums[0].Relu().Mul(sums[1]))
	}}.Run()
})

var _ = Describe("GateBack", `sets the gradient dz of relu(left) * right, the two halves of z, where that
of the result is d w. It also sets gated to that result.`, func() {
	dz, gated, z, d, w := Matrices("dz", 2), Matrix("gated"), Matrices("z", 2), Matrix("d"), Square("w", 1)
	Product{X: d, W: w, Finish: func(sums []Value) {
		left := z[0].Load().Relu()
		dz[1].Store(sums[0].Mul(left))
		right := z[1].Load()
		dz[0].Store(left.IfGreater(Constant(0), sums[0], nil).Mul(right))
		gated.Store(left.Mul(right))
	}}.Run()
})

var _ = Describe("SplitHalves", "copies the two halves of z's columns to left and right.", func() {
	left, right, z := Matrix("left"), Matrix("right"), Matrices("z", 2)
	EachRow(func() {
		Across(func() {
			left.Store(z[0].Load())
			right.Store(z[1].Load())
		})
	}, usualWidth)
})

var _ = Describe("JoinHalves", "copies left and right to the two halves of z's columns.", func() {
	left, right, z := Matrix("left"), Matrix("right"), Matrices("z", 2)
	EachRow(func() {
		Across(func() {
			z[0].Store(left.Load())
			z[1].Store(right.Load())
		})
	}, usualWidth)
})
