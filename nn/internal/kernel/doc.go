// Package kernel holds the float32 loops that the models spend their time in.
//
// Matrices are dense and in row order. Each kernel is described once, in gen,
// which writes its assembly for AVX2, AVX-512 and NEON. Those three give equal
// bits. Each also has a plain twin in Go, which is both its specification and
// what runs on other processors or with the purego tag. It agrees with them to
// rounding. docs/architecture.md says how to add a kernel.
//
// The exported functions check every shape and panic on a mismatch, as an index
// out of range would. The assembly checks nothing.
package kernel

//go:generate go run -C gen .
