// Package cdcl searches boards of any size and variant.
//
// It sees a board as groups of candidates, of which exactly one must be placed:
// the variables and units of package cover. Naked and hidden singles are then
// one rule, for cages too. [Solver] learns a clause from each dead end, as SAT
// solvers do, which is what makes 16x16 and 25x25 boards tractable.
package cdcl

import (
	"math/bits"

	"github.com/sudokugnn/sudokugnn/graph"
)

// literal says of a candidate that it is placed (even) or excluded (odd).
type literal int32

func (c candidate) placed() literal    { return literal(2 * c) }
func (c candidate) excluded() literal  { return literal(2*c + 1) }
func (l literal) candidate() candidate { return candidate(l >> 1) }
func (l literal) not() literal         { return l ^ 1 }
func (l literal) excludes() bool       { return l&1 == 1 }

// cause says why a literal holds.
type cause struct {
	kind  causeKind
	index int32
}

type causeKind uint8

const (
	byChoice causeKind = iota // a given or a guess
	byRival                   // index is a placed candidate of the same group
	byGroup                   // index is a group with no other member left
	byClause                  // index is a learned clause
)

// board is a partial solution that applies singles and can be undone.
type board struct {
	*seating
	live   []uint32 // for each group, the members not excluded
	taken  []uint32 // for each unit, the digits of its givens
	holds  []bool   // for each literal
	causes []cause  // for each candidate
	levels []int32  // for each candidate, the guesses in force when it was decided
	trail  []literal
	head   int   // the trail before this has had its consequences drawn
	marks  []int // the length of the trail before each guess
	// The last dead end: failure implies the literal failed, which is false.
	failed  literal
	failure cause
}

func newBoard(g *graph.Graph) board {
	s := seatingOf(g)
	n := s.candidates
	return board{seating: s, live: make([]uint32, s.groups()), taken: make([]uint32, g.Units()), holds: make([]bool, 2*n),
		causes: make([]cause, n), levels: make([]int32, n), trail: make([]literal, 0, n)}
}

// load starts from a puzzle, and reports whether singles find no dead end in it.
// What the givens exclude is most of the board, so that bypasses the trail.
func (v *board) load(puzzle []uint8) bool {
	v.trail, v.marks, v.head = v.trail[:0], v.marks[:0], 0
	copy(v.holds, v.allExcluded)
	clear(v.live)
	clear(v.levels)
	clear(v.taken)
	for cell, digit := range puzzle {
		if digit == 0 {
			continue
		}
		bit := uint32(1) << (digit - 1)
		if v.free(cell)&bit == 0 {
			return false
		}
		for unit := range v.graph.AllUnitsOf(cell) {
			v.taken[unit] |= bit
		}
		v.revive(v.candidate(cell, digit).excluded())
	}
	for cell, digit := range puzzle {
		if digit == 0 {
			for free := v.free(cell); free != 0; free &= free - 1 {
				v.revive(v.first(cell, free).excluded())
			}
		} else if v.graph.CageOf(cell) < 0 { // a given in a cage has more to exclude, as the single that it is
			v.holds[v.candidate(cell, digit).placed()] = true
		}
	}
	for c := v.cells * v.size; c < v.candidates; c++ {
		v.revive(candidate(c).excluded())
	}
	for group, live := range v.live {
		if live == 0 {
			return false
		}
		if live&(live-1) == 0 {
			v.imply(v.first(group, live).placed(), cause{})
		}
	}
	return v.applySingles()
}

// free returns the digits that suit a cell's cage, and are not yet taken in its units.
func (v *board) free(cell int) uint32 {
	digits := uint32(1)<<v.size - 1
	if cage := v.graph.CageOf(cell); cage >= 0 {
		digits = v.cover.CageDigits[cage]
	}
	for unit := range v.graph.AllUnitsOf(cell) {
		digits &^= v.taken[unit]
	}
	return digits
}

// revive takes back a literal, which leaves its candidate open.
func (v *board) revive(l literal) {
	v.holds[l] = false
	for _, seat := range v.seatsOf(l.candidate()) {
		v.live[seat.group()] |= seat.bit()
	}
}

// imply makes l hold, and reports whether it can.
func (v *board) imply(l literal, why cause) bool {
	if v.holds[l] {
		return true
	}
	if v.holds[l.not()] {
		v.failed, v.failure = l, why
		return false
	}
	c := l.candidate()
	v.holds[l], v.causes[c], v.levels[c] = true, why, int32(len(v.marks))
	v.trail = append(v.trail, l)
	if l.excludes() {
		for _, seat := range v.seatsOf(c) {
			v.live[seat.group()] &^= seat.bit()
		}
	}
	return true
}

func (v *board) guess(l literal) {
	v.marks = append(v.marks, len(v.trail))
	v.imply(l, cause{})
}

// undo keeps only the first level guesses and what follows from them.
func (v *board) undo(level int) {
	if level >= len(v.marks) {
		return
	}
	mark := v.marks[level]
	for _, l := range v.trail[mark:] {
		v.revive(l)
	}
	v.trail, v.marks, v.head = v.trail[:mark], v.marks[:level], mark
}

// applySingles draws the consequences of the trail, and reports whether it met no dead end.
func (v *board) applySingles() bool {
	for ; v.head < len(v.trail); v.head++ {
		l := v.trail[v.head]
		c := l.candidate()
		for _, seat := range v.seatsOf(c) {
			group := seat.group()
			live := v.live[group]
			switch {
			case !l.excludes():
				for live &^= seat.bit(); live != 0; live &= live - 1 {
					if !v.imply(v.first(group, live).excluded(), cause{byRival, int32(c)}) {
						return false
					}
				}
			case live == 0:
				return v.imply(c.placed(), cause{byGroup, int32(group)})
			case live&(live-1) == 0:
				v.imply(v.first(group, live).placed(), cause{byGroup, int32(group)})
			}
		}
	}
	return true
}

// firstWithFewest returns the first of the open cells that have the fewest candidates, or -1.
func (v *board) firstWithFewest() int {
	best, fewest := -1, v.size+1
	for cell, live := range v.live[:v.cells] {
		if n := bits.OnesCount32(live); n == 2 {
			return cell
		} else if n > 2 && n < fewest {
			best, fewest = cell, n
		}
	}
	return best
}
