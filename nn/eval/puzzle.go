package eval

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/search"
)

// Scores are about variables and values. This file turns a board or a problem into
// those, and them back into what a file has.

// subject is a puzzle as files and scores know it.
type subject interface {
	identify() (text, variant string)
	// givens returns the given value of each variable.
	givens() cover.Solution
	// spell writes values as a file has them.
	spell(values cover.Solution) any
	// read takes the numbers of a [Prediction], in which a variable without one value is blank.
	// The values are nil unless the numbers fit the puzzle.
	read(numbers []int32) (values cover.Solution, broken int, spelled any)
	// isQuick says that search needs no time limit, and isSmall that it is worth a whole one.
	isQuick() bool
	isSmall() bool
}

func subjectOf(puzzle cover.Puzzle) subject {
	if b, isBoard := puzzle.(graph.Board); isBoard {
		return board{b}
	}
	return problem{puzzle}
}

// ProblemPrefix starts the name by which [Identify] knows a problem.
const ProblemPrefix = "problem:"

// Identify spells a board's cells and its rules. A problem is too long for that, and gets its hash.
func Identify(puzzle cover.Puzzle) (text, variant string) { return subjectOf(puzzle).identify() }

// Key pairs the puzzles of two files by their content.
type Key [16]byte

// KeyOf returns the key of what [Identify] has spelt.
func KeyOf(text, variant string) Key {
	sum := sha256.Sum256([]byte(text + " " + variant))
	return Key(sum[:])
}

// The givens that are no value.
const (
	blank     = -1
	auxiliary = -2
)

// board is a subject of cells and digits. It is never compiled, which would take longer than most searches.
type board struct{ graph.Board }

func (b board) identify() (text, variant string) { return b.String(), b.Graph().Variant() }
func (b board) spell(values cover.Solution) any  { return b.Graph().BoardOf(values).String() }
func (b board) isQuick() bool                    { return search.IsQuick(b.Graph()) }
func (b board) isSmall() bool                    { return !b.Graph().IsLarge() }

func (b board) givens() cover.Solution {
	givens := make(cover.Solution, b.Graph().Cells())
	for cell := range givens {
		givens[cell] = int(b.At(cell)) - 1
	}
	return givens
}

func (b board) read(numbers []int32) (values cover.Solution, broken int, spelled any) {
	answer, err := b.Graph().Board(convert[uint8](numbers))
	if err != nil || slices.Min(numbers) < 0 || slices.Max(numbers) > math.MaxUint8 {
		return nil, 0, nil
	}
	return board{answer}.givens(), answer.Broken(b.Board), answer.String()
}

// problem is a subject whose answers are the numbers of its options.
type problem struct{ cover.Puzzle }

func (p problem) identify() (text, variant string) {
	return fmt.Sprintf("%s%016x", ProblemPrefix, p.Hash()), ""
}

func (problem) isQuick() bool { return false }
func (problem) isSmall() bool { return false }

func (p problem) givens() cover.Solution {
	whole := p.Problem()
	givens := slices.Repeat(cover.Solution{blank}, whole.Variables())
	for v := range cover.Variable(whole.Variables()) {
		if value, given := whole.Given(v); whole.Anchor(v) != v {
			givens[v] = auxiliary
		} else if given {
			givens[v] = value
		}
	}
	return givens
}

func (p problem) spell(values cover.Solution) any {
	if values == nil {
		return nil
	}
	return p.Problem().Chosen(values)
}

func (p problem) read(numbers []int32) (values cover.Solution, broken int, spelled any) {
	options := convert[int](numbers)
	values, broken, err := p.Problem().Choose(options)
	if err != nil {
		return nil, 0, nil
	}
	return values, broken, options
}

func convert[To int | uint8](numbers []int32) []To {
	converted := make([]To, len(numbers))
	for i, number := range numbers {
		converted[i] = To(number)
	}
	return converted
}
