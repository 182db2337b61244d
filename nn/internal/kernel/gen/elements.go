package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

var _ = Describe("Exp", "replaces each x by exp(x), with x held between -30 and 30.", func() {
	x := Vector("x")
	Across(func() { x.Store(x.Load().Exp()) })
})

var _ = Describe("Log", "replaces each x, which must be positive and not denormal, by its natural logarithm.", func() {
	x := Vector("x").Positive()
	Across(func() { x.Store(x.Load().Log()) })
})

var _ = Describe("AddScaled", "adds scale times x to dst.", func() {
	dst, x, scale := Vector("dst"), Vector("x"), Scalar("scale")
	Across(func() { dst.Store(dst.Load().AddProduct(x.Load(), scale)) })
})

var _ = Describe("ReluBack", "sets the gradient dx from the gradient dy of Relu's result y.", func() {
	dx, dy, y := Vector("dx"), Vector("dy"), Vector("y")
	zero := Constant(0)
	Across(func() { dx.Store(y.Load().IfGreater(zero, dy.Load(), nil)) })
})
