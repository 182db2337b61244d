package pencil

import "math/bits"

// marks is a board of candidates, in which bit 0 is the digit 1. Each of its
// methods that returns a bool reports whether it met no dead end.
type marks struct {
	rules
	candidates [capacity]uint16
	stale      set // the rules with a cell that has changed since they were applied
	work       int
}

func isSingle(digits uint16) bool { return digits&(digits-1) == 0 }

// only returns the mask of one digit, which is empty if there is no such digit.
func only(digit int) uint16 { return 1 << uint(digit-1) }

// mirror turns each digit d into total-d.
func mirror(digits uint16, total int) uint16 {
	return uint16(uint64(bits.Reverse16(digits)) << uint(total) >> (maxSize + 1))
}

// narrow leaves a cell only those of its candidates that are among digits.
func (m *marks) narrow(cell uint8, digits uint16) bool {
	if m.candidates[cell]&^digits != 0 {
		m.candidates[cell] &= digits
		m.stale = m.stale.or(m.rulesOf[cell])
	}
	return m.candidates[cell] != 0
}

// settle applies the stale rules until there are none.
func (m *marks) settle() bool {
	// The rules take turns, so that each has several changes to work on.
	for turns := m.stale; !turns.isEmpty(); {
		index := int(turns.first())
		turns, m.stale = turns.without(setOf[index]), m.stale.without(setOf[index])
		m.work += ruleWork
		var ok bool
		r := &m.list[index]
		switch {
		case index < m.units:
			ok = m.applyUnit(r.cells)
		case r.linked:
			ok = m.applyLinks(r.cells[0])
		case r.starts == 0:
			ok = m.applyCage(r)
		default:
			ok = m.applySum(r)
		}
		if !ok {
			return false
		}
		if turns.isEmpty() {
			turns = m.stale
		}
	}
	return true
}

// applyUnit applies naked and hidden singles.
func (m *marks) applyUnit(cells []uint8) bool {
	var once, twice, placed, clashes uint32
	for _, cell := range cells {
		digits := uint32(m.candidates[cell])
		single := digits & uint32(int32(digits&(digits-1)-1)>>31) // without a branch, which would be a coin toss
		twice, clashes = twice|once&digits, clashes|placed&single
		once, placed = once|digits, placed|single
	}
	if clashes != 0 || once != 1<<len(cells)-1 {
		return false
	}
	hidden, taken := uint16(once&^twice&^placed), uint16(placed&twice)
	if hidden|taken == 0 {
		return true
	}
	for _, cell := range cells {
		digits := m.candidates[cell]
		if digits&(hidden|taken) == 0 || isSingle(digits) {
			continue
		}
		digits &^= taken
		if digits&hidden != 0 {
			digits &= hidden
			if !isSingle(digits) {
				return false
			}
		}
		if !m.narrow(cell, digits) {
			return false
		}
	}
	return true
}
