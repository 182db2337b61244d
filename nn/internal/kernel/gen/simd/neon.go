package simd

import (
	"fmt"
	"strings"
)

// neon is Advanced SIMD on arm64. It always computes on all four lanes.
type neon struct{ armIntegers }

func (neon) tier() string         { return "NEON" }
func (neon) lanes() int           { return 4 }
func (neon) vectorRegisters() int { return 32 }

// encoding is an instruction that Go's assembler lacks. In its mnemonic, D, N
// and M stand for the registers in bits 0, 5 and 16 of the word.
type encoding struct {
	word     uint32
	mnemonic string
}

var (
	neonEncodings = map[operation]encoding{
		add:              {0x4e20d400, "fadd vD.4s, vN.4s, vM.4s"},
		subtract:         {0x4ea0d400, "fsub vD.4s, vN.4s, vM.4s"},
		multiply:         {0x6e20dc00, "fmul vD.4s, vN.4s, vM.4s"},
		divide:           {0x6e20fc00, "fdiv vD.4s, vN.4s, vM.4s"},
		and:              {0x4e201c00, "and vD.16b, vN.16b, vM.16b"},
		or:               {0x4ea01c00, "orr vD.16b, vN.16b, vM.16b"},
		subtractIntegers: {0x6ea08400, "sub vD.4s, vN.4s, vM.4s"},
		squareRoot:       {0x6ea1f800, "fsqrt vD.4s, vN.4s"},
		toExponent:       {0x4f375400, "shl vD.4s, vN.4s, #23"},
		fromExponent:     {0x4f290400, "sshr vD.4s, vN.4s, #23"},
		raiseTag:         {0x4f345400, "shl vD.4s, vN.4s, #20"},
		toFloat:          {0x4e21d800, "scvtf vD.4s, vN.4s"},
		greater:          {0x6ea0e400, "fcmgt vD.4s, vN.4s, vM.4s"},
		equal:            {0x4e20e400, "fcmeq vD.4s, vN.4s, vM.4s"},
	}
	neonAddProduct = encoding{0x4e20cc00, "fmla vD.4s, vN.4s, vM.4s"}
	neonAddScaled  = encoding{0x4f801000, "fmla vD.4s, vN.4s, vM.s[0]"}
	neonSelect     = encoding{0x6e601c00, "bsl vD.16b, vN.16b, vM.16b"}
)

func (e encoding) emit(registers ...*register) *line {
	l := emitText(func() string {
		for i, r := range registers {
			e.word |= uint32(r.number) << []int{0, 5, 16}[i]
			e.mnemonic = strings.Replace(e.mnemonic, "DNM"[i:i+1], r.String(), 1)
		}
		return fmt.Sprintf("WORD $0x%08x // %s", e.word, e.mnemonic)
	}, registers...)
	l.arithmetic = true
	return l
}

// neonVector computes a register by an instruction that has it for its last operand.
func neonVector(format string, operands ...any) *register {
	v := newVector()
	return emit(format, append(operands, v)...).define(v)
}

var neonMoves = map[int]string{1: "FMOVS", 2: "FMOVD", 4: "FMOVQ"}

func (m neon) load(from address, lanes int) *register {
	return neonVector("%s %s, F%s", neonMoves[lanes], m.reach(from, lanes == 1))
}

func (m neon) store(v *register, to address, lanes int) {
	emit("%s F%s, %s", neonMoves[lanes], v, m.reach(to, lanes == 1))
}

func (m neon) broadcast(from address, _ int) *register { return m.broadcastFirst(m.load(from, 1)) }

func (neon) prepareGathers() {}

func (m neon) gather(table *register, indices address) *register {
	at := func(lane int) address {
		return address{table, m.multiple(m.loadInt32(indices.plus(lane*floatBytes)), floatBytes), 0}
	}
	v := m.load(at(0), 1)
	for lane := 1; lane < m.lanes(); lane++ {
		emit("VMOV V%s.S[0], V%s.S[%d]", m.load(at(lane), 1), v, lane)
	}
	return v
}

func (m neon) member(of *register, offset string) *register {
	return m.broadcastFirst(neonVector("FMOVS (%s)(%s), F%s", offset, of))
}

// factor needs no broadcast, which would take a turn in a vector unit.
func (m neon) factor(from address, _ int) *register { return m.load(from, 1) }

func (m neon) broadcastArgument(a argument) *register {
	return m.broadcastFirst(neonVector("FMOVS %s, F%s", a))
}

func (neon) broadcastFirst(v *register) *register {
	return neonVector("VDUP V%s.S[0], V%s.S4", v)
}

func (m neon) constant(bits uint32, _ int) *register {
	if bits == 0 {
		return neonVector("VMOVI $0, V%s.B16")
	}
	constants[bits] = true
	return m.load(address{base: newInteger("MOVD $%s(SB)", constantName(bits))}, 4)
}

func (neon) upperHalf(v *register, lanes int) *register {
	if lanes == 4 {
		return neonVector("VDUP V%s.D[1], V%s.D2", v)
	}
	return neonVector("VDUP V%s.S[1], V%s.S4", v)
}

func (neon) move(to, from *register, _ int) *line {
	l := emit("VMOV V%s.B16, V%s.B16", from, to)
	l.copies, l.arithmetic = from, true
	return l
}

func (neon) unary(op operation, a *register, _ int) *register {
	v := newVector()
	return neonEncodings[op].emit(v, a).define(v)
}

// binary does without fmax and fmin, which treat NaN and -0 otherwise than x86 does.
func (m neon) binary(op operation, to, a, b *register, lanes int) *line {
	switch op {
	case maximum:
		return m.move(to, m.choose(greater, a, b, a, b, lanes), lanes)
	case minimum:
		return m.move(to, m.choose(greater, b, a, a, b, lanes), lanes)
	}
	return neonEncodings[op].emit(to, a, b)
}

func (neon) addProduct(sum, a, b *register, _ int)     { neonAddProduct.emit(sum, a, b) }
func (neon) addScaled(sum, v, factor *register, _ int) { neonAddScaled.emit(sum, v, factor) }

func (neon) choose(op operation, a, b, then, otherwise *register, lanes int) *register {
	mask := compute(op, a, b, lanes)
	if otherwise == nil {
		return compute(and, mask, then, lanes)
	}
	neonSelect.emit(mask, then, otherwise)
	return mask
}
