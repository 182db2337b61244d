// Package cdcl searches any exact cover by conflict-driven clause learning, as SAT
// solvers do. That is what makes large boards and most other problems tractable.
//
// Variables and exact units are both groups, of which exactly one candidate must
// be placed. So naked and hidden singles are one rule.
package cdcl

import "math/bits"

// literal says of a candidate that it is placed (even) or excluded (odd).
type literal int32

func (c candidate) placed() literal    { return literal(2 * c) }
func (c candidate) excluded() literal  { return literal(2*c + 1) }
func (l literal) candidate() candidate { return candidate(l >> 1) }
func (l literal) not() literal         { return l ^ 1 }
func (l literal) excludes() bool       { return l&1 == 1 }

// reason says why a literal holds.
type reason struct {
	kind  reasonKind
	index int32
}

type reasonKind uint8

const (
	byChoice  reasonKind = iota // a given or a guess
	byPlaced                    // index is a placed candidate of the same group or clique
	byGroup                     // index is a group with no other member left
	bySupport                   // index is a support that has no member left
	byClause                    // index is a learned clause
)

// assignment is a partial solution that applies singles and can be undone.
type assignment struct {
	*Index
	supports
	live    []uint32 // for each group, the members not excluded
	holds   []bool   // for each literal
	reasons []reason // for each candidate
	levels  []int32  // for each candidate, the guesses in force when it was decided
	trail   []literal
	head    int   // the trail before this has had its consequences drawn
	marks   []int // the length of the trail before each guess
	// The last conflict: failure implies the literal failed, which is false.
	failed  literal
	failure reason
	work    int
	seats   []Seat // the memory of openSeats
}

func newAssignment(x *Index) assignment {
	n := x.candidates
	return assignment{Index: x, live: make([]uint32, x.groups.Len()), holds: make([]bool, 2*n),
		reasons: make([]reason, n), levels: make([]int32, n), trail: make([]literal, 0, n)}
}

// load starts with all candidates excluded but the open ones, and reports whether singles find no conflict.
func (v *assignment) load(open []int32) bool {
	v.trail, v.marks, v.head = v.trail[:0], v.marks[:0], 0
	v.work = loadWork * (v.candidates + len(v.places.Items))
	v.supports = supports{}
	copy(v.holds, v.allExcluded)
	clear(v.live)
	clear(v.levels)
	for _, c := range open {
		v.revive(candidate(c).excluded())
	}
	for helper := v.problem.Candidates(); helper < v.candidates; helper++ {
		v.revive(candidate(helper).excluded())
	}
	for group, live := range v.live {
		if live == 0 {
			return false
		}
		if live&(live-1) == 0 {
			v.imply(v.first(group, live).placed(), reason{})
		}
	}
	return v.applySingles()
}

// revive takes back a literal, which leaves its candidate open.
func (v *assignment) revive(l literal) {
	v.holds[l] = false
	for _, place := range v.places.At(int(l.candidate())) {
		v.live[place.group()] |= place.bit()
	}
}

// imply makes l hold, and reports whether it can.
func (v *assignment) imply(l literal, why reason) bool {
	if v.holds[l] {
		return true
	}
	if v.holds[l.not()] {
		v.failed, v.failure = l, why
		return false
	}
	c := l.candidate()
	v.holds[l], v.reasons[c], v.levels[c] = true, why, int32(len(v.marks))
	v.trail = append(v.trail, l)
	if l.excludes() {
		for _, place := range v.places.At(int(c)) {
			v.live[place.group()] &^= place.bit()
		}
	}
	return true
}

func (v *assignment) guess(l literal) {
	v.marks = append(v.marks, len(v.trail))
	v.imply(l, reason{})
}

// undo keeps only the first level guesses and what follows from them.
func (v *assignment) undo(level int) {
	if level >= len(v.marks) {
		return
	}
	v.forgetWeakened()
	mark := v.marks[level]
	for _, l := range v.trail[mark:] {
		v.revive(l)
	}
	v.trail, v.marks, v.head = v.trail[:mark], v.marks[:level], mark
}

// applySingles draws the consequences of the trail, and reports whether it met no conflict.
func (v *assignment) applySingles() bool {
	for ; v.head < len(v.trail); v.head++ {
		l := v.trail[v.head]
		c := l.candidate()
		places := v.places.At(int(c))
		v.work += literalWork + placeWork*len(places)
		for _, place := range places {
			group := place.group()
			live := v.live[group]
			switch {
			case !l.excludes():
				for live &^= place.bit(); live != 0; live &= live - 1 {
					if !v.imply(v.first(group, live).excluded(), reason{byPlaced, int32(c)}) {
						return false
					}
				}
			case live == 0:
				return v.imply(c.placed(), reason{byGroup, int32(group)})
			case live&(live-1) == 0:
				v.imply(v.first(group, live).placed(), reason{byGroup, int32(group)})
			case v.mostStruck != nil && bits.OnesCount32(live) <= int(v.mostStruck[group]):
				v.weaken(place)
			}
		}
		if !l.excludes() && !v.emptyCliques(c) {
			return false
		}
	}
	return true
}

// emptyCliques excludes the rest of a placed candidate's cliques, and reports whether it met no conflict.
func (v *assignment) emptyCliques(c candidate) bool {
	for _, clique := range v.cliquesOf.At(int(c)) {
		members := v.cliques.At(int(clique))
		v.work += cliqueWork * len(members)
		for _, other := range members {
			if !v.holds[other.excluded()] && other != c && !v.imply(other.excluded(), reason{byPlaced, int32(c)}) {
				return false
			}
		}
	}
	return true
}
