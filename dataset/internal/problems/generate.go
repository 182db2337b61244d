package problems

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Threshold is about the mean degree above which a large random graph cannot be coloured:
// (2k - 1) ln k - 1. It is rounded, so that it is the same on every platform.
func Threshold(colours int) float64 {
	return (math.Round(10*float64(2*colours-1)*math.Log(float64(colours))) - 10) / 10
}

// MostEdges is the number of pairs of vertices that differ, when the colours are used equally.
func MostEdges(vertices, colours int) int {
	each, larger := vertices/colours, vertices%colours
	return (vertices*vertices - larger*(each+1)*(each+1) - (colours-larger)*each*each) / 2
}

// Colouring plants a solution: it deals out the colours equally, and draws the edges among
// the pairs that differ. There must be no more edges than [MostEdges].
func Colouring(random *rand.Rand, vertices, edges, colours int) (p Problem, err error) {
	graph := newColouring(vertices, colours)
	p = Problem{Name: fmt.Sprintf("%d vertices, %d edges, %d colours", vertices, edges, colours), Colours: colours, Solution: random.Perm(vertices)}
	palette := random.Perm(colours) // or the first colours would be those used once more
	for v, place := range p.Solution {
		p.Solution[v] = palette[place%colours]
	}
	for len(graph.edges) < edges {
		if u, v := random.IntN(vertices), random.IntN(vertices); p.Solution[u] != p.Solution[v] {
			graph.join(u, v)
		}
	}
	p.Cover, err = graph.Problem()
	return p, err
}

// Queens plants a solution: it places the queens, and blocks squares among the others.
// The size must be at least 4, and there must be an open square for each queen.
func Queens(random *rand.Rand, size, blocked int) (Problem, error) {
	queens := placeQueens(random, size)
	isBlocked := make([]bool, size*size)
	others := slices.DeleteFunc(random.Perm(size*size), func(square int) bool { return queens[square/size] == square%size })
	for _, square := range others[:blocked] {
		isBlocked[square] = true
	}
	diagonals := 2*size - 1
	l := &listing{primary: 2 * size}
	for kind, count := range []int{size, size, diagonals, diagonals} {
		for i := range count {
			l.items = append(l.items, itemf("%c%d", "rcab"[kind], i+1))
		}
	}
	var chosen []int
	for square, isBlocked := range isBlocked {
		row, column := square/size, square%size
		if queens[row] == column {
			chosen = append(chosen, len(l.options))
		}
		if !isBlocked {
			l.options = append(l.options, []int{row, size + column, 2*size + row + column, 2*size + diagonals + size - 1 - row + column})
		}
	}
	return l.problem(fmt.Sprintf("%d queens, %d blocked", size, blocked), chosen)
}

// placeQueens returns the column of each row's queen. It swaps columns while that adds no
// attack, and starts again if it is stuck.
func placeQueens(random *rand.Rand, size int) []int {
	for {
		queens, attacks := random.Perm(size), 0
		onDiagonal := make([]int, 4*size)
		count := func(row, change int) {
			for _, diagonal := range [2]int{row + queens[row], 3*size + row - queens[row]} {
				attacks -= max(onDiagonal[diagonal]-1, 0)
				onDiagonal[diagonal] += change
				attacks += max(onDiagonal[diagonal]-1, 0)
			}
		}
		swap := func(a, b int) {
			count(a, -1)
			count(b, -1)
			queens[a], queens[b] = queens[b], queens[a]
			count(a, 1)
			count(b, 1)
		}
		for row := range size {
			count(row, 1)
		}
		for range 20 * size * size {
			if attacks == 0 {
				return queens
			}
			if a, b, before := random.IntN(size), random.IntN(size), attacks; a != b {
				swap(a, b)
				if attacks > before {
					swap(a, b)
				}
			}
		}
	}
}
