package simd

import (
	"fmt"
	"math/bits"
	"slices"
)

type armIntegers struct{}

// armName leaves out R18, which is the platform's, and R26 and above, which are Go's.
func armName(r *register) string {
	if r.number >= 18 {
		return fmt.Sprint("R", r.number+1)
	}
	return fmt.Sprint("R", r.number)
}

func (armIntegers) integerRegisters() int { return 25 }

func armAddress(a address) string {
	switch {
	case a.index != nil:
		return fmt.Sprintf("(%s)(%s)", armName(a.base), armName(a.index))
	case a.offset != 0:
		return fmt.Sprintf("%d(%s)", a.offset, armName(a.base))
	}
	return "(" + armName(a.base) + ")"
}

// reach gives an address a form that arm64 has: an offset or, if allowed, an index, but not both.
func (m armIntegers) reach(a address, mayIndex bool) address {
	if a.index == nil || mayIndex && a.offset == 0 {
		return a
	}
	for _, l := range slices.Backward(f.lines) {
		if l.adds == [2]*register{a.base, a.index} {
			return address{l.defines, nil, a.offset}
		}
		if l.label != "" || l.advances == a.base || l.advances == a.index {
			break
		}
	}
	sum := m.sum(a.base, a.index)
	f.lines[len(f.lines)-1].adds = [2]*register{a.base, a.index}
	return address{sum, nil, a.offset}
}

// armInteger defines a register by an instruction that ends with it.
func armInteger(start func() string, inputs ...*register) *register {
	r, _ := define(false, func(r *register) string { return start() + ", " + armName(r) }, inputs...)
	return r
}

func (armIntegers) integer(value int) *register {
	return armInteger(func() string { return fmt.Sprint("MOVD $", value) })
}

func (armIntegers) argument(a argument) *register {
	return armInteger(func() string { return "MOVD " + a.String() })
}

func (armIntegers) word(of *register, offset string) *register {
	return armInteger(func() string { return fmt.Sprintf("MOVD (%s)(%s)", offset, armName(of)) }, of)
}

func (armIntegers) setArgument(a argument, value *register) {
	emit(func() string { return fmt.Sprintf("MOVD %s, %s", armName(value), a) }, value)
}

func (m armIntegers) loadInt32(from address) *register {
	from = m.reach(from, true)
	return armInteger(func() string { return "MOVW " + armAddress(from) }, from.base, from.index)
}

func (armIntegers) sum(a, b *register) *register {
	return armInteger(func() string { return fmt.Sprintf("ADD %s, %s", armName(b), armName(a)) }, a, b)
}

func (armIntegers) offset(a *register, by int) *register {
	return armInteger(func() string { return fmt.Sprintf("ADD $%d, %s", by, armName(a)) }, a)
}

func (armIntegers) product(a, b *register) *register {
	return armInteger(func() string { return fmt.Sprintf("MUL %s, %s", armName(b), armName(a)) }, a, b)
}

func (m armIntegers) multiple(a *register, times int) *register {
	if times < 0 || bits.OnesCount(uint(times)) != 1 {
		return m.product(a, m.integer(times))
	}
	return armInteger(func() string { return fmt.Sprintf("LSL $%d, %s", bits.TrailingZeros(uint(times)), armName(a)) }, a)
}

func (armIntegers) quotient(a *register, by int) *register {
	return armInteger(func() string { return fmt.Sprintf("LSR $%d, %s", bits.TrailingZeros(uint(by)), armName(a)) }, a)
}

func (armIntegers) advance(a, by *register) {
	emit(func() string { return fmt.Sprintf("ADD %s, %s", armName(by), armName(a)) }, a, by).advances = a
}

func (armIntegers) advanceBy(a *register, by int) {
	emit(func() string { return fmt.Sprintf("ADD $%d, %s", by, armName(a)) }, a).advances = a
}

func (armIntegers) jumpIf(a *register, c condition, b *register, label string) {
	emit(func() string {
		switch {
		case b != nil:
			return fmt.Sprintf("CMP %s, %s\nB%s %s", armName(b), armName(a), c, label)
		case c == isUnequal:
			return fmt.Sprintf("CBNZ %s, %s", armName(a), label)
		}
		return fmt.Sprintf("CMP $0, %s\nB%s %s", armName(a), c, label)
	}, a, b).target = label
}

func (armIntegers) jump(label string) { emit(func() string { return "B " + label }).target = label }
func (armIntegers) finish()           { emit(func() string { return "RET" }) }
