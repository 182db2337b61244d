package general

import (
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/cover"
)

// candidate numbers a node of the graph's cover, so a cell and a digit are
// cell*size + digit - 1. The candidates after those nodes are helpers.
type candidate int32

// groupWidth is the most members of a group, which are the bits of a word.
const groupWidth = 32

// seat is a candidate's place in one of its groups: group*groupWidth + index.
type seat uint32

func (s seat) group() int  { return int(s / groupWidth) }
func (s seat) bit() uint32 { return 1 << (s % groupWidth) }

// layout lists the groups of one graph. The first are the cells, in order, and
// then the digits of each unit.
type layout struct {
	graph       *graph.Graph
	size, cells int
	members     []candidate // from memberStarts[group]
	// memberStarts and seatStarts end with the length of their list.
	memberStarts, seatStarts []int32
	seats                    []seat // from seatStarts[candidate]
	candidates               int
	cover                    *cover.Cover
	allExcluded              []bool // for each literal, whether it excludes
}

var layoutOf = graph.Derived(func(g *graph.Graph) *layout {
	c := cover.Of(g)
	l := &layout{graph: g, cover: c, size: c.Size, cells: c.Cells, candidates: c.Nodes(), memberStarts: []int32{0}}
	nodes := make([]candidate, c.Nodes())
	for node := range nodes {
		nodes[node] = candidate(node)
	}
	for cell := range c.Cells {
		l.addGroup(nodes[c.NodeStarts[cell]:c.NodeStarts[cell+1]])
	}
	units := unitMembers(c)
	for _, members := range units[:g.Units()*c.Size] {
		l.addGroup(members)
	}
	units = units[g.Units()*c.Size:]
	for cage, digits := range c.CageDigits {
		count := bits.OnesCount32(digits)
		l.addCage(nodes[c.NodeStarts[c.Cells+cage]:c.NodeStarts[c.Cells+cage+1]], units[:count])
		units = units[count:]
	}
	l.findSeats()
	l.allExcluded = slices.Repeat([]bool{false, true}, l.candidates)
	return l
})

// unitMembers lists the nodes of each unit, in ascending order.
func unitMembers(c *cover.Cover) [][]candidate {
	units, memory := make([][]candidate, c.Units), make([]candidate, c.Units*c.Size)
	for unit := range units {
		units[unit] = memory[unit*c.Size:][:0:c.Size]
	}
	for node := range c.Nodes() {
		for _, unit := range c.UnitsOf(node) {
			units[unit] = append(units[unit], candidate(node))
		}
	}
	return units
}

// addCage adds a cage's sets and its units. By those alone, singles would not
// take a digit from the cells once no set has it, nor the reverse. So each
// digit also gets a helper, which says that the cage lacks it.
func (l *layout) addCage(sets []candidate, units [][]candidate) {
	l.addGroup(sets)
	var group []candidate
	for _, members := range units {
		l.addGroup(members)
		split, _ := slices.BinarySearch(members, sets[0])
		cells, lacking := members[:split], members[split:]
		if len(lacking) == 0 {
			continue
		}
		lacks := l.newHelper()
		l.addGroup(append(append(group[:0], lacks), cells...))
		group = append(group[:0], lacks)
		for _, set := range sets {
			if len(lacking) > 0 && lacking[0] == set {
				lacking = lacking[1:]
			} else {
				group = append(group, set)
			}
		}
		l.addGroup(group)
	}
}

func (l *layout) newHelper() candidate {
	l.candidates++
	return candidate(l.candidates - 1)
}

// addGroup says that exactly one of members is placed. Too many for a word
// become a chain of groups, with helpers for "a later one" and "an earlier one".
func (l *layout) addGroup(members []candidate) {
	for start := len(l.members); len(l.members)-start+len(members) > groupWidth; start = len(l.members) - 1 {
		fit := groupWidth - 1 - (len(l.members) - start)
		later, earlier := l.newHelper(), l.newHelper()
		l.members, members = append(l.members, members[:fit]...), members[fit:]
		l.endGroup(later)
		l.endGroup(later, earlier)
		l.members = append(l.members, earlier)
	}
	l.endGroup(members...)
}

func (l *layout) endGroup(last ...candidate) {
	l.members = append(l.members, last...)
	l.memberStarts = append(l.memberStarts, int32(len(l.members)))
}

func (l *layout) findSeats() {
	l.seats, l.seatStarts = make([]seat, len(l.members)), make([]int32, l.candidates+1)
	for _, c := range l.members {
		l.seatStarts[c+1]++
	}
	for c := range l.candidates {
		l.seatStarts[c+1] += l.seatStarts[c]
	}
	next := slices.Clone(l.seatStarts)
	for group := range l.groups() {
		for index, c := range l.membersOf(group) {
			l.seats[next[c]] = seat(group*groupWidth + index)
			next[c]++
		}
	}
}

func (l *layout) groups() int { return len(l.memberStarts) - 1 }

func (l *layout) membersOf(group int) []candidate {
	return l.members[l.memberStarts[group]:l.memberStarts[group+1]]
}

func (l *layout) seatsOf(c candidate) []seat { return l.seats[l.seatStarts[c]:l.seatStarts[c+1]] }

func (l *layout) candidate(cell int, digit uint8) candidate {
	return candidate(cell*l.size + int(digit) - 1)
}

// first returns the member of a group at the lowest bit of mask.
func (l *layout) first(group int, mask uint32) candidate {
	return l.members[int(l.memberStarts[group])+bits.TrailingZeros32(mask)]
}
