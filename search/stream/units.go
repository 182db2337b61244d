package stream

import "github.com/sudokugnn/sudokugnn/graph"

// unitsFillable reports whether each unit, taken by itself, can be filled. The
// pipeline would meet one that cannot anew for every filling of the cells
// before it, and a sparse board has too many of those.
func unitsFillable(puzzle graph.Board) bool {
	g, givens := puzzle.Graph(), newBoard(puzzle)
	for unit := range g.Units() {
		m := matching{g: g, givens: givens}
		for cell := range g.Unit(unit) {
			m.tried = 0
			if puzzle.At(cell) == 0 && !m.add(cell) {
				return false
			}
		}
	}
	return true
}

// matching pairs the blanks of one unit with different candidates.
type matching struct {
	g           *graph.Graph
	givens      *board
	holder      [graph.MaxSize + 1]int // for each held digit, its cell
	held, tried uint32                 // a bit for each digit
}

// add finds a digit for cell, if need be by moving other cells to other digits.
func (m *matching) add(cell int) bool {
	at := siteOf(m.g, cell)
	for digit := uint8(1); int(digit) <= m.g.Size(); digit++ {
		bit := uint32(1) << digit
		if m.tried&bit != 0 || !m.givens.allows(at, digit) {
			continue
		}
		m.tried |= bit
		if m.held&bit == 0 || m.add(m.holder[digit]) {
			m.holder[digit], m.held = cell, m.held|bit
			return true
		}
	}
	return false
}
