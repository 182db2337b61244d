package generate

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// This file makes planted classic boards and Latin squares without search, and so at any
// size. A full board starts as a pattern, and loses it on a random walk among full boards.

// A walk is this long for each row of the board. The counts of 2x2 subsquares and of
// repeats in boxes settle within a fifth of it.
const walkPerRow = 50

// walked returns a random full board of the recipe's graph, with some of its cells as clues.
func (r Recipe) walked(random *rand.Rand) (Result, error) {
	var digits []uint8
	if r.Graph.IsLatin() {
		digits = randomLatin(r.Graph.Size(), random)
	} else {
		digits = randomClassic(r.Graph, random)
	}
	full, err := r.Graph.Board(digits)
	if err != nil {
		return Result{}, err
	}
	solution := r.Graph.RandomSymmetry(random).Apply(full)
	puzzle, err := r.Graph.Board(r.someClues(solution.Digits(), random))
	return Result{Puzzle: puzzle, Solution: solution}, err
}

// someClues returns a solution with so many of its cells left as the recipe asks for, or else with half.
func (r Recipe) someClues(solution []uint8, random *rand.Rand) []uint8 {
	size, low, high := r.Graph.Size(), r.MinClues, r.MaxClues
	if !r.boundsClues() {
		low, high = size/2*size, size/2*size
	}
	clues := low + random.IntN(high-low+1)
	cells := random.Perm(len(solution))
	if r.Balanced {
		// Only a multiple of the size gives each line exactly as many.
		if fewest, most := (low+size-1)/size, high/size; fewest <= most {
			clues = size * (fewest + random.IntN(most-fewest+1))
		}
		cells = balanced(cells, size, random)
	}
	puzzle := make([]uint8, len(solution))
	for _, cell := range cells[:clues] {
		puzzle[cell] = solution[cell]
	}
	return puzzle
}

// balanced orders the cells by their digits in a random Latin square. However many
// are then taken from the start, no row or column gets two more than another.
func balanced(cells []int, size int, random *rand.Rand) []int {
	square := randomLatin(size, random)
	slices.SortStableFunc(cells, func(a, b int) int { return cmp.Compare(square[a], square[b]) })
	return cells
}

// patterned returns a full board that obeys rows, columns, boxes and disjoint groups.
func patterned(g *graph.Graph) []uint8 {
	boxRows, boxCols := g.Box()
	digits := make([]uint8, g.Cells())
	for cell := range digits {
		row, col := cell/g.Size(), cell%g.Size()
		digits[cell] = uint8((row+col/boxCols)%boxRows*boxCols + (row/boxRows+col)%boxCols + 1)
	}
	return digits
}

// randomClassic lets two rows of a band trade digits, then two columns of a stack, and so on.
func randomClassic(g *graph.Graph, random *rand.Rand) []uint8 {
	size, digits := g.Size(), patterned(g)
	boxRows, boxCols := g.Box()
	twoLines := func(width int) (a, b int) {
		a = random.IntN(size)
		return a, a - a%width + (a+1+random.IntN(width-1))%width
	}
	for range walkPerRow * size {
		a, b := twoLines(boxRows)
		tradeCycles(digits[a*size:], digits[b*size:], size, 1, random)
		a, b = twoLines(boxCols)
		tradeCycles(digits[a:], digits[b:], size, size, random)
	}
	return digits
}

// tradeCycles has two parallel lines, whose cells are stride apart, trade digits. The places
// fall into cycles, within which both lines have the same digits. Each is traded at even odds.
func tradeCycles(a, b []uint8, size, stride int, random *rand.Rand) {
	var placeInA [graph.MaxLargeSize + 1]int
	var seen [graph.MaxLargeSize]bool
	for place := range size {
		placeInA[a[place*stride]] = place
	}
	for start := range size {
		trades := !seen[start] && random.IntN(2) == 0
		for place := start; !seen[place]; {
			at := place * stride
			seen[place], place = true, placeInA[b[at]]
			if trades {
				a[at], b[at] = b[at], a[at]
			}
		}
	}
}

// latin is a Latin square, as the triples of a row, a column and a digit from 0.
// Any two of those give the third.
type latin struct {
	rowOf, colOf, digitOf [graph.MaxLargeSize][graph.MaxLargeSize]uint8
}

type triple struct{ row, col, digit uint8 }

// through returns the row, the column and the digit that each complete the other two of t.
func (l *latin) through(t triple) triple {
	return triple{l.rowOf[t.col][t.digit], l.colOf[t.row][t.digit], l.digitOf[t.row][t.col]}
}

// point makes u what [latin.through] returns for t.
func (l *latin) point(t, u triple) {
	l.rowOf[t.col][t.digit], l.colOf[t.row][t.digit], l.digitOf[t.row][t.col] = u.row, u.col, u.digit
}

// randomLatin takes Jacobson and Matthews's walk, which tends to every Latin square equally.
func randomLatin(size int, random *rand.Rand) []uint8 {
	var l latin
	for cell := range size * size {
		t := triple{uint8(cell / size), uint8(cell % size), uint8((cell/size + cell) % size)}
		l.point(t, t)
	}
	for range walkPerRow * size {
		l.insert(triple{uint8(random.IntN(size)), uint8(random.IntN(size)), uint8(random.IntN(size))}, random)
	}
	digits := make([]uint8, size*size)
	for cell := range digits {
		digits[cell] = l.digitOf[cell/size][cell%size] + 1
	}
	return digits
}

// insert adds a triple, and mends the square. The triple and what it displaces are the
// opposite corners of a cube, four of whose corners come while four go. If the square
// lacks the far corner, it owes it: that one is added next, with two ways to go in each direction.
func (l *latin) insert(near triple, random *rand.Rand) {
	far, stays := l.through(near), near
	for far != near {
		there := l.through(far)
		for _, t := range [...]triple{{near.row, far.col, far.digit}, {far.row, near.col, far.digit}, {far.row, far.col, near.digit}} {
			l.point(t, t)
		}
		l.point(near, stays)
		if there == far {
			return
		}
		near, far, stays = far, near, there
		ways := random.Uint64()
		far.row, stays.row = swapIf(ways&1 != 0, far.row, stays.row)
		far.col, stays.col = swapIf(ways&2 != 0, far.col, stays.col)
		far.digit, stays.digit = swapIf(ways&4 != 0, far.digit, stays.digit)
	}
}

func swapIf(swap bool, a, b uint8) (uint8, uint8) {
	if swap {
		return b, a
	}
	return a, b
}
