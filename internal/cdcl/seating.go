package cdcl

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

// seating lists the groups of one graph. The first are the cells, in order, and
// then the digits of each unit.
type seating struct {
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

var seatingOf = graph.Derived(func(g *graph.Graph) *seating {
	c := cover.Of(g)
	s := &seating{graph: g, cover: c, size: c.Size, cells: c.Cells, candidates: c.Nodes(), memberStarts: []int32{0}}
	nodes := make([]candidate, c.Nodes())
	for node := range nodes {
		nodes[node] = candidate(node)
	}
	for cell := range c.Cells {
		s.addGroup(nodes[c.NodeStarts[cell]:c.NodeStarts[cell+1]])
	}
	units := unitMembers(c)
	for _, members := range units[:g.Units()*c.Size] {
		s.addGroup(members)
	}
	units = units[g.Units()*c.Size:]
	for cage, digits := range c.CageDigits {
		count := bits.OnesCount32(digits)
		s.addCage(nodes[c.NodeStarts[c.Cells+cage]:c.NodeStarts[c.Cells+cage+1]], units[:count])
		units = units[count:]
	}
	s.findSeats()
	s.allExcluded = slices.Repeat([]bool{false, true}, s.candidates)
	return s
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
func (s *seating) addCage(sets []candidate, units [][]candidate) {
	s.addGroup(sets)
	var group []candidate
	for _, members := range units {
		s.addGroup(members)
		split, _ := slices.BinarySearch(members, sets[0])
		cells, lacking := members[:split], members[split:]
		if len(lacking) == 0 {
			continue
		}
		lacks := s.newHelper()
		s.addGroup(append(append(group[:0], lacks), cells...))
		group = append(group[:0], lacks)
		for _, set := range sets {
			if len(lacking) > 0 && lacking[0] == set {
				lacking = lacking[1:]
			} else {
				group = append(group, set)
			}
		}
		s.addGroup(group)
	}
}

func (s *seating) newHelper() candidate {
	s.candidates++
	return candidate(s.candidates - 1)
}

// addGroup says that exactly one of members is placed. Too many for a word
// become a chain of groups, with helpers for "a later one" and "an earlier one".
func (s *seating) addGroup(members []candidate) {
	for start := len(s.members); len(s.members)-start+len(members) > groupWidth; start = len(s.members) - 1 {
		fit := groupWidth - 1 - (len(s.members) - start)
		later, earlier := s.newHelper(), s.newHelper()
		s.members, members = append(s.members, members[:fit]...), members[fit:]
		s.endGroup(later)
		s.endGroup(later, earlier)
		s.members = append(s.members, earlier)
	}
	s.endGroup(members...)
}

func (s *seating) endGroup(last ...candidate) {
	s.members = append(s.members, last...)
	s.memberStarts = append(s.memberStarts, int32(len(s.members)))
}

func (s *seating) findSeats() {
	s.seats, s.seatStarts = make([]seat, len(s.members)), make([]int32, s.candidates+1)
	for _, c := range s.members {
		s.seatStarts[c+1]++
	}
	for c := range s.candidates {
		s.seatStarts[c+1] += s.seatStarts[c]
	}
	next := slices.Clone(s.seatStarts)
	for group := range s.groups() {
		for index, c := range s.membersOf(group) {
			s.seats[next[c]] = seat(group*groupWidth + index)
			next[c]++
		}
	}
}

func (s *seating) groups() int { return len(s.memberStarts) - 1 }

func (s *seating) membersOf(group int) []candidate {
	return s.members[s.memberStarts[group]:s.memberStarts[group+1]]
}

func (s *seating) seatsOf(c candidate) []seat { return s.seats[s.seatStarts[c]:s.seatStarts[c+1]] }

func (s *seating) candidate(cell int, digit uint8) candidate {
	return candidate(cell*s.size + int(digit) - 1)
}

// first returns the member of a group at the lowest bit of mask.
func (s *seating) first(group int, mask uint32) candidate {
	return s.members[int(s.memberStarts[group])+bits.TrailingZeros32(mask)]
}
