package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// unitsType spells out []kernel.Units.
const unitsType = "[][4]int32"

func unitKernels() {
	pool()
	poolBack()
	spread()
	spreadBack()
}

// eachNode runs body for each node, with the addresses of its four rows of the
// table. The count and the table stay in the arguments, since registers are short.
func eachNode(table string, width Register, body func(rows [4]Register)) {
	units := slice("units")
	start, err := Param(table).Base().Resolve()
	if err != nil {
		panic(err)
	}
	repeat(length("units"), func() {
		var rows [4]Register
		for i := range rows {
			rows[i] = GP64()
			MOVLQSX(Mem{Base: units, Disp: 4 * i}, rows[i])
			IMULQ(width, rows[i])
			ADDQ(start.Addr, rows[i])
		}
		body(rows)
		advance(Imm(16), units)
	})
	finish()
}

func addToRows(v VecVirtual, rows [4]Register, at place) {
	for _, row := range rows {
		sum := YMM()
		VADDPS(at(row), v, sum)
		VMOVUPS(sum, at(row))
	}
}

func sumOfRows(rows [4]Register, at place) VecVirtual {
	sum := load(at(rows[0]))
	for _, row := range rows[1:] {
		VADDPS(at(row), sum, sum)
	}
	return sum
}

func pool() {
	twin("pool", "sums, x, weight []float32, units "+unitsType+", width int")
	x, weight, width := slice("x"), slice("weight"), bytes("width")
	eachNode("sums", width, func(rows [4]Register) {
		factor := broadcast(Mem{Base: weight})
		eachVector(width, func(at place) {
			v := YMM()
			VMULPS(at(x), factor, v)
			addToRows(v, rows, at)
		})
		advance(Imm(4), weight)
		advance(width, x)
	})
}

func poolBack() {
	twin("poolBack", "dx, dWeight, dSums, x, weight []float32, units "+unitsType+", width int")
	dx, dWeight, x, weight, width := slice("dx"), slice("dWeight"), slice("x"), slice("weight"), bytes("width")
	eachNode("dSums", width, func(rows [4]Register) {
		factor, along := broadcast(Mem{Base: weight}), zero()
		eachVector(width, func(at place) {
			d := sumOfRows(rows, at)
			VFMADD231PS(at(x), d, along)
			VFMADD213PS(at(dx), factor, d)
			VMOVUPS(d, at(dx))
		})
		sum := total(along)
		VADDSS(Mem{Base: dWeight}, sum, sum)
		VMOVSS(sum, Mem{Base: dWeight})
		advance(Imm(4), weight, dWeight)
		advance(width, x, dx)
	})
}

func spread() {
	twin("spread", "dst, messages, inputs, weights []float32, units "+unitsType+", width int")
	dst, inputs, first, width := slice("dst"), slice("inputs"), slice("weights"), bytes("width")
	second := plus(first, width)
	eachNode("messages", width, func(rows [4]Register) {
		a, b := broadcast(Mem{Base: inputs}), broadcast(Mem{Base: inputs, Disp: 4})
		eachVector(width, func(at place) {
			sum := sumOfRows(rows, at)
			VFMADD231PS(at(first), a, sum)
			VFMADD231PS(at(second), b, sum)
			VMOVUPS(sum, at(dst))
		})
		advance(Imm(8), inputs)
		advance(width, dst)
	})
}

func spreadBack() {
	twin("spreadBack", "dMessages, dDst []float32, units "+unitsType+", width int")
	dDst, width := slice("dDst"), bytes("width")
	eachNode("dMessages", width, func(rows [4]Register) {
		eachVector(width, func(at place) { addToRows(load(at(dDst)), rows, at) })
		advance(width, dDst)
	})
}
