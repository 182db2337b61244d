package simd

import (
	"fmt"
	"math/bits"
)

type x86Integers struct{}

// BP is the frame pointer, and dynamic linking takes R15.
var x86Registers = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}

func (x86Integers) integerRegisters() int         { return len(x86Registers) }
func (x86Integers) integerName(number int) string { return x86Registers[number] }

func (x86Integers) addressText(a address) string {
	text := fmt.Sprintf("(%s)", a.base)
	if a.index != nil {
		text += fmt.Sprintf("(%s*1)", a.index)
	}
	if a.offset != 0 {
		return fmt.Sprint(a.offset, text)
	}
	return text
}

func (x86Integers) integer(value int) *register             { return newInteger("MOVQ $%d", value) }
func (x86Integers) argument(a argument) *register           { return newInteger("MOVQ %s", a) }
func (x86Integers) setArgument(a argument, value *register) { emit("MOVQ %s, %s", value, a) }
func (x86Integers) loadInt32(from address) *register        { return newInteger("MOVLQSX %s", from) }
func (x86Integers) word(of *register, offset string) *register {
	return newInteger("MOVQ (%s)(%s)", offset, of)
}

func (x86Integers) sum(a, b *register) *register { return newInteger("LEAQ %s", address{a, b, 0}) }
func (x86Integers) offset(a *register, by int) *register {
	return newInteger("LEAQ %s", address{a, nil, by})
}
func (x86Integers) advance(a, by *register)       { emit("ADDQ %s, %s", by, a) }
func (x86Integers) advanceBy(a *register, by int) { emit("ADDQ $%d, %s", by, a) }

func (x86Integers) product(a, b *register) *register {
	r := new(register)
	return emitText(func() string {
		switch r.number {
		case a.number:
			return fmt.Sprintf("IMULQ %s, %s", b, r)
		case b.number:
			return fmt.Sprintf("IMULQ %s, %s", a, r)
		}
		return fmt.Sprintf("MOVQ %s, %s\nIMULQ %s, %[2]s", a, r, b)
	}, a, b, r).define(r)
}

func (x86Integers) multiple(a *register, times int) *register {
	switch times {
	case 1, 4, 8: // without 2, since a scaled index alone needs a long encoding
		return newInteger("LEAQ (%s*%d)", a, times)
	case 2, 3, 5:
		return newInteger("LEAQ (%s)(%[1]s*%d)", a, times-1)
	}
	return newInteger("IMUL3Q $%d, %s", times, a)
}

func (x86Integers) quotient(a *register, by int) *register {
	r := new(register)
	return emit("MOVQ %s, %s\nSHRQ $%d, %[2]s", a, r, bits.TrailingZeros(uint(by))).define(r)
}

func (x86Integers) jumpIf(a *register, c condition, b *register, label string) {
	if b == nil {
		emit("TESTQ %s, %[1]s\nJ%s %s", a, c, label).target = label
	} else {
		emit("CMPQ %s, %s\nJ%s %s", a, b, c, label).target = label
	}
}

func (x86Integers) jump(label string) { emit("JMP %s", label).target = label }
func (x86Integers) finish()           { emit("VZEROUPPER\nRET") }
