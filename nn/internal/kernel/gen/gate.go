package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

var _ = Describe("SpreadAndGate", `sets each node's row of z to

	p inputs[0:2] + y inputs[2:4] + the sum of its rows of messages + x w

where two rows of inputs stand side by side. It sets gated to relu(left) * right,
the two halves of z.`, func() {
	Joins()
	gated, z, messages := Matrix("gated"), Matrices("z", 2), Tables("messages", 2)
	p, y, inputs, x, w := PerRow("p"), PerRow("y"), Vectors("inputs", 4), Matrix("x"), Square("w", 2)
	Product{X: x, W: w, Start: func(sums []Variable) {
		for i, input := range []Numbers{p, y} {
			factor := input.Load()
			sums[0].IncreaseByProduct(inputs[2*i].Load(), factor)
			sums[1].IncreaseByProduct(inputs[2*i+1].Load(), factor)
		}
	}, Join: func(sums []Variable) {
		sums[0].Increase(messages[0].Load())
		sums[1].Increase(messages[1].Load())
	}, Finish: gateInto(gated, z)}.Run()
})

var _ = Describe("AddAndGate", "adds x w to z, and sets gated to relu(left) * right, the two halves of z.", func() {
	gated, z, x, w := Matrix("gated"), Matrices("z", 2), Matrix("x"), Square("w", 2)
	Product{X: x, W: w, Start: func(sums []Variable) {
		sums[0].Increase(z[0].Load())
		sums[1].Increase(z[1].Load())
	}, Finish: gateInto(gated, z)}.Run()
})

func gateInto(gated *Rows, z []*Rows) func(sums []Value) {
	return func(sums []Value) {
		z[0].Store(sums[0])
		z[1].Store(sums[1])
		gated.Store(sums[0].Relu().Mul(sums[1]))
	}
}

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

var _ = Describe("SpreadBack", `adds row i of dz to each of that node's rows of dMessages, and sets
dp[i] to its dot product with v.`, func() {
	Joins()
	dMessages, dp, dz, v := Table("dMessages"), PerRow("dp"), Matrix("dz"), Vector("v")
	EachRow(func() {
		along := Sum()
		AcrossWide(func() {
			d := dz.Load()
			along.TakeProduct(d, v.Load())
			EachJoinTo(dMessages, func() { dMessages.Increase(d) })
		})
		dp.Store(along.Result())
	}, 2*usualWidth)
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
