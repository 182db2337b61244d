package graph

import (
	"hash/fnv"
	"io"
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
// need no arithmetic. Stored runs depend on this order. The constraints come last, and
// may add auxiliary variables and at-most-one units.
func (b Board) Problem() *cover.Problem {
	givens := make([]cover.Candidate, 0, 81)
	for cell := range len(b.digits) {
		if digit := b.digits[cell]; digit != 0 {
			givens = append(givens, cover.Variable(cell).Is(int(digit)-1))
		}
	}
	return problemOf(b.graph).WithGivens(givens...)
}

func problemOf(g *Graph) *cover.Problem {
	// Only constraints can pass the limits of a problem, and any that might were compiled when they were read.
	g.problemOnce.Do(func() { g.problem, _ = g.compile() })
	return g.problem
}

func (g *Graph) compile() (*cover.Problem, error) {
	e := encoder{graph: g, relations: map[[2]int][]func(a, b int) bool{}}
	e.Grow(g.Units() * g.Cells())
	for range g.Cells() {
		e.Variable(g.size)
	}
	for unit := range g.Units() {
		e.different(g.unit(unit))
	}
	for _, c := range g.cages {
		e.sets(c.cells, slices.Collect(c.sets(g.size)))
	}
	for _, c := range g.constraints {
		allows := func(a, b int) bool { return c.rule.allows(c, a, b) }
		for _, pair := range c.pairs {
			e.relate(pair[0], pair[1], allows)
		}
		if c.rule.units != nil {
			c.rule.units(&e, c)
		}
		if err := e.Err(); err != nil {
			return nil, termError(c.String(), err)
		}
	}
	e.addRelations()
	return e.Problem()
}

// BoardOf returns the full board that a solution of its problem stands for, which may
// break the rules. It is the zero Board if some cell has no value, or one out of range.
func (g *Graph) BoardOf(s cover.Solution) Board {
	if len(s) < g.Cells() {
		return Board{}
	}
	// A small board's digits stay on the stack.
	digits := slices.Grow(make([]uint8, 0, MaxSize*MaxSize), g.Cells())[:g.Cells()]
	for cell, value := range s[:g.Cells()] {
		if value < 0 || value >= g.size {
			return Board{}
		}
		digits[cell] = uint8(value + 1)
	}
	return Board{g, string(digits)}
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
// a digit, or that a cage holds a set of digits. For a variable that a constraint has added,
// it has only that constraint's first cell.
//
// It is an alias so that nn/state can yield it without importing this package.
type Candidate = struct {
	// Cell is the cell, or the cage's first.
	Cell int16
	// Digit is 0 for a cage.
	Digit uint8
	// Digits is a cage's set, with bit 0 for the digit 1, and 0 for a cell.
	Digits uint32
}

// CandidateOf reads a candidate of b's problem.
func (b Board) CandidateOf(c cover.Candidate) Candidate { return b.graph.CandidateOf(c) }

// CandidateOf reads a candidate of the problem of one of g's boards.
func (g *Graph) CandidateOf(c cover.Candidate) Candidate {
	if int(c.Variable) < g.Cells() {
		return Candidate{Cell: int16(c.Variable), Digit: uint8(c.Value + 1)}
	}
	candidate := Candidate{Cell: int16(problemOf(g).Anchor(c.Variable))}
	if cage := int(c.Variable) - g.Cells(); cage < g.Cages() {
		candidate.Digits = cageSetsOf(g)[cage][c.Value]
	}
	return candidate
}

var cageSetsOf = Derived(func(g *Graph) [][]uint32 {
	sets := make([][]uint32, g.Cages())
	for cage := range sets {
		sets[cage] = slices.Collect(g.CageSets(cage))
	}
	return sets
})
