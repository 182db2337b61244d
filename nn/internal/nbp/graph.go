package nbp

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/forced"
	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// kind is a kind of unit. A variable is an exact unit like any other.
type kind int

const (
	exact kind = iota
	atMostOne
	// An overlap is two or more candidates that two exact units share, such as a digit's places in both
	// a row and a box. Belief propagation counts those twice, and the overlap's message takes that back.
	overlap
	kinds
)

// mostOverlapping is the most exact units that a candidate may be in and still get overlaps, which grow with the square.
const mostOverlapping = 6

// Graph is what forced moves leave of a problem. It never changes, so attempts may share it.
type Graph struct {
	problem *cover.Problem
	marks   []forced.Mark
	refuted bool
	// open has the problem's index of each candidate that is left.
	open []int32
	layout
}

// Compile takes a problem's forced moves, and lays out the candidates and units that are left.
func Compile(problem *cover.Problem) *Graph {
	g := &Graph{problem: problem}
	g.marks, g.refuted = forced.Apply(problem)
	var units [kinds]lists.Of[int32]
	if !g.refuted {
		units[exact], units[atMostOne] = g.openUnits()
		units[overlap] = overlaps(units[exact], len(g.open))
	}
	g.layout = newLayout(units, len(g.open))
	return g
}

// Candidates is how many are left. It is 0 if forced moves solve the problem, or refute it.
func (g *Graph) Candidates() int { return len(g.open) }

// Joins is the sum of the sizes of the units that are left, with variables and overlaps.
func (g *Graph) Joins() int { return g.joins }

// Refuted reports whether forced moves have shown that there is no solution.
func (g *Graph) Refuted() bool { return g.refuted }

// openUnits numbers the open candidates, and lists the units that have two or more of them.
func (g *Graph) openUnits() (exactUnits, atMostOneUnits lists.Of[int32]) {
	p := g.problem
	numberOf := make([]int32, p.Candidates())
	for v := range cover.Variable(p.Variables()) {
		for index, to := p.Range(v); index < to; index++ {
			if g.marks[index] == forced.Open {
				numberOf[index] = int32(len(g.open))
				g.open, exactUnits.Items = append(g.open, int32(index)), append(exactUnits.Items, numberOf[index])
			}
		}
		end(&exactUnits)
	}
	seen := map[uint64]int{}
	for unit := range p.Units() {
		units := &exactUnits
		if unit >= p.ExactUnits() {
			units = &atMostOneUnits
		}
		for _, index := range p.Members(unit) {
			if g.marks[index] == forced.Open {
				units.Items = append(units.Items, numberOf[index])
			}
		}
		if units == &exactUnits {
			end(units)
		} else {
			endIfNew(units, seen)
		}
	}
	return exactUnits, atMostOneUnits
}

// overlaps lists each set of candidates that two of the units share, once.
func overlaps(units lists.Of[int32], candidates int) (shared lists.Of[int32]) {
	unitsOf, seen := units.Transposed(candidates), make(map[uint64]int, units.Len())
	shared.Items = make([]int32, 0, len(units.Items))
	// While one unit is in turn, its candidates in a later unit are a chain of links that ends at last[later].
	type link struct{ candidate, before int32 }
	var links []link
	var met []int32
	last := make([]int32, units.Len())
	for unit := range units.Len() {
		links, met = append(links[:0], link{}), met[:0]
		for _, candidate := range units.At(unit) {
			others := unitsOf.At(int(candidate))
			if len(others) > mostOverlapping {
				continue
			}
			for _, later := range others[slices.Index(others, int32(unit))+1:] {
				if last[later] == 0 {
					met = append(met, later)
				}
				links = append(links, link{candidate, last[later]})
				last[later] = int32(len(links) - 1)
			}
		}
		for _, later := range met {
			for at := last[later]; at != 0; at = links[at].before {
				shared.Items = append(shared.Items, links[at].candidate)
			}
			endIfNew(&shared, seen)
			last[later] = 0
		}
	}
	return shared
}

// end makes a list of the items since the last one, or drops them if they are fewer than two. It returns what it keeps.
func end(l *lists.Of[int32]) []int32 {
	l.Add()
	if items := l.At(l.Len() - 1); len(items) > 1 {
		return items
	}
	l.Drop()
	return nil
}

// endIfNew also drops them if they equal an earlier list. Seen finds those by their hash.
func endIfNew(l *lists.Of[int32], seen map[uint64]int) {
	items := end(l)
	if items == nil {
		return
	}
	var hash uint64
	for _, item := range items {
		hash = (hash + uint64(item) + 1) * 0x9e3779b97f4a7c15
	}
	if earlier, ok := seen[hash]; ok && slices.Equal(l.At(earlier), items) {
		l.Drop()
	} else {
		seen[hash] = l.Len() - 1
	}
}
