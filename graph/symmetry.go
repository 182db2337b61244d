package graph

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
)

// Symmetry turns a board into another of the same graph, and its solutions into the other's.
type Symmetry struct {
	// Sources has, for each cell, the cell whose digit moves there.
	Sources []int
	// Digits has what each digit becomes. A blank stays 0.
	Digits []uint8
}

// RandomSymmetry relabels the digits and moves the cells, as far as the rules of g allow.
func (g *Graph) RandomSymmetry(random *rand.Rand) Symmetry {
	digits := make([]uint8, g.size+1)
	for digit := range digits {
		digits[digit] = uint8(digit)
	}
	if g.Cages()+len(g.constraints) == 0 { // those depend on the digits
		random.Shuffle(g.size, func(i, j int) { digits[i+1], digits[j+1] = digits[j+1], digits[i+1] })
	}
	return Symmetry{g.RandomArrangement(random).Sources(), digits}
}

// Apply returns the image of a board of the graph that s was drawn for.
func (s Symmetry) Apply(b Board) Board {
	digits := make([]uint8, len(s.Sources))
	for cell, source := range s.Sources {
		digits[cell] = s.Digits[b.digits[source]]
	}
	return Board{b.graph, string(digits)}
}

// Arrangement puts the rows and columns of a board in another order, and may then transpose it.
type Arrangement struct {
	Rows, Columns []int
	Transposed    bool
}

// RandomArrangement returns an arrangement that keeps the rules of g. Classic boards
// and Latin squares have their lines shuffled; a variant is only turned or reflected.
func (g *Graph) RandomArrangement(random *rand.Rand) Arrangement {
	switch {
	case g.IsLatin():
		return Arrangement{random.Perm(g.size), random.Perm(g.size), random.IntN(2) == 0}
	case g.classic:
		return Arrangement{shuffledBands(g.size, g.boxRows, random), shuffledBands(g.size, g.boxCols, random),
			g.boxRows == g.boxCols && random.IntN(2) == 0}
	}
	turns := turnsOf(g)
	turn := turns[random.IntN(len(turns))]
	return Arrangement{slices.Clone(turn.Rows), slices.Clone(turn.Columns), turn.Transposed}
}

// Sources returns, for each cell, the cell whose digit moves there.
func (a Arrangement) Sources() []int {
	size := len(a.Rows)
	cells := make([]int, size*size)
	for cell := range cells {
		row, col := cell/size, cell%size
		if a.Transposed {
			row, col = col, row
		}
		cells[cell] = a.Rows[row]*size + a.Columns[col]
	}
	return cells
}

// shuffledBands orders the lines of a board so that each band of width lines stays together.
func shuffledBands(size, width int, random *rand.Rand) (lines []int) {
	for _, band := range random.Perm(size / width) {
		for _, line := range random.Perm(width) {
			lines = append(lines, band*width+line)
		}
	}
	return lines
}

// turnsOf returns those of a square's eight rotations and reflections that take
// every unit to a unit, and every cage to one with its sum. Constraints leave only the first, which moves nothing.
var turnsOf = Derived(func(g *Graph) (turns []Arrangement) {
	var forward, backward []int
	for line := range g.size {
		forward, backward = append(forward, line), append(backward, g.size-1-line)
	}
	orders, unmoved := [][]int{forward, backward}, g.movedRules(Arrangement{Rows: forward, Columns: forward})
	for i := 0; i < 8 && (i == 0 || g.HasOnlyUnitsAndCages()); i++ {
		if turn := (Arrangement{orders[i&1], orders[i>>1&1], i >= 4}); slices.Equal(g.movedRules(turn), unmoved) {
			turns = append(turns, turn)
		}
	}
	return turns
})

// movedRules describes the units and cages of g with their cells moved, in a fixed order.
func (g *Graph) movedRules(a Arrangement) (moved []string) {
	sources := a.Sources()
	add := func(cells iter.Seq[int], sum int) {
		var image []rune
		for cell := range cells {
			image = append(image, rune(sources[cell]))
		}
		slices.Sort(image)
		moved = append(moved, fmt.Sprint(sum, ":", string(image)))
	}
	for unit := range g.Units() {
		add(g.Unit(unit), 0)
	}
	for cage := range g.Cages() {
		add(g.Cage(cage), g.CageSum(cage))
	}
	slices.Sort(moved)
	return moved
}
