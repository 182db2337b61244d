package simd

import (
	"fmt"
	"strings"
)

// x86 is AVX2 with FMA, or AVX-512 F, DQ and VL.
type x86 struct {
	x86Integers
	wide bool
}

func (m x86) tier() string {
	if m.wide {
		return "AVX512"
	}
	return "AVX2"
}

func (m x86) lanes() int {
	if m.wide {
		return 16
	}
	return 8
}

func (m x86) vectorRegisters() int { return 2 * m.lanes() }

// x86Vectors names registers at the size that holds the lanes.
func x86Vectors(lanes int, registers ...*register) string {
	names := make([]string, len(registers))
	for i, r := range registers {
		names[i] = fmt.Sprintf("%c%d", "XYZ"[lanes/8], r.number)
		if r.folded != nil {
			names[i] = x86Address(*r.folded)
		}
	}
	return strings.Join(names, ", ")
}

func x86Move(lanes int) string {
	switch lanes {
	case 1:
		return "VMOVSS"
	case 2:
		return "VMOVSD"
	}
	return "VMOVUPS"
}

var x86Names = map[operation]string{
	add: "VADDPS", subtract: "VSUBPS", multiply: "VMULPS", divide: "VDIVPS", maximum: "VMAXPS", minimum: "VMINPS",
	and: "VANDPS", or: "VORPS", subtractIntegers: "VPSUBD", squareRoot: "VSQRTPS", toExponent: "VPSLLD $23,", fromExponent: "VPSRAD $23,",
	raiseTag: "VPSLLD $20,", toFloat: "VCVTDQ2PS", greater: "VCMPPS $0x1e,", equal: "VCMPPS $0x00,",
}

func x86Read(name string, from address, lanes int) (*register, *line) {
	return define(true, func(v *register) string {
		return fmt.Sprintf("%s %s, %s", name, x86Address(from), x86Vectors(lanes, v))
	}, from.base, from.index)
}

func (x86) load(from address, lanes int) *register {
	v, l := x86Read(x86Move(lanes), from, lanes)
	if lanes >= 4 { // a memory operand is at least that long
		l.loads = &from
	}
	return v
}

func (x86) store(v *register, to address, lanes int) {
	emit(func() string { return fmt.Sprintf("%s %s, %s", x86Move(lanes), x86Vectors(lanes, v), x86Address(to)) }, v, to.base, to.index)
}

func (x86) broadcast(from address, lanes int) *register {
	v, _ := x86Read("VBROADCASTSS", from, lanes)
	return v
}

// gather loads and blends each lane by itself. The instruction for it takes twice as long
// on AMD's processors, and far longer on those of Intel's that have been patched.
func (m x86) gather(table *register, indices address) *register {
	lanes := m.lanes()
	from := func(lane int) (*register, func() string) {
		index := m.loadInt32(indices.plus(lane * floatBytes))
		return index, func() string { return fmt.Sprintf("VBROADCASTSS (%s)(%s*4), ", x86Name(table), x86Name(index)) }
	}
	everywhere := func(lane int) *register {
		index, load := from(lane)
		v, _ := define(true, func(v *register) string { return load() + x86Vectors(lanes, v) }, table, index)
		return v
	}
	if !m.wide {
		v := everywhere(0)
		for lane := 1; lane < lanes; lane++ {
			one := everywhere(lane)
			emit(func() string { return fmt.Sprintf("VBLENDPS $%d, %s", 1<<lane, x86Vectors(lanes, one, v, v)) }, v, one)
		}
		return v
	}
	var v *register
	for quarter := range 4 {
		four := everywhere(4 * quarter)
		for i := 1; i < 4; i++ {
			index, load := from(4*quarter + i)
			emit(func() string { return fmt.Sprintf("%sK%d, %s", load(), 1+i, x86Vectors(lanes, four)) }, four, table, index)
		}
		if quarter == 0 {
			v = four
			continue
		}
		emit(func() string {
			return fmt.Sprintf("VMOVAPS %s, K%d, %s", x86Vectors(lanes, four), 4+quarter, x86Vectors(lanes, v))
		}, v, four)
	}
	return v
}

// prepareGathers has K2 to K4 pick a lane of each quarter, and K5 to K7 a quarter.
func (m x86) prepareGathers() {
	if !m.wide {
		return
	}
	for i, mask := range []int{0x2222, 0x4444, 0x8888, 0x00f0, 0x0f00, 0xf000} {
		bits := m.integer(mask)
		emit(func() string { return fmt.Sprintf("KMOVW %s, K%d", x86Name(bits), 2+i) }, bits)
	}
}

func (m x86) member(of *register, offset string) *register {
	v, _ := define(true, func(v *register) string {
		return fmt.Sprintf("VBROADCASTSS (%s)(%s), %s", offset, x86Name(of), x86Vectors(m.lanes(), v))
	}, of)
	return v
}

func (m x86) factor(from address, lanes int) *register { return m.broadcast(from, lanes) }

func x86Broadcast(from string, lanes int) *register {
	v, _ := define(true, func(v *register) string { return fmt.Sprintf("VBROADCASTSS %s, %s", from, x86Vectors(lanes, v)) })
	return v
}

func (m x86) broadcastArgument(a argument) *register { return x86Broadcast(a.String(), m.lanes()) }

func (x86) constant(bits uint32, lanes int) *register {
	if bits == 0 {
		v, _ := define(true, func(v *register) string { return "VXORPS " + x86Vectors(4, v, v, v) })
		return v
	}
	constants[bits] = true
	v := x86Broadcast(constantName(bits)+"(SB)", lanes)
	f.lines[len(f.lines)-1].isConstant = true
	return v
}

func x86Convert(name string, v *register, from, to int) *register {
	result, _ := define(true, func(result *register) string {
		return fmt.Sprintf("%s %s, %s", name, x86Vectors(from, v), x86Vectors(to, result))
	}, v)
	return result
}

func (m x86) broadcastFirst(v *register) *register {
	return x86Convert("VBROADCASTSS", v, 4, m.lanes())
}

func (m x86) upperHalf(v *register, lanes int) *register {
	name := map[int]string{16: "VEXTRACTF32X8 $1,", 8: "VEXTRACTF128 $1,", 4: "VPERMILPS $0xee,", 2: "VMOVSHDUP"}[lanes]
	if m.wide && lanes == 8 {
		name = "VEXTRACTF32X4 $1," // which reaches all 32 registers
	}
	return x86Convert(name, v, lanes, lanes/2)
}

func (x86) unary(op operation, a *register, lanes int) *register {
	return x86Convert(x86Names[op], a, lanes, lanes)
}

func (x86) move(to, from *register, lanes int) *line {
	l := emit(func() string { return "VMOVAPS " + x86Vectors(lanes, from, to) }, to, from)
	l.copies, l.arithmetic = from, true
	return l
}

// x86Compute writes an instruction of two sources. Go lists them backwards, and only b may be in memory.
func x86Compute(name string, commutes bool, to, a, b *register, lanes int) *line {
	l := emit(func() string {
		if a.folded != nil {
			return name + " " + x86Vectors(lanes, a, b, to)
		}
		return name + " " + x86Vectors(lanes, b, a, to)
	}, to, a, b)
	l.arithmetic, l.folds = true, []*register{b}
	if commutes {
		l.folds = append(l.folds, a)
	}
	return l
}

func (x86) binary(op operation, to, a, b *register, lanes int) *line {
	return x86Compute(x86Names[op], op == add || op == multiply || op == and, to, a, b, lanes)
}

func (x86) addProduct(sum, a, b *register, lanes int) {
	x86Compute("VFMADD231PS", true, sum, a, b, lanes)
}

func (m x86) addScaled(sum, v, factor *register, lanes int) { m.addProduct(sum, v, factor, lanes) }

func (m x86) choose(op operation, a, b, then, otherwise *register, lanes int) *register {
	if m.wide {
		v, _ := define(true, func(v *register) string {
			compare := fmt.Sprintf("%s %s, K1\n", x86Names[op], x86Vectors(lanes, b, a))
			if otherwise == nil {
				return compare + fmt.Sprintf("VMOVAPS.Z %s, K1, %s", x86Vectors(lanes, then), x86Vectors(lanes, v))
			}
			return compare + fmt.Sprintf("VBLENDMPS %s, K1, %s", x86Vectors(lanes, then, otherwise), x86Vectors(lanes, v))
		}, a, b, then, otherwise)
		return v
	}
	mask := compute(op, a, b, lanes)
	if otherwise == nil {
		return compute(and, mask, then, lanes)
	}
	v, _ := define(true, func(v *register) string { return "VBLENDVPS " + x86Vectors(lanes, mask, then, otherwise, v) }, mask, then, otherwise)
	return v
}
