package nbp

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/forced"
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
	var units [kinds]lists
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
func (g *Graph) openUnits() (exactUnits, atMostOneUnits lists) {
	p := g.problem
	numberOf := make([]int32, p.Candidates())
	for v := range cover.Variable(p.Variables()) {
		for index, to := p.Range(v); index < to; index++ {
			if g.marks[index] == forced.Open {
				numberOf[index] = int32(len(g.open))
				g.open, exactUnits.items = append(g.open, int32(index)), append(exactUnits.items, numberOf[index])
			}
		}
		exactUnits.end()
	}
	seen := map[uint64]int{}
	for unit := range p.Units() {
		units := &exactUnits
		if unit >= p.ExactUnits() {
			units = &atMostOneUnits
		}
		for _, index := range p.Members(unit) {
			if g.marks[index] == forced.Open {
				units.items = append(units.items, numberOf[index])
			}
		}
		if units == &exactUnits {
			units.end()
		} else {
			units.endIfNew(seen)
		}
	}
	return exactUnits, atMostOneUnits
}

// overlaps lists each set of candidates that two of the units share, once.
func overlaps(units lists, candidates int) (shared lists) {
	unitsOf, seen := units.transposed(candidates), make(map[uint64]int, units.len())
	shared.items = make([]int32, 0, len(units.items))
	// While one unit is in turn, its candidates in a later unit are a chain of links that ends at last[later].
	type link struct{ candidate, before int32 }
	var links []link
	var met []int32
	last := make([]int32, units.len())
	for unit := range units.len() {
		links, met = append(links[:0], link{}), met[:0]
		for _, candidate := range units.at(unit) {
			others := unitsOf.at(int(candidate))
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
				shared.items = append(shared.items, links[at].candidate)
			}
			shared.endIfNew(seen)
			last[later] = 0
		}
	}
	return shared
}

// lists holds lists end to end. List i ends at ends[i].
type lists struct{ ends, items []int32 }

func (l *lists) len() int { return len(l.ends) }

func (l *lists) start(i int) int32 {
	if i == 0 {
		return 0
	}
	return l.ends[i-1]
}

func (l *lists) at(i int) []int32 { return l.items[l.start(i):l.ends[i]] }

// end makes a list of the items since the last one, or drops them if they are fewer than two.
func (l *lists) end() {
	if start := l.start(l.len()); len(l.items)-int(start) < 2 {
		l.items = l.items[:start]
		return
	}
	l.ends = append(l.ends, int32(len(l.items)))
}

// endIfNew also drops them if they equal an earlier list. Seen finds those by their hash.
func (l *lists) endIfNew(seen map[uint64]int) {
	start := l.start(l.len())
	if items := l.items[start:]; len(items) > 1 {
		var hash uint64
		for _, item := range items {
			hash = (hash + uint64(item) + 1) * 0x9e3779b97f4a7c15
		}
		if earlier, ok := seen[hash]; ok && slices.Equal(l.at(earlier), items) {
			l.items = l.items[:start]
		} else {
			seen[hash] = l.len()
		}
	}
	l.end()
}

// transposed returns, for each of n items, the lists that hold it, in ascending order.
func (l *lists) transposed(n int) lists {
	t := lists{make([]int32, n+1), make([]int32, len(l.items))}
	for _, item := range l.items {
		t.ends[item+1]++
	}
	for i := range n {
		t.ends[i+1] += t.ends[i]
	}
	// Filling moves each list's start on to its end.
	for i := range l.len() {
		for _, item := range l.at(i) {
			t.items[t.ends[item]] = int32(i)
			t.ends[item]++
		}
	}
	t.ends = t.ends[:n]
	return t
}
