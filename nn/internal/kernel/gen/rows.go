package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func rowKernels() {
	dot()
	gate()
	gateBack()
	norm()
	normBack()
}

// inner returns the dot product of two rows, in the first lane.
func inner(a, b, width Register) Register {
	sum := zero()
	eachVector(width, func(at place) { VFMADD231PS(at(a), load(at(b)), sum) })
	return total(sum)
}

// inverseWidth returns 1/width in the first lane.
func inverseWidth() Register {
	inverse := zero().AsX()
	VCVTSI2SSQ(integer("width"), inverse, inverse)
	VDIVSS(inverse, constant(1).AsX(), inverse)
	return inverse
}

func dot() {
	twin("dot", "dst, x, v []float32, rows, width int")
	dst, x, v, width := slice("dst"), slice("x"), slice("v"), bytes("width")
	repeat(integer("rows"), func() {
		VMOVSS(inner(x, v, width), Mem{Base: dst})
		advance(Imm(4), dst)
		advance(width, x)
	})
	finish()
}

func gate() {
	twin("gate", "dst, z []float32, rows, width int")
	dst, left, width, floor := slice("dst"), slice("z"), bytes("width"), zero()
	repeat(integer("rows"), func() {
		right := plus(left, width)
		eachVector(width, func(at place) {
			v := YMM()
			VMAXPS(at(left), floor, v)
			VMULPS(at(right), v, v)
			VMOVUPS(v, at(dst))
		})
		advance(width, dst, left, left)
	})
	finish()
}

func gateBack() {
	twin("gateBack", "dz, dDst, z []float32, rows, width int")
	dLeft, dDst, left, width, floor := slice("dz"), slice("dDst"), slice("z"), bytes("width"), zero()
	repeat(integer("rows"), func() {
		right, dRight := plus(left, width), plus(dLeft, width)
		eachVector(width, func(at place) {
			v, d := load(at(left)), YMM()
			VCMPPS(Imm(greaterThan), floor, v, d)
			VANDPS(at(dDst), d, d)
			VMULPS(d, v, v)
			VMULPS(at(right), d, d)
			VMOVUPS(d, at(dLeft))
			VMOVUPS(v, at(dRight))
		})
		advance(width, dDst, left, left, dLeft, dLeft)
	})
	finish()
}

// norm finds all the scales before it applies any: in one pass, each row would
// wait for its own square root and division.
func norm() {
	twin("norm", "x, scale []float32, rows, width int")
	x, scale, width := slice("x"), slice("scale"), bytes("width")
	inverse, epsilon, one := inverseWidth(), constant(1e-5).AsX(), constant(1).AsX()
	repeat(integer("rows"), func() {
		sum := inner(x, x, width)
		VFMADD213SS(epsilon, inverse, sum)
		VMOVSS(sum, Mem{Base: scale})
		advance(Imm(4), scale)
		advance(width, x)
	})
	x, scale = slice("x"), slice("scale")
	repeat(integer("rows"), func() {
		root := XMM()
		VSQRTSS(Mem{Base: scale}, one, root)
		VDIVSS(root, one, root)
		VMOVSS(root, Mem{Base: scale})
		factor := broadcast(root)
		eachVector(width, func(at place) {
			v := YMM()
			VMULPS(at(x), factor, v)
			VMOVUPS(v, at(x))
		})
		advance(Imm(4), scale)
		advance(width, x)
	})
	finish()
}

func normBack() {
	twin("normBack", "dx, dy, y, scale []float32, rows, width int")
	dx, dy, y, scale, width := slice("dx"), slice("dy"), slice("y"), slice("scale"), bytes("width")
	inverse := inverseWidth()
	repeat(integer("rows"), func() {
		sum := inner(dy, y, width)
		VMULSS(inverse, sum, sum)
		along, factor := broadcast(sum), broadcast(Mem{Base: scale})
		eachVector(width, func(at place) {
			v := load(at(dy))
			VFNMADD231PS(at(y), along, v)
			VMULPS(factor, v, v)
			VMOVUPS(v, at(dx))
		})
		advance(Imm(4), scale)
		advance(width, dx, dy, y)
	})
	finish()
}
