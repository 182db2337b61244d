package stream

import (
	"cmp"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// stageOrder returns the blank cells, taking next the one in which the fewest
// digits are likely to fit. Any order finds the same solutions, but in row order
// a puzzle with an empty top sends millions of boards through its first stages.
func stageOrder(puzzle graph.Board) []int {
	g, givens := puzzle.Graph(), newBoard(puzzle)
	digits := digitsOf(g)
	chances := make([][]float64, g.Cells()) // for each blank, the chance that each digit still fits
	expected := make([]float64, g.Cells())  // their sum
	var blanks []int
	for cell := range g.Cells() {
		if puzzle.At(cell) != 0 {
			continue
		}
		blanks = append(blanks, cell)
		chances[cell] = make([]float64, len(digits))
		at := siteOf(g, cell)
		for i, digit := range digits {
			if givens.allows(at, digit) {
				chances[cell][i] = 1
				expected[cell]++
			}
		}
	}
	order := make([]int, 0, len(blanks))
	for len(blanks) > 0 {
		cell := slices.MinFunc(blanks, func(a, b int) int { return cmp.Compare(expected[a], expected[b]) })
		at := slices.Index(blanks, cell)
		order, blanks = append(order, cell), slices.Delete(blanks, at, at+1)
		if expected[cell] <= 0 {
			break // no board gets past this cell
		}
		for peer := range g.Peers(cell) {
			for i, chance := range chances[peer] {
				lost := chance * chances[cell][i] / expected[cell]
				chances[peer][i] -= lost
				expected[peer] -= lost
			}
			if cage := g.CageOf(cell); cage >= 0 && cage == g.CageOf(peer) {
				// Each digit in a cage narrows what the others may add up to.
				for i := range chances[peer] {
					chances[peer][i] /= 2
				}
				expected[peer] /= 2
			}
		}
	}
	return append(order, blanks...)
}
