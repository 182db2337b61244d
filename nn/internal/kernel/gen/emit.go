package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// masks is 16 lanes of ones and then 16 of zeros: a window on it selects the first n lanes.
var masks Mem

func defineConstants() {
	masks = GLOBL("masks", RODATA|NOPTR)
	for lane := range 32 {
		if lane < 16 {
			DATA(4*lane, U32(0xffffffff))
		} else {
			DATA(4*lane, U32(0))
		}
	}
}

// firstLanes returns the address of a mask that selects the first n of 16 lanes.
func firstLanes(n Register) Mem {
	address, back := GP64(), GP64()
	LEAQ(masks.Offset(64), address)
	MOVQ(n, back)
	SHLQ(Imm(2), back)
	SUBQ(back, address)
	return Mem{Base: address}
}

// twin starts the assembly twin of the plain Go kernel with the same name.
func twin(name, parameters string) {
	TEXT(name+"AVX2", NOSPLIT, "func("+parameters+")")
	Doc(fmt.Sprintf("%sAVX2 equals %sPlain.", name, name))
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func slice(name string) Register   { return Load(Param(name).Base(), GP64()) }
func length(name string) Register  { return Load(Param(name).Len(), GP64()) }
func integer(name string) Register { return Load(Param(name), GP64()) }

// bytes loads a parameter that counts float32s, in bytes.
func bytes(name string) Register {
	n := integer(name)
	SHLQ(Imm(2), n)
	return n
}

func plus(a, b Register) Register {
	sum := GP64()
	LEAQ(Mem{Base: a, Index: b, Scale: 1}, sum)
	return sum
}

func advance(by Op, pointers ...Register) {
	for _, pointer := range pointers {
		ADDQ(by, pointer)
	}
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprintf("%s%d", name, labels)
}

// repeat runs body count times, and uses count up.
func repeat(count Register, body func()) {
	loop, done := newLabel("loop"), newLabel("done")
	TESTQ(count, count)
	JZ(LabelRef(done))
	Label(loop)
	body()
	DECQ(count)
	JNZ(LabelRef(loop))
	Label(done)
}

// place gives the address of the present vector within a row.
type place func(row Register) Mem

// eachVector runs body on each whole vector of a row of width bytes, four at a
// time while it can. It returns the offset at which it stopped.
func eachVector(width Register, body func(at place)) Register {
	offset, end := GP64(), GP64()
	XORQ(offset, offset)
	finished := newLabel("finished")
	for _, unroll := range []int{4, 1} {
		loop, done := newLabel("vectors"), newLabel("done")
		LEAQ(Mem{Base: width, Disp: -unroll * vectorBytes}, end)
		CMPQ(offset, end)
		JG(LabelRef(done))
		Label(loop)
		for i := range unroll {
			body(func(row Register) Mem { return Mem{Base: row, Index: offset, Scale: 1, Disp: i * vectorBytes} })
		}
		ADDQ(U32(unroll*vectorBytes), offset)
		CMPQ(offset, end)
		JLE(LabelRef(loop))
		if unroll > 1 {
			CMPQ(offset, width)
			JE(LabelRef(finished))
		}
		Label(done)
	}
	Label(finished)
	return offset
}

func zero() VecVirtual {
	v := YMM()
	VXORPS(v, v, v)
	return v
}

func load(from Mem) VecVirtual {
	v := YMM()
	VMOVUPS(from, v)
	return v
}

func broadcast(from Op) VecVirtual {
	v := YMM()
	VBROADCASTSS(from, v)
	return v
}

func constant(value float32) VecVirtual {
	return broadcast(ConstData(newLabel("constant"), F32(value)))
}

// total leaves the sum of the lanes of v in its first lane.
func total(v VecVirtual) Register {
	sum, other := v.AsX(), XMM()
	VEXTRACTF128(Imm(1), v, other)
	VADDPS(other, sum, sum)
	VMOVHLPS(sum, sum, other)
	VADDPS(other, sum, sum)
	VMOVSHDUP(sum, other)
	VADDSS(other, sum, sum)
	return sum
}
