package graph

import (
	"fmt"
	"strings"
)

// Board is a partial filling of a graph. It is an immutable value, and equal
// boards compare equal with ==. The zero Board stands for "no board": it has
// no graph and no cells.
type Board struct {
	graph  *Graph
	digits string
}

// Empty returns the board of g with every cell blank.
func (g *Graph) Empty() Board {
	return Board{g, strings.Repeat("\x00", g.Cells())}
}

// Board returns the board of g that holds a copy of digits, one for each cell.
// The digits may clash; see [Board.Check].
func (g *Graph) Board(digits []uint8) (Board, error) {
	if len(digits) != g.Cells() {
		return Board{}, fmt.Errorf("%d cells, but a %dx%d board has %d", len(digits), g.size, g.size, g.Cells())
	}
	for cell, digit := range digits {
		if int(digit) > g.size {
			return Board{}, fmt.Errorf("%s holds %d, but the digits of a %dx%d board end at %d",
				g.CellName(cell), digit, g.size, g.size, g.size)
		}
	}
	return Board{g, string(digits)}, nil
}

// IsZero reports whether b is the zero Board.
func (b Board) IsZero() bool { return b.graph == nil }

// Graph returns the graph that b fills.
func (b Board) Graph() *Graph { return b.graph }

// At returns the digit in a cell, or 0 for a blank.
func (b Board) At(cell int) uint8 { return b.digits[cell] }

// Digits returns a copy of the cells in row order.
func (b Board) Digits() []uint8 { return []uint8(b.digits) }

// With returns b with one cell changed. Like an index into a slice, a cell or
// a digit that is out of range panics.
func (b Board) With(cell int, digit uint8) Board {
	if int(digit) > b.graph.size {
		panic(fmt.Sprintf("graph: digit %d out of range on a board of size %d", digit, b.graph.size))
	}
	return Board{b.graph, b.digits[:cell] + string(rune(digit)) + b.digits[cell+1:]}
}

// Clues is the number of filled cells.
func (b Board) Clues() int { return len(b.digits) - strings.Count(b.digits, "\x00") }
