package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

// usualWidth is that of the recurrent model's default.
const usualWidth = 32

// inner is the dot product of the present rows of a and b.
func inner(a, b *Rows) Value {
	sum := Sum()
	AcrossWide(func() { sum.TakeProduct(a.Load(), b.Load()) })
	return sum.Result()
}

var _ = Describe("Dot", "sets dst[i] to the dot product of row i of x with v.", func() {
	dst, x, v := PerRow("dst"), Matrix("x"), Vector("v")
	EachRow(func() { dst.Store(inner(x, v)) }, usualWidth)
})

var _ = Describe("sumSquares", "sets dst[i] to the sum of the squares of row i of x.", func() {
	dst, x := PerRow("dst"), Matrix("x")
	EachRow(func() {
		sum := Sum()
		AcrossWide(func() {
			v := x.Load()
			sum.TakeProduct(v, v)
		})
		dst.Store(sum.Result())
	}, usualWidth)
})

var _ = Describe("inverseRoot", "replaces each x by 1 / sqrt(scale*x + 1e-5).", func() {
	x, scale := Vector("x").Positive(), Scalar("scale")
	Across(func() { x.Store(Constant(1).Div(Constant(1e-5).AddProduct(x.Load(), scale).Sqrt())) })
})

var _ = Describe("scaleEachRow", "multiplies row i of x by scale[i].", func() {
	x, scale := Matrix("x"), PerRow("scale")
	EachRow(func() {
		factor := scale.Load()
		AcrossWide(func() { x.Store(x.Load().Mul(factor)) })
	}, usualWidth)
})

var _ = Describe("normRowsBack", "sets row i of dx to scale[i] (dy - share (dy·y) y).", func() {
	dx, dy, y, scale, share := Matrix("dx"), Matrix("dy"), Matrix("y"), PerRow("scale"), Scalar("share")
	minusShare := Constant(0).Sub(share)
	EachRow(func() {
		along, factor := inner(dy, y).Mul(minusShare), scale.Load()
		AcrossWide(func() { dx.Store(dy.Load().AddProduct(y.Load(), along).Mul(factor)) })
	}, usualWidth)
})
