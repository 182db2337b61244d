package cdcl

import (
	"math/bits"

	"github.com/sudokugnn/sudokugnn/graph"
)

// square is an assignment of a board's problem.
type square struct {
	*assignment
	graph *graph.Graph
}

// pigeonholed reports whether counting proves that the board has no solution,
// as when ten cells of a row have nine digits between them. Clauses would need
// exponentially many conflicts to learn that. It leaves the board as it was.
//
// Each unit pairs its cells with the digits, and each digit pairs the rows with
// the columns, and either with the boxes. A candidate that is in no complete
// pairing is excluded, which may in turn leave another pairing incomplete.
func (v square) pigeonholed() bool {
	defer v.undo(len(v.marks))
	v.marks = append(v.marks, len(v.trail))
	for before := -1; before < len(v.trail); {
		before = len(v.trail)
		if !v.pairUnits() || !v.pairDigits() || !v.cagesFit() {
			return true
		}
	}
	return false
}

func (v square) pairUnits() bool {
	var groups []int
	for unit := range v.graph.Units() {
		groups = groups[:0]
		for cell := range v.graph.Unit(unit) {
			groups = append(groups, cell)
		}
		if !v.pair(groups, func(c candidate) int { return int(c) % v.graph.Size() }) {
			return false
		}
	}
	return true
}

func (v square) pairDigits() bool {
	groups := make([]int, v.graph.Size())
	for _, kinds := range [][2]int{{0, 1}, {0, 2}, {1, 2}} { // rows, columns, regions
		for d := 0; d < v.graph.Size() && (kinds[1] < 2 || v.graph.RegionOf(0) >= 0); d++ {
			for i := range groups {
				groups[i] = v.variableGroups + (kinds[0]*v.graph.Size()+i)*v.graph.Size() + d
			}
			if !v.pair(groups, func(c candidate) int {
				cell := int(c) / v.graph.Size()
				return [3]int{cell / v.graph.Size(), cell % v.graph.Size(), v.graph.RegionOf(cell)}[kinds[1]]
			}) {
				return false
			}
		}
	}
	return true
}

func (v square) cagesFit() bool {
	for cage := range v.graph.Cages() {
		var m matching
		pigeon := 0
		for cell := range v.graph.Cage(cage) {
			if m.wants[pigeon] = v.live[cell]; !m.add(pigeon) {
				return false
			}
			pigeon++
		}
	}
	return true
}

// pair gives each of groups a hole of its own, by one of its live members. It
// excludes the members that no such pairing uses, and reports whether it met no conflict.
func (v square) pair(groups []int, holeOf func(candidate) int) bool {
	var m matching
	for pigeon, group := range groups {
		for live := v.live[group]; live != 0; live &= live - 1 {
			m.wants[pigeon] |= 1 << holeOf(v.first(group, live))
		}
		if !m.add(pigeon) {
			return false
		}
	}
	// A pigeon can move to another hole if a chain of moves from there ends in its own.
	var leadsTo [graph.MaxSize]uint32
	for hole := range groups {
		leadsTo[hole] = m.wants[m.holder[hole]]
	}
	for via := range groups {
		for hole := range groups {
			if leadsTo[hole]>>via&1 != 0 {
				leadsTo[hole] |= leadsTo[via]
			}
		}
	}
	for own := range groups {
		group := groups[m.holder[own]]
		for live := v.live[group]; live != 0; live &= live - 1 {
			if c := v.first(group, live); leadsTo[holeOf(c)]>>own&1 == 0 && !v.imply(c.excluded(), reason{}) {
				return false
			}
		}
	}
	return v.applySingles()
}

// matching puts pigeons in different holes.
type matching struct {
	wants       [graph.MaxSize]uint32 // for each pigeon, the holes that it fits
	holder      [graph.MaxSize]int    // for each held hole, its pigeon
	held, tried uint32
}

// add finds a hole for a pigeon, if need be by moving others, and reports whether it can.
func (m *matching) add(pigeon int) bool {
	m.tried = 0
	return m.move(pigeon)
}

func (m *matching) move(pigeon int) bool {
	for m.wants[pigeon]&^m.tried != 0 {
		hole := bits.TrailingZeros32(m.wants[pigeon] &^ m.tried)
		if m.tried |= 1 << hole; m.held>>hole&1 == 0 || m.move(m.holder[hole]) {
			m.holder[hole], m.held = pigeon, m.held|1<<hole
			return true
		}
	}
	return false
}
