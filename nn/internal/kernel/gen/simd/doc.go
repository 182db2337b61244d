// Package simd is a small language for float32 kernels, and its compiler to Go
// assembly for AVX2, AVX-512 and NEON.
//
// A description declares its parameters and then says what happens to them:
//
//	var _ = Describe("ScaleRows", "multiplies row i of x by factor[i].", func() {
//		x, factor := Matrix("x"), PerRow("factor")
//		EachRow(func() {
//			by := factor.Load()
//			Across(func() { x.Store(x.Load().Mul(by)) })
//		})
//	})
//
// Every operation rounds alike on all three machines, and reductions have one
// fixed order, so that whatever is described gives equal bits on all of them.
package simd
