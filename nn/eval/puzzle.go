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

// ProblemPrefix starts the name by which [Identify] knows a problem.
const ProblemPrefix = "problem:"

// Identify spells a board's cells and its rules. A problem is too long for that, and gets its hash.
func Identify(puzzle cover.Puzzle) (text, variant string) {
	if board, isBoard := puzzle.(graph.Board); isBoard {
		return board.String(), board.Graph().Variant()
	}
	return fmt.Sprintf("%s%016x", ProblemPrefix, puzzle.Hash()), ""
}

// Key pairs the puzzles of two files by their content.
type Key [16]byte

// KeyOf returns the key of what [Identify] has spelt.
func KeyOf(text, variant string) Key {
	sum := sha256.Sum256([]byte(text + " " + variant))
	return Key(sum[:])
}

// The entries of givensOf that are no value.
const (
	blank     = -1
	auxiliary = -2
)

// givensOf returns the given value of each variable. It compiles no board, which would take longer than most searches.
func givensOf(puzzle cover.Puzzle) cover.Solution {
	if board, isBoard := puzzle.(graph.Board); isBoard {
		givens := make(cover.Solution, board.Graph().Cells())
		for cell := range givens {
			givens[cell] = int(board.At(cell)) - 1
		}
		return givens
	}
	p := puzzle.Problem()
	givens := slices.Repeat(cover.Solution{blank}, p.Variables())
	for v := range cover.Variable(p.Variables()) {
		if value, given := p.Given(v); p.Anchor(v) != v {
			givens[v] = auxiliary
		} else if given {
			givens[v] = value
		}
	}
	return givens
}

// spell writes values as a board's line, or as the numbers of a problem's options.
func spell(puzzle cover.Puzzle, values cover.Solution) any {
	if board, isBoard := puzzle.(graph.Board); isBoard {
		return board.Graph().BoardOf(values).String()
	}
	if values == nil {
		return nil
	}
	return puzzle.Problem().Chosen(values)
}

// read takes the numbers of a [Prediction] as the verdict's own, if they fit its puzzle.
// A variable without one value is blank.
func (v *verdict) read(numbers []int32) (fits bool) {
	puzzle, isBoard := v.puzzle.(graph.Board)
	if !isBoard {
		options := convert[int](numbers)
		values, broken, err := v.puzzle.Problem().Attempt(options)
		if err == nil {
			v.Predicted, v.Broken, v.spelled = values, broken, options
		}
		return err == nil
	}
	board, err := puzzle.Graph().Board(convert[uint8](numbers))
	if err != nil || slices.Min(numbers) < 0 || slices.Max(numbers) > math.MaxUint8 {
		return false
	}
	v.Predicted, v.Broken, v.spelled = givensOf(board), board.Broken(puzzle), board.String()
	return true
}

func convert[To int | uint8](numbers []int32) []To {
	converted := make([]To, len(numbers))
	for i, number := range numbers {
		converted[i] = To(number)
	}
	return converted
}

func isQuick(puzzle cover.Puzzle) bool {
	board, isBoard := puzzle.(graph.Board)
	return isBoard && search.IsQuick(board.Graph())
}
