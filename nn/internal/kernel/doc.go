// Package kernel holds the float32 loops that the models spend their time in.
//
// Matrices are dense and in row order. Each kernel has a plain Go version,
// which is both its specification and what runs on most processors. On amd64
// with AVX2 and FMA, assembly takes over at start-up, unless the build has the
// purego tag. The two agree to rounding, not to the bit.
//
// The exported functions check every shape and panic on a mismatch, as an index
// out of range would. The assembly checks nothing.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_stubs_amd64.go -pkg kernel
