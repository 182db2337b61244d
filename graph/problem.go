package graph

import (
	"hash/fnv"
	"io"
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// Problem states the board as an exact cover. Variable v is cell v, its value is the
// digit less 1, and the clues are its givens. No candidate is left out for clashing with
// a clue: that is the solver's work.
//
// Unit u of the graph gives the exact unit u*Size + digit-1 for each digit. A cage is an
// auxiliary variable, whose values are its [Graph.CageSets]. For each digit that one of
// them has, its cells with that digit and the sets that lack it make an exact unit. So sums
// need no arithmetic. Stored runs depend on this order.
func (b Board) Problem() *cover.Problem {
	givens := make([]cover.Candidate, 0, 81)
	for cell := range len(b.digits) {
		if digit := b.digits[cell]; digit != 0 {
			givens = append(givens, cover.Variable(cell).Is(int(digit)-1))
		}
	}
	return problemOf(b.graph).WithGivens(givens...)
}

var problemOf = Derived(compile)

func compile(g *Graph) *cover.Problem {
	var b cover.Builder
	for range g.Cells() {
		b.Variable(g.size)
	}
	var members []cover.Candidate
	for unit := range g.Units() {
		for value := range g.size {
			members = appendHolding(members[:0], g.unit(unit), value)
			b.ExactlyOne(members...)
		}
		if unit == 2*g.size-1 {
			b.EndLeadingUnits()
		}
	}
	for _, c := range g.cages {
		addSets(&b, c.cells, slices.Collect(c.sets(g.size)))
	}
	problem, err := b.Problem()
	if err != nil {
		panic(err) // a graph's own limits keep it within those of a problem
	}
	return problem
}

// appendHolding appends each cell's candidate for a value.
func appendHolding(candidates []cover.Candidate, cells []int, value int) []cover.Candidate {
	for _, cell := range cells {
		candidates = append(candidates, cover.Variable(cell).Is(value))
	}
	return candidates
}

// addSets has some cells hold, between them, the digits of one of the sets.
func addSets(b *cover.Builder, cells []int, sets []uint32) {
	variable := b.Auxiliary(len(sets), cover.Variable(cells[0]))
	var digits uint32
	for _, set := range sets {
		digits |= set
	}
	var members []cover.Candidate
	for ; digits != 0; digits &= digits - 1 {
		value := bits.TrailingZeros32(digits)
		members = appendHolding(members[:0], cells, value)
		for i, set := range sets {
			if set>>value&1 == 0 {
				members = append(members, variable.Is(i))
			}
		}
		b.ExactlyOne(members...)
	}
}

// BoardOf returns the full board that a solution of its problem stands for, which may
// break the rules. It is the zero Board if some cell has no value, or one out of range.
func (g *Graph) BoardOf(s cover.Solution) Board {
	if len(s) < g.Cells() {
		return Board{}
	}
	var digits [MaxSize * MaxSize]uint8
	for cell, value := range s[:g.Cells()] {
		if value < 0 || value >= g.size {
			return Board{}
		}
		digits[cell] = uint8(value + 1)
	}
	return Board{g, string(digits[:g.Cells()])}
}

// Values returns the solution of its problem that a full board stands for, or nil if
// the board has a blank or breaks a rule.
func (b Board) Values() cover.Solution {
	if b.IsZero() {
		return nil
	}
	values := make(cover.Solution, len(b.digits))
	for cell := range values {
		values[cell] = int(b.digits[cell]) - 1
	}
	problem := problemOf(b.graph)
	if problem.Variables() > len(values) {
		return problem.Complete(values)
	}
	if !b.Solves(b) {
		return nil
	}
	return values
}

// SolvedBy reports whether the cells of a solution solve the board. It checks them by the
// rules themselves, and not by their units.
func (b Board) SolvedBy(s cover.Solution) bool { return !b.IsZero() && b.graph.BoardOf(s).Solves(b) }

// Hash is the same for equal boards, in every release. It seeds the engines.
func (b Board) Hash() uint64 {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, b.digits) // a hash takes every write
	if !b.graph.classic {
		_, _ = io.WriteString(hash, b.graph.variant)
	}
	return hash.Sum64()
}

// Candidate is what a candidate of a board's problem says of the board: that a cell holds
// a digit, or that a cage holds a set of digits.
type Candidate struct {
	// Cell is the cell, or the cage's first.
	Cell int16
	// Digit is 0 for a cage.
	Digit uint8
	// Digits is a cage's set, with bit 0 for the digit 1, and 0 for a cell.
	Digits uint32
}

// CandidateOf reads a candidate of the problem of one of g's boards.
func (g *Graph) CandidateOf(c cover.Candidate) Candidate {
	if int(c.Variable) < g.Cells() {
		return Candidate{Cell: int16(c.Variable), Digit: uint8(c.Value + 1)}
	}
	cage := int(c.Variable) - g.Cells()
	return Candidate{Cell: int16(problemOf(g).Anchor(c.Variable)), Digits: cageSetsOf(g)[cage][c.Value]}
}

var cageSetsOf = Derived(func(g *Graph) [][]uint32 {
	sets := make([][]uint32, g.Cages())
	for cage := range sets {
		sets[cage] = slices.Collect(g.CageSets(cage))
	}
	return sets
})
