package pencil

import "math/bits"

// set is a set of cells, or of rules. Unlike an array, a struct stays in registers.
type set struct{ a, b, c, d uint64 }

// setOf has the sets of one member.
var setOf = func() (sets [capacity]set) {
	for i := range 64 {
		sets[i].a, sets[64+i].b, sets[128+i].c, sets[192+i].d = 1<<i, 1<<i, 1<<i, 1<<i
	}
	return sets
}()

func (s set) or(t set) set      { return set{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d} }
func (s set) and(t set) set     { return set{s.a & t.a, s.b & t.b, s.c & t.c, s.d & t.d} }
func (s set) without(t set) set { return set{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d} }
func (s set) isEmpty() bool     { return s.a|s.b|s.c|s.d == 0 }
func (s set) meets(t set) bool  { return !s.and(t).isEmpty() }

func (s set) count() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// first returns the lowest member of a set that is not empty.
func (s set) first() uint8 {
	switch {
	case s.a != 0:
		return uint8(bits.TrailingZeros64(s.a))
	case s.b != 0:
		return uint8(64 + bits.TrailingZeros64(s.b))
	case s.c != 0:
		return uint8(128 + bits.TrailingZeros64(s.c))
	}
	return uint8(192 + bits.TrailingZeros64(s.d))
}
