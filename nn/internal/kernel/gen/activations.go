package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

// In each kernel of this file, the result may be one of the operands.

var _ = Describe("Times", "sets dst = a * b.", func() {
	dst, a, b := Vector("dst"), Vector("a"), Vector("b")
	Across(func() { dst.Store(a.Load().Mul(b.Load())) })
})

var _ = Describe("AddTimes", "adds a * b to dst.", func() {
	dst, a, b := Vector("dst"), Vector("a"), Vector("b")
	Across(func() { dst.Store(dst.Load().AddProduct(a.Load(), b.Load())) })
})

var _ = Describe("Plus", "sets dst = a + scale * b.", func() {
	dst, a, b, scale := Vector("dst"), Vector("a"), Vector("b"), Scalar("scale")
	Across(func() { dst.Store(a.Load().AddProduct(b.Load(), scale)) })
})

var _ = Describe("Rectify", "sets dst = max(x, 0).", func() {
	dst, x := Vector("dst"), Vector("x")
	Across(func() { dst.Store(x.Load().Relu()) })
})

// leak is x where sign is above 0, and slope * x elsewhere.
func leak(x, sign, slope Value) Value { return sign.IfGreater(Constant(0), x, x.Mul(slope)) }

var _ = Describe("Leak", `sets dst to x where sign is above 0, and to slope * x elsewhere. It is
both the leaky ReLU and its gradient.`, func() {
	dst, x, sign, slope := Vector("dst"), Vector("x"), Vector("sign"), Scalar("slope")
	Across(func() { dst.Store(leak(x.Load(), sign.Load(), slope)) })
})

var _ = Describe("Sigmoid", "sets dst = 1 / (1 + exp(-x)).", func() {
	dst, x := Vector("dst"), Vector("x")
	Across(func() { dst.Store(x.Load().Sigmoid()) })
})

var _ = Describe("Tanh", "sets dst = tanh(x).", func() {
	dst, x := Vector("dst"), Vector("x")
	Across(func() { dst.Store(x.Load().Tanh()) })
})

// These two take the gradient dy of a function's result y back through it.
func throughSigmoid(dy, y Value) Value { return dy.Mul(y).Mul(Constant(1).Sub(y)) }
func throughTanh(dy, y Value) Value    { return dy.Mul(Constant(1).Sub(y.Mul(y))) }

var _ = Describe("SigmoidBack", "sets the gradient dx from the gradient dy of Sigmoid's result y.", func() {
	dx, dy, y := Vector("dx"), Vector("dy"), Vector("y")
	Across(func() { dx.Store(throughSigmoid(dy.Load(), y.Load())) })
})

var _ = Describe("TanhBack", "sets the gradient dx from the gradient dy of Tanh's result y.", func() {
	dx, dy, y := Vector("dx"), Vector("dy"), Vector("y")
	Across(func() { dx.Store(throughTanh(dy.Load(), y.Load())) })
})
