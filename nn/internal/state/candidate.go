package state

import (
	"math/bits"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/cover"
)

// Candidate is a digit that a cell may hold, or a set of digits that a cage may.
type Candidate struct {
	// Cell is the cell, or the cage's first.
	Cell int16
	// Digit is 0 for a cage.
	Digit uint8
	// Digits is a cage's set, with bit 0 for the digit 1, and 0 for a cell.
	Digits uint32
}

// Holds reports whether the candidate is true of a full board.
func (c Candidate) Holds(solution graph.Board) bool {
	if c.Digits == 0 {
		return solution.At(int(c.Cell)) == c.Digit
	}
	g := solution.Graph()
	var digits uint32
	for cell := range g.Cage(g.CageOf(int(c.Cell))) {
		digits |= 1 << solution.At(cell) >> 1
	}
	return digits == c.Digits
}

// candidate names a node of a variable.
func (s *State) candidate(variable, node int32) Candidate {
	c := s.cover
	if int(variable) < c.Cells {
		return Candidate{Cell: int16(variable), Digit: uint8(node - c.NodeStarts[variable] + 1)}
	}
	set := Candidate{Digits: c.Sets[int(node)-c.Cells*c.Size]}
	for cell := range s.graph.Cage(int(variable) - c.Cells) {
		set.Cell = int16(cell)
		break
	}
	return set
}

// variableOf returns the variable that a candidate is about.
func (s *State) variableOf(c Candidate) int32 {
	if c.Digits == 0 {
		return int32(c.Cell)
	}
	return int32(s.cover.Cells + s.graph.CageOf(int(c.Cell)))
}

// nodeSet has a bit for each node of a cover.
type nodeSet []uint64

func newNodeSet(c *cover.Cover) nodeSet { return make(nodeSet, (c.Nodes()+63)/64) }

func (s nodeSet) has(node int32) bool { return s[node>>6]>>(node&63)&1 != 0 }
func (s nodeSet) add(node int32)      { s[node>>6] |= 1 << (node & 63) }
func (s nodeSet) remove(node int32)   { s[node>>6] &^= 1 << (node & 63) }

// list returns the nodes in order.
func (s nodeSet) list() []int32 {
	count := 0
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	nodes := make([]int32, 0, count)
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			nodes = append(nodes, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return nodes
}
