package simd

import "fmt"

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

// x86Operands names registers at the size that holds the lanes.
type x86Operands struct {
	lanes     int
	registers []*register
}

func x86Vectors(lanes int, registers ...*register) x86Operands { return x86Operands{lanes, registers} }

func (o x86Operands) String() string {
	return list(o.registers, ", ", func(r *register) string {
		if r.folded != nil {
			return r.folded.String()
		}
		return fmt.Sprintf("%c%s", "XYZ"[o.lanes/8], r)
	})
}

// x86Vector is [newInteger] for a vector of so many lanes.
func x86Vector(lanes int, format string, operands ...any) *register {
	v := newVector()
	return emit(format+", %s", append(operands, x86Vectors(lanes, v))...).define(v)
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

func (x86) load(from address, lanes int) *register {
	v := x86Vector(lanes, "%s %s", x86Move(lanes), from)
	if lanes >= 4 { // a memory operand is at least that long
		lastLine().loads = &from
	}
	return v
}

func (x86) store(v *register, to address, lanes int) {
	emit("%s %s, %s", x86Move(lanes), x86Vectors(lanes, v), to)
}

func (x86) broadcast(from address, lanes int) *register {
	return x86Vector(lanes, "VBROADCASTSS %s", from)
}

// gather loads and blends each lane by itself. The instruction for it takes twice as long
// on AMD's processors, and far longer on those of Intel's that have been patched.
func (m x86) gather(table *register, indices address) *register {
	lanes := m.lanes()
	index := func(lane int) *register { return m.loadInt32(indices.plus(lane * floatBytes)) }
	everywhere := func(lane int) *register { return x86Vector(lanes, "VBROADCASTSS (%s)(%s*4)", table, index(lane)) }
	if !m.wide {
		v := everywhere(0)
		for lane := 1; lane < lanes; lane++ {
			emit("VBLENDPS $%d, %s", 1<<lane, x86Vectors(lanes, everywhere(lane), v, v))
		}
		return v
	}
	var v *register
	for quarter := range 4 {
		four := everywhere(4 * quarter)
		for i := 1; i < 4; i++ {
			emit("VBROADCASTSS (%s)(%s*4), K%d, %s", table, index(4*quarter+i), 1+i, x86Vectors(lanes, four))
		}
		if quarter == 0 {
			v = four
		} else {
			emit("VMOVAPS %s, K%d, %s", x86Vectors(lanes, four), 4+quarter, x86Vectors(lanes, v))
		}
	}
	return v
}

// prepareGathers has K2 to K4 pick a lane of each quarter, and K5 to K7 a quarter.
func (m x86) prepareGathers() {
	if !m.wide {
		return
	}
	for i, mask := range []int{0x2222, 0x4444, 0x8888, 0x00f0, 0x0f00, 0xf000} {
		emit("KMOVW %s, K%d", m.integer(mask), 2+i)
	}
}

func (m x86) member(of *register, offset string) *register {
	return x86Vector(m.lanes(), "VBROADCASTSS (%s)(%s)", offset, of)
}

func (m x86) factor(from address, lanes int) *register { return m.broadcast(from, lanes) }

func (m x86) broadcastArgument(a argument) *register {
	return x86Vector(m.lanes(), "VBROADCASTSS %s", a)
}

func (x86) constant(bits uint32, lanes int) *register {
	if bits == 0 {
		v := newVector()
		return emit("VXORPS %s", x86Vectors(4, v, v, v)).define(v)
	}
	constants[bits] = true
	v := x86Vector(lanes, "VBROADCASTSS %s(SB)", constantName(bits))
	lastLine().isConstant = true
	return v
}

func (m x86) broadcastFirst(v *register) *register {
	return x86Vector(m.lanes(), "VBROADCASTSS %s", x86Vectors(4, v))
}

func (m x86) upperHalf(v *register, lanes int) *register {
	name := map[int]string{16: "VEXTRACTF32X8 $1,", 8: "VEXTRACTF128 $1,", 4: "VPERMILPS $0xee,", 2: "VMOVSHDUP"}[lanes]
	if m.wide && lanes == 8 {
		name = "VEXTRACTF32X4 $1," // which reaches all 32 registers
	}
	return x86Vector(lanes/2, "%s %s", name, x86Vectors(lanes, v))
}

func (x86) unary(op operation, a *register, lanes int) *register {
	return x86Vector(lanes, "%s %s", x86Names[op], x86Vectors(lanes, a))
}

func (x86) move(to, from *register, lanes int) *line {
	l := emit("VMOVAPS %s", x86Vectors(lanes, from, to))
	l.copies, l.arithmetic = from, true
	return l
}

// x86Compute writes an instruction of two sources. Go lists them backwards, and only b may be in memory.
func x86Compute(name string, commutes bool, to, a, b *register, lanes int) *line {
	l := emitText(func() string {
		if a.folded != nil {
			return fmt.Sprint(name, " ", x86Vectors(lanes, a, b, to))
		}
		return fmt.Sprint(name, " ", x86Vectors(lanes, b, a, to))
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
	switch {
	case m.wide && otherwise == nil:
		return x86Vector(lanes, "%s %s, K1\nVMOVAPS.Z %s, K1", x86Names[op], x86Vectors(lanes, b, a), x86Vectors(lanes, then))
	case m.wide:
		return x86Vector(lanes, "%s %s, K1\nVBLENDMPS %s, K1", x86Names[op], x86Vectors(lanes, b, a), x86Vectors(lanes, then, otherwise))
	case otherwise == nil:
		return compute(and, compute(op, a, b, lanes), then, lanes)
	}
	return x86Vector(lanes, "VBLENDVPS %s", x86Vectors(lanes, compute(op, a, b, lanes), then, otherwise))
}
