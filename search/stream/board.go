package stream

import (
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// board is what flows through the pipeline: a valid, partly filled board.
type board struct {
	digits []uint8
	taken  []uint32 // for each unit and then each cage, a bit for each digit in it
}

func newBoard(puzzle graph.Board) *board {
	g := puzzle.Graph()
	b := &board{make([]uint8, g.Cells()), make([]uint32, g.Units()+g.Cages())}
	for cell, digit := range puzzle.Digits() {
		if digit != 0 {
			b.place(siteOf(g, cell), digit)
		}
	}
	return b
}

// site is a cell and the rules that bind it.
type site struct {
	cell   int
	groups []int // its units, and last its cage if it has one, as indexes of board.taken
	cage   *cage
}

// cage wants so many cells to add up to sum, with digits up to size.
type cage struct{ cells, sum, size int }

func siteOf(g *graph.Graph, cell int) *site {
	s := &site{cell: cell, groups: slices.AppendSeq(make([]int, 0, 4), g.AllUnitsOf(cell))}
	if i := g.CageOf(cell); i >= 0 {
		s.groups = append(s.groups, g.Units()+i)
		s.cage = &cage{len(slices.Collect(g.Cage(i))), g.CageSum(i), g.Size()}
	}
	return s
}

// canHold reports whether the sum is still within reach once the cage has digits.
func (c *cage) canHold(digits uint32) bool {
	least, most := 0, 0
	lows := c.cells - bits.OnesCount32(digits)
	highs := lows
	for low, high := 1, c.size; low <= c.size; low, high = low+1, high-1 {
		if digits>>low&1 != 0 {
			least, most = least+low, most+low
		} else if lows > 0 {
			least, lows = least+low, lows-1
		}
		if digits>>high&1 == 0 && highs > 0 {
			most, highs = most+high, highs-1
		}
	}
	return least <= c.sum && c.sum <= most
}

// allows reports whether digit breaks no rule at a blank site.
func (b *board) allows(s *site, digit uint8) bool {
	var taken, last uint32
	for _, group := range s.groups {
		last = b.taken[group]
		taken |= last
	}
	return taken&(1<<digit) == 0 && (s.cage == nil || s.cage.canHold(last|1<<digit))
}

func (b *board) place(s *site, digit uint8) *board {
	b.digits[s.cell] = digit
	for _, group := range s.groups {
		b.taken[group] |= 1 << digit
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
