package eval

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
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

// reading is what the numbers of a [Prediction] say of their puzzle.
type reading struct {
	// values has blank for a variable without one value.
	values  cover.Solution
	broken  int
	spelled any
}

// read is not ok for numbers that do not fit the puzzle.
func read(puzzle cover.Puzzle, numbers []int32) (_ reading, ok bool) {
	if board, isBoard := puzzle.(graph.Board); isBoard {
		return readDigits(board, numbers)
	}
	return readOptions(puzzle.Problem(), numbers)
}

func readDigits(puzzle graph.Board, numbers []int32) (_ reading, ok bool) {
	digits := make([]uint8, len(numbers))
	for cell, number := range numbers {
		digits[cell] = uint8(number)
		if int32(digits[cell]) != number {
			return reading{}, false
		}
	}
	board, err := puzzle.Graph().Board(digits)
	if err != nil {
		return reading{}, false
	}
	return reading{givensOf(board), board.Broken(puzzle), board.String()}, true
}

func readOptions(p *cover.Problem, numbers []int32) (_ reading, ok bool) {
	options := make([]int, len(numbers))
	for i, number := range numbers {
		options[i] = int(number)
	}
	values, broken, err := p.Attempt(options)
	return reading{values, broken, options}, err == nil
}
