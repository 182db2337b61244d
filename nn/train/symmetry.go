package train

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// symmetry turns a board into another of the same graph, and its solution into the other's.
type symmetry struct {
	from   []int   // by cell: where its digit comes from
	digits []uint8 // by digit: what it becomes; 0 stays
}

// drawSymmetry shuffles whatever the rules of g allow.
func drawSymmetry(g *graph.Graph, rng *rand.Rand) symmetry {
	size := g.Size()
	s := symmetry{digits: make([]uint8, size+1)}
	for digit := range s.digits {
		s.digits[digit] = uint8(digit)
	}
	if g.Cages() == 0 { // sums depend on the digits
		rng.Shuffle(size, func(i, j int) { s.digits[i+1], s.digits[j+1] = s.digits[j+1], s.digits[i+1] })
	}
	boxRows, boxCols := g.Box()
	switch latin := g.Units() == 2*size && g.Cages() == 0; {
	case latin:
		s.from = arranged(rng.Perm(size), rng.Perm(size), rng.IntN(2) == 0)
	case g.IsClassic():
		s.from = arranged(shuffledBands(size, boxRows, rng), shuffledBands(size, boxCols, rng), boxRows == boxCols && rng.IntN(2) == 0)
	default:
		turns := turnsOf(g)
		s.from = turns[rng.IntN(len(turns))]
	}
	return s
}

func (s symmetry) apply(board graph.Board) graph.Board {
	digits := make([]uint8, len(s.from))
	for cell, from := range s.from {
		digits[cell] = s.digits[board.At(from)]
	}
	moved, _ := board.Graph().Board(digits) // the digits are in range
	return moved
}

// shuffledBands orders the lines of a board so that each band of width lines stays together.
func shuffledBands(size, width int, rng *rand.Rand) (lines []int) {
	for _, band := range rng.Perm(size / width) {
		for _, line := range rng.Perm(width) {
			lines = append(lines, band*width+line)
		}
	}
	return lines
}

// arranged lists the cells of a board whose rows and columns are in another order.
func arranged(rows, cols []int, transpose bool) []int {
	size := len(rows)
	cells := make([]int, size*size)
	for cell := range cells {
		row, col := cell/size, cell%size
		if transpose {
			row, col = col, row
		}
		cells[cell] = rows[row]*size + cols[col]
	}
	return cells
}

// turnsOf returns those of a square's eight rotations and reflections that take
// every unit to a unit, and every cage to one with its sum.
var turnsOf = graph.Derived(func(g *graph.Graph) (turns [][]int) {
	var forward, backward []int
	for line := range g.Size() {
		forward, backward = append(forward, line), append(backward, g.Size()-1-line)
	}
	orders, rules := [][]int{forward, backward}, movedRules(g, arranged(forward, forward, false))
	for i := range 8 {
		if turn := arranged(orders[i&1], orders[i>>1&1], i >= 4); slices.Equal(movedRules(g, turn), rules) {
			turns = append(turns, turn)
		}
	}
	return turns
})

// movedRules describes the units and cages of g with their cells moved, in a fixed order.
func movedRules(g *graph.Graph, to []int) (rules []string) {
	add := func(cells iter.Seq[int], sum int) {
		var moved []rune
		for cell := range cells {
			moved = append(moved, rune(to[cell]))
		}
		slices.Sort(moved)
		rules = append(rules, fmt.Sprint(sum, ":", string(moved)))
	}
	for unit := range g.Units() {
		add(g.Unit(unit), 0)
	}
	for cage := range g.Cages() {
		add(g.Cage(cage), g.CageSum(cage))
	}
	slices.Sort(rules)
	return rules
}
