package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const greaterThan = 0x1e // a predicate of VCMPPS

// eachElement stores compute(inputs) in the slice named dst, a vector at a time,
// with a masked vector for the remainder.
func eachElement(dst string, inputs []string, compute func(in []VecVirtual) VecVirtual) {
	out, width := slice(dst), length(dst)
	SHLQ(Imm(2), width)
	sources := make([]Register, len(inputs))
	for i, name := range inputs {
		sources[i] = slice(name)
	}
	values := make([]VecVirtual, len(inputs))
	offset := eachVector(width, func(at place) {
		for i, source := range sources {
			values[i] = load(at(source))
		}
		VMOVUPS(compute(values), at(out))
	})

	done := newLabel("done")
	SUBQ(offset, width)
	JZ(LabelRef(done))
	SHRQ(Imm(2), width)
	mask := load(firstLanes(width))
	for i, source := range sources {
		values[i] = YMM()
		VMASKMOVPS(Mem{Base: source, Index: offset, Scale: 1}, mask, values[i])
	}
	VMASKMOVPS(compute(values), mask, Mem{Base: out, Index: offset, Scale: 1})
	Label(done)
	finish()
}

func elementKernels() {
	exp()

	twin("addScaled", "dst, x []float32, scale float32")
	scale := broadcast(Load(Param("scale"), XMM()))
	eachElement("dst", []string{"dst", "x"}, func(in []VecVirtual) VecVirtual {
		VFMADD231PS(in[1], scale, in[0])
		return in[0]
	})

	twin("relu", "x []float32")
	floor := zero()
	eachElement("x", []string{"x"}, func(in []VecVirtual) VecVirtual {
		VMAXPS(in[0], floor, in[0]) // in this order a NaN passes through
		return in[0]
	})

	twin("reluBack", "dx, dy, y []float32")
	floor = zero()
	eachElement("dx", []string{"dy", "y"}, func(in []VecVirtual) VecVirtual {
		VCMPPS(Imm(greaterThan), floor, in[1], in[1])
		VANDPS(in[1], in[0], in[0])
		return in[0]
	})
}

// exp splits x into n ln 2 + r, and multiplies 2^n by the Taylor series of exp(r).
func exp() {
	twin("exp", "x []float32")
	floor, log2e, ln2 := constant(-30), constant(math.Log2E), constant(math.Ln2)
	var series []VecVirtual
	for _, factorial := range []float32{720, 120, 24, 6, 2, 1} {
		series = append(series, constant(1/factorial))
	}
	series = append(series, series[len(series)-1])
	eachElement("x", []string{"x"}, func(in []VecVirtual) VecVirtual {
		r, n, power, sum := in[0], YMM(), YMM(), YMM()
		VMAXPS(r, floor, r)
		VMULPS(r, log2e, n)
		VCVTPS2DQ(n, power)
		VCVTDQ2PS(power, n)
		VFNMADD231PS(n, ln2, r)
		VMOVAPS(series[0], sum)
		for _, term := range series[1:] {
			VFMADD213PS(term, r, sum)
		}
		VPSLLD(Imm(23), power, power)
		VPADDD(series[len(series)-1], power, power) // the bits of 1, with n added to the exponent
		VMULPS(power, sum, sum)
		return sum
	})
}
