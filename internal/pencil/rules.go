// Package pencil searches variants of up to 16x16 as a player does, with pencil
// marks: a mask of candidates for each cell, which units, sums and rules about pairs narrow in turn.
//
// It learns nothing, but it starts in microseconds on a graph that it has never
// seen, and it does arithmetic. That suits small boards, and killers.
package pencil

import (
	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	maxSize = 16
	// capacity is the most cells, and the most rules. Either is numbered by a byte.
	capacity = 256
)

// Suits reports whether a [Solver] takes g, and is likely to beat clause learning on it.
func Suits(g *graph.Graph) bool {
	if !g.HasOnlyUnitsAndCages() {
		return g.Size() <= 9 && g.HasOnlyPairs() && g.Units()+g.Cages()+g.Cells() <= capacity
	}
	return !g.IsClassic() && g.Units()+g.Cages() <= capacity && (g.Size() <= 9 || g.Size() <= maxSize && g.Cages() > 0)
}

// rule is a unit, a cage, a sum that follows from those, or the links of one cell.
type rule struct {
	cells []uint8
	total int
	// starts has a bit for each place in cells, but the first, where a run of
	// mutual peers begins. Units and cages are one run.
	starts uint16
	// Of several runs, only so many cells are added. The rest are subtracted, by counting a digit d as size+1-d.
	added  int
	linked bool
}

// rules are those of one graph. The cheapest to apply come first.
type rules struct {
	graph       *graph.Graph
	size, cells int
	units       int // how many of list are units
	list        []rule
	rulesOf     [capacity]set // for each cell
	listed      []uint8       // the memory of every rule's cells

	links [capacity][]link // for each cell

	// Only graphs with cages need these.
	digitSets *digitSets
	peers     [capacity]set
	areas     []set // the cells of each unit and cage
	derived   []equation
	widened   bool // whether derived has the sums of areas larger than a unit
	absurd    bool // whether the sums contradict each other
}

func (r *rules) load(g *graph.Graph) {
	r.graph, r.size, r.cells, r.units = g, g.Size(), g.Cells(), g.Units()
	r.list, r.listed, r.derived = r.list[:0], r.listed[:0], r.derived[:0]
	r.absurd, r.widened = false, false
	clear(r.rulesOf[:r.cells])
	for unit := range r.units {
		start := len(r.listed)
		for cell := range g.Unit(unit) {
			r.listed = append(r.listed, uint8(cell))
		}
		r.add(rule{cells: r.listed[start:]})
	}
	for cage := range g.Cages() {
		start := len(r.listed)
		for cell := range g.Cage(cage) {
			r.listed = append(r.listed, uint8(cell))
		}
		r.add(rule{cells: r.listed[start:], total: g.CageSum(cage)})
	}
	if g.Cages() > 0 {
		r.digitSets = digitSetsOf(r.size)
		r.findPeers()
	}
	r.addLinks()
	if g.Cages() > 0 {
		r.deriveFromUnits()
	}
}

func (r *rules) add(added rule) {
	for _, cell := range added.cells {
		r.rulesOf[cell] = r.rulesOf[cell].or(setOf[len(r.list)])
	}
	r.list = append(r.list, added)
}

func (r *rules) findPeers() {
	r.areas = r.areas[:0]
	clear(r.peers[:r.cells])
	for _, rule := range r.list {
		var area set
		for _, cell := range rule.cells {
			area = area.or(setOf[cell])
		}
		for _, cell := range rule.cells {
			r.peers[cell] = r.peers[cell].or(area.without(setOf[cell]))
		}
		r.areas = append(r.areas, area)
	}
}

// IsKiller reports whether most cells of g are in cages.
func IsKiller(g *graph.Graph) bool {
	caged := 0
	for cell := range g.Cells() {
		if g.CageOf(cell) >= 0 {
			caged++
		}
	}
	return 2*caged > g.Cells()
}
