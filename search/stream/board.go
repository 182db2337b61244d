package stream

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// board is what flows through the pipeline: a valid, partly filled board.
type board struct {
	digits []uint8
	taken  []uint32 // for each unit, a bit for each digit in it
}

func newBoard(puzzle graph.Board) *board {
	g := puzzle.Graph()
	b := &board{make([]uint8, g.Cells()), make([]uint32, g.Units())}
	for cell, digit := range puzzle.Digits() {
		if units := g.UnitsOf(cell); digit != 0 {
			b.place(cell, &units, digit)
		}
	}
	return b
}

// allows reports whether none of a cell's units holds digit.
func (b *board) allows(units *[3]int, digit uint8) bool {
	return (b.taken[units[0]]|b.taken[units[1]]|b.taken[units[2]])&(1<<digit) == 0
}

func (b *board) place(cell int, units *[3]int, digit uint8) *board {
	b.digits[cell] = digit
	for _, unit := range units {
		b.taken[unit] |= 1 << digit
	}
	return b
}

func (b *board) copyFrom(other *board) *board {
	copy(b.digits, other.digits)
	copy(b.taken, other.taken)
	return b
}

func (b *board) clone() *board { return &board{slices.Clone(b.digits), slices.Clone(b.taken)} }

func digitsOf(g *graph.Graph) []uint8 {
	digits := make([]uint8, g.Size())
	for i := range digits {
		digits[i] = uint8(i + 1)
	}
	return digits
}
