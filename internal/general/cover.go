// Package general searches boards of any shape.
//
// It sees a board as groups of candidates, of which exactly one must be placed:
// the digits of a cell, and the cells for a digit in a unit. Naked and hidden
// singles are then one rule. [Solver] learns a clause from each dead end, as SAT
// solvers do, which is what makes 16x16 and 25x25 boards tractable.
package general

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
)

// candidate numbers a cell and a digit: cell*size + digit - 1.
type candidate int32

// literal says of a candidate that it is placed (even) or excluded (odd).
type literal int32

func (c candidate) placed() literal    { return literal(2 * c) }
func (c candidate) excluded() literal  { return literal(2*c + 1) }
func (l literal) candidate() candidate { return candidate(l >> 1) }
func (l literal) not() literal         { return l ^ 1 }
func (l literal) excludes() bool       { return l&1 == 1 }

// seat is a candidate's bit in one of its groups.
type seat struct{ group, index uint16 }

// layout lists the groups of one graph. The first are the cells, in order.
type layout struct {
	graph       *graph.Graph
	size, cells int
	members     []candidate // size for each group
	seats       [][4]seat
	allExcluded []bool // for each literal, whether it excludes
}

var layouts sync.Map // of *graph.Graph to *layout

func layoutOf(g *graph.Graph) *layout {
	if known, ok := layouts.Load(g); ok {
		return known.(*layout)
	}
	size, cells := g.Size(), g.Cells()
	l := &layout{graph: g, size: size, cells: cells, members: make([]candidate, 4*cells*size),
		seats: make([][4]seat, cells*size), allExcluded: slices.Repeat([]bool{false, true}, cells*size)}
	filled := make([]int, 4*cells)
	for c := range l.seats {
		cell, d := c/size, c%size
		units := g.UnitsOf(cell)
		for i, group := range [4]int{cell, cells + units[0]*size + d, cells + units[1]*size + d, cells + units[2]*size + d} {
			l.seats[c][i] = seat{uint16(group), uint16(filled[group])}
			l.members[group*size+filled[group]] = candidate(c)
			filled[group]++
		}
	}
	layouts.Store(g, l)
	return l
}

func (l *layout) candidate(cell int, digit uint8) candidate {
	return candidate(cell*l.size + int(digit) - 1)
}

// first returns the member of a group at the lowest bit of mask.
func (l *layout) first(group int, mask uint32) candidate {
	return l.members[group*l.size+bits.TrailingZeros32(mask)]
}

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

// cover is a partial solution that applies singles and can be undone.
type cover struct {
	*layout
	live   []uint32 // for each group, the members not excluded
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

func newCover(g *graph.Graph) cover {
	l := layoutOf(g)
	n := len(l.seats)
	return cover{layout: l, live: make([]uint32, 4*l.cells), holds: make([]bool, 2*n),
		causes: make([]cause, n), levels: make([]int32, n), trail: make([]literal, 0, n)}
}

// load starts from a puzzle, and reports whether singles find no dead end in it.
// What the givens exclude is most of the board, so that bypasses the trail.
func (v *cover) load(puzzle []uint8) bool {
	v.trail, v.marks, v.head = v.trail[:0], v.marks[:0], 0
	copy(v.holds, v.allExcluded)
	clear(v.live)
	clear(v.levels)
	var taken [3 * graph.MaxSize]uint32
	for cell, digit := range puzzle {
		if digit == 0 {
			continue
		}
		for _, unit := range v.graph.UnitsOf(cell) {
			if taken[unit]>>(digit-1)&1 != 0 {
				return false
			}
			taken[unit] |= 1 << (digit - 1)
		}
		v.revive(v.candidate(cell, digit).excluded())
		v.holds[v.candidate(cell, digit).placed()] = true
	}
	for cell, digit := range puzzle {
		if units := v.graph.UnitsOf(cell); digit == 0 {
			for free := (1<<v.size - 1) &^ (taken[units[0]] | taken[units[1]] | taken[units[2]]); free != 0; free &= free - 1 {
				v.revive(v.first(cell, free).excluded())
			}
		}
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

// revive takes back a literal, which leaves its candidate open.
func (v *cover) revive(l literal) {
	v.holds[l] = false
	for _, seat := range &v.seats[l.candidate()] {
		v.live[seat.group] |= 1 << (seat.index & 31)
	}
}

// imply makes l hold, and reports whether it can.
func (v *cover) imply(l literal, why cause) bool {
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
		for _, seat := range &v.seats[c] {
			v.live[seat.group] &^= 1 << (seat.index & 31)
		}
	}
	return true
}

func (v *cover) guess(l literal) {
	v.marks = append(v.marks, len(v.trail))
	v.imply(l, cause{})
}

// undo keeps only the first level guesses and what follows from them.
func (v *cover) undo(level int) {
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
func (v *cover) applySingles() bool {
	for ; v.head < len(v.trail); v.head++ {
		l := v.trail[v.head]
		c := l.candidate()
		for _, seat := range &v.seats[c] {
			group := int(seat.group)
			live := v.live[group]
			switch {
			case !l.excludes():
				for live &^= 1 << (seat.index & 31); live != 0; live &= live - 1 {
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
func (v *cover) firstWithFewest() int {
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
