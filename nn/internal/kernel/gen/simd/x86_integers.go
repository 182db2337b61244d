package simd

import (
	"fmt"
	"math/bits"
)

type x86Integers struct{}

// BP is the frame pointer, and dynamic linking takes R15.
var x86Registers = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}

func x86Name(r *register) string { return x86Registers[r.number] }

func x86Address(a address) string {
	text := "(" + x86Name(a.base) + ")"
	if a.index != nil {
		text += "(" + x86Name(a.index) + "*1)"
	}
	if a.offset != 0 {
		return fmt.Sprint(a.offset, text)
	}
	return text
}

// x86Integer defines a register by an instruction that ends with it.
func x86Integer(start func() string, inputs ...*register) *register {
	r, _ := define(false, func(r *register) string { return start() + ", " + x86Name(r) }, inputs...)
	return r
}

func x86At(name string, a address) *register {
	return x86Integer(func() string { return name + " " + x86Address(a) }, a.base, a.index)
}

func (x86Integers) integerRegisters() int                { return len(x86Registers) }
func (x86Integers) loadInt32(from address) *register     { return x86At("MOVLQSX", from) }
func (x86Integers) sum(a, b *register) *register         { return x86At("LEAQ", address{a, b, 0}) }
func (x86Integers) offset(a *register, by int) *register { return x86At("LEAQ", address{a, nil, by}) }

func (x86Integers) integer(value int) *register {
	return x86Integer(func() string { return fmt.Sprint("MOVQ $", value) })
}

func (x86Integers) argument(a argument) *register {
	return x86Integer(func() string { return "MOVQ " + a.String() })
}

func (x86Integers) word(of *register, offset string) *register {
	return x86Integer(func() string { return fmt.Sprintf("MOVQ (%s)(%s)", offset, x86Name(of)) }, of)
}

func (x86Integers) setArgument(a argument, value *register) {
	emit(func() string { return fmt.Sprintf("MOVQ %s, %s", x86Name(value), a) }, value)
}

func (x86Integers) product(a, b *register) *register {
	r, _ := define(false, func(r *register) string {
		switch r.number {
		case a.number:
			return fmt.Sprintf("IMULQ %s, %s", x86Name(b), x86Name(r))
		case b.number:
			return fmt.Sprintf("IMULQ %s, %s", x86Name(a), x86Name(r))
		}
		return fmt.Sprintf("MOVQ %s, %s\nIMULQ %s, %[2]s", x86Name(a), x86Name(r), x86Name(b))
	}, a, b)
	return r
}

func (x86Integers) multiple(a *register, times int) *register {
	return x86Integer(func() string {
		if times == 2 { // a scaled index alone needs a long encoding
			return fmt.Sprintf("LEAQ (%s)(%[1]s*1)", x86Name(a))
		}
		if times > 0 && times <= 8 && bits.OnesCount(uint(times)) == 1 {
			return fmt.Sprintf("LEAQ (%s*%d)", x86Name(a), times)
		}
		if times == 3 || times == 5 {
			return fmt.Sprintf("LEAQ (%s)(%[1]s*%d)", x86Name(a), times-1)
		}
		return fmt.Sprintf("IMUL3Q $%d, %s", times, x86Name(a))
	}, a)
}

func (x86Integers) quotient(a *register, by int) *register {
	r, _ := define(false, func(r *register) string {
		return fmt.Sprintf("MOVQ %s, %s\nSHRQ $%d, %[2]s", x86Name(a), x86Name(r), bits.TrailingZeros(uint(by)))
	}, a)
	return r
}

func (x86Integers) advance(a, by *register) {
	emit(func() string { return fmt.Sprintf("ADDQ %s, %s", x86Name(by), x86Name(a)) }, a, by)
}

func (x86Integers) advanceBy(a *register, by int) {
	emit(func() string { return fmt.Sprintf("ADDQ $%d, %s", by, x86Name(a)) }, a)
}

func (x86Integers) jumpIf(a *register, c condition, b *register, label string) {
	emit(func() string {
		if b == nil {
			return fmt.Sprintf("TESTQ %s, %[1]s\nJ%s %s", x86Name(a), c, label)
		}
		return fmt.Sprintf("CMPQ %s, %s\nJ%s %s", x86Name(a), x86Name(b), c, label)
	}, a, b).target = label
}

func (x86Integers) jump(label string) { emit(func() string { return "JMP " + label }).target = label }
func (x86Integers) finish()           { emit(func() string { return "VZEROUPPER\nRET" }) }
