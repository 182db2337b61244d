// Package cover states a puzzle as an exact cover, which is all that the networks
// and the general solver know of it. The package knows no Sudoku.
//
// A variable takes exactly one of its values, and a variable with one of its values
// is a candidate. A unit is a set of candidates: an exact unit must hold exactly one
// that is chosen, and an at-most-one unit may also hold none. Those are the primary
// and secondary items of Knuth's exact cover.
//
// Make a [Problem] with a [Builder], or from items and options with [FromOptions].
package cover

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// The limits of a problem, which fit a 100x100 board. A join is one candidate in one unit.
const (
	MaxCandidates = 1_000_000
	MaxJoins      = 8_000_000
)

// Variable numbers a variable, from 0 in the order in which they were added.
type Variable int

// Is returns the candidate that gives v a value. Values count from 0.
func (v Variable) Is(value int) Candidate { return Candidate{v, value} }

// Candidate is a variable with one of its values.
type Candidate struct {
	Variable Variable
	Value    int
}

// Puzzle is whatever can be stated as a problem: a [*Problem], or a Sudoku board.
type Puzzle interface {
	Problem() *Problem
	// SolvedBy checks a finished answer by the puzzle's own rules, which need not
	// read the auxiliary variables.
	SolvedBy(Solution) bool
	// Hash is the same for equal puzzles, in every release. It seeds the engines.
	Hash() uint64
}

// Problem is an exact cover. It never changes, so goroutines may share it, and the
// slices that its methods return must not be written to.
//
// Solvers know a candidate by its index: the variables' candidates are numbered end
// to end. Units are numbered too, the exact ones first.
type Problem struct {
	*structure
	// givens has a value or -1 for each variable, or is nil.
	givens []int32
}

// structure is what problems that differ only in their givens share.
type structure struct {
	// The candidates of variable v are starts[v] up to starts[v+1].
	starts     []int32
	variableOf []int32
	anchors    []int32

	members, unitsOf lists.Of[int32]
	exact            int

	// optionOf has the option of each candidate, or -1 for "none". It is nil unless
	// the problem was made from options.
	optionOf []int32

	hashOnce sync.Once
	hash     uint64

	// openDigests has what each variable adds to the digest if it is not given.
	digestOnce  sync.Once
	openDigests []uint64
}

// Problem returns p itself, which makes it a [Puzzle].
func (p *Problem) Problem() *Problem { return p }

// Variables is the number of variables.
func (p *Problem) Variables() int { return len(p.anchors) }

// Candidates is the number of candidates, with those that a given excludes.
func (p *Problem) Candidates() int { return len(p.variableOf) }

// Range bounds the indices of a variable's candidates. Value 0 has the index from.
func (p *Problem) Range(v Variable) (from, to int) { return int(p.starts[v]), int(p.starts[v+1]) }

// Index returns the index of a candidate.
func (p *Problem) Index(c Candidate) int { return int(p.starts[c.Variable]) + c.Value }

// Candidate returns the candidate that has an index.
func (p *Problem) Candidate(index int) Candidate {
	v := p.variableOf[index]
	return Candidate{Variable(v), index - int(p.starts[v])}
}

// Anchor is v itself or, for an auxiliary variable, the first variable that it is about.
func (p *Problem) Anchor(v Variable) Variable { return Variable(p.anchors[v]) }

// Units is the number of units. Variables are not counted among them.
func (p *Problem) Units() int { return p.members.Len() }

// ExactUnits is the number of exact units. The units from that number on hold at most one.
func (p *Problem) ExactUnits() int { return p.exact }

// Joins is the sum of the sizes of all units.
func (p *Problem) Joins() int { return len(p.members.Items) }

// Members returns the indices of a unit's candidates, in ascending order.
func (p *Problem) Members(unit int) []int32 { return p.members.At(unit) }

// UnitsOf returns the units of the candidate with an index, in ascending order.
func (p *Problem) UnitsOf(index int) []int32 { return p.unitsOf.At(index) }

// Given returns the value that a variable must take, if it is given one.
func (p *Problem) Given(v Variable) (value int, ok bool) {
	if p.givens == nil || p.givens[v] < 0 {
		return 0, false
	}
	return int(p.givens[v]), true
}

// WithGivens returns the problem in which the variables of these candidates have no other
// value, in place of p's givens. It shares p's units, and so is cheap. Like an index
// into a slice, a candidate that p does not have panics.
func (p *Problem) WithGivens(givens ...Candidate) *Problem {
	values := slices.Repeat([]int32{-1}, p.Variables())
	for _, c := range givens {
		if !has(p.starts, c) {
			panic("cover: a given is no candidate of the problem")
		}
		values[c.Variable] = int32(c.Value)
	}
	return &Problem{p.structure, values}
}

func has(starts []int32, c Candidate) bool {
	return c.Variable >= 0 && int(c.Variable) < len(starts)-1 && c.Value >= 0 && c.Value < int(starts[c.Variable+1]-starts[c.Variable])
}

// Hash implements [Puzzle]. The order of variables, values and units counts.
func (p *Problem) Hash() uint64 {
	p.hashOnce.Do(func() { p.hash = hashOf(uint64(p.exact), p.starts, p.members.Starts, p.members.Items) })
	return hashOf(p.hash, p.givens)
}

func hashOf(first uint64, parts ...[]int32) uint64 {
	hash := fnv.New64a()
	_ = binary.Write(hash, binary.LittleEndian, first) // a hash takes every write
	for _, part := range parts {
		_ = binary.Write(hash, binary.LittleEndian, part)
	}
	return hash.Sum64()
}
