package simd

import (
	"fmt"
	"math/bits"
	"slices"
)

type armIntegers struct{}

// integerName leaves out R18, which is the platform's, and R26 and above, which are Go's.
func (armIntegers) integerName(number int) string {
	if number >= 18 {
		number++
	}
	return fmt.Sprint("R", number)
}

func (armIntegers) addressText(a address) string {
	switch {
	case a.index != nil:
		return fmt.Sprintf("(%s)(%s)", a.base, a.index)
	case a.offset != 0:
		return fmt.Sprintf("%d(%s)", a.offset, a.base)
	}
	return fmt.Sprintf("(%s)", a.base)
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
	lastLine().adds = [2]*register{a.base, a.index}
	return address{sum, nil, a.offset}
}

func (armIntegers) integerRegisters() int                   { return 25 }
func (armIntegers) integer(value int) *register             { return newInteger("MOVD $%d", value) }
func (armIntegers) argument(a argument) *register           { return newInteger("MOVD %s", a) }
func (armIntegers) setArgument(a argument, value *register) { emit("MOVD %s, %s", value, a) }
func (m armIntegers) loadInt32(from address) *register {
	return newInteger("MOVW %s", m.reach(from, true))
}
func (armIntegers) word(of *register, offset string) *register {
	return newInteger("MOVD (%s)(%s)", offset, of)
}

func (armIntegers) sum(a, b *register) *register         { return newInteger("ADD %s, %s", b, a) }
func (armIntegers) offset(a *register, by int) *register { return newInteger("ADD $%d, %s", by, a) }
func (armIntegers) product(a, b *register) *register     { return newInteger("MUL %s, %s", b, a) }
func (armIntegers) advance(a, by *register)              { emit("ADD %s, %s", by, a).advances = a }
func (armIntegers) advanceBy(a *register, by int)        { emit("ADD $%d, %s", by, a).advances = a }

func (m armIntegers) multiple(a *register, times int) *register {
	if times < 0 || bits.OnesCount(uint(times)) != 1 {
		return m.product(a, m.integer(times))
	}
	return newInteger("LSL $%d, %s", bits.TrailingZeros(uint(times)), a)
}

func (armIntegers) quotient(a *register, by int) *register {
	return newInteger("LSR $%d, %s", bits.TrailingZeros(uint(by)), a)
}

func (armIntegers) jumpIf(a *register, c condition, b *register, label string) {
	switch {
	case b != nil:
		emit("CMP %s, %s\nB%s %s", b, a, c, label).target = label
	case c == isUnequal:
		emit("CBNZ %s, %s", a, label).target = label
	default:
		emit("CMP $0, %s\nB%s %s", a, c, label).target = label
	}
}

func (armIntegers) jump(label string) { emit("B %s", label).target = label }
func (armIntegers) finish()           { emit("RET") }
