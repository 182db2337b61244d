package generate

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

// subsquares counts the pairs of rows and of columns whose four cells hold just two digits.
func subsquares(digits []uint8, size int) (count int) {
	for a := range size {
		var place [graph.MaxLargeSize + 1]int
		for col := range size {
			place[digits[a*size+col]] = col
		}
		for b := range a {
			for col := range size {
				if other := place[digits[b*size+col]]; other < col && digits[b*size+other] == digits[a*size+col] {
					count++
				}
			}
		}
	}
	return count
}

// meanOverlap is the mean square of the number of digits that a box's row shares with
// that of a box in the next band and stack. A pattern has the same rows in every box.
func meanOverlap(digits []uint8, g *graph.Graph) float64 {
	size := g.Size()
	boxRows, boxCols := g.Box()
	sum, pairs := 0, 0
	for row := range size - boxRows {
		for col := 0; col+boxCols < size; col += boxCols {
			shared := 0
			for _, digit := range digits[row*size+col:][:boxCols] {
				shared += bytes.Count(digits[(row+boxRows)*size+col+boxCols:][:boxCols], []uint8{digit})
			}
			sum, pairs = sum+shared*shared, pairs+1
		}
	}
	return float64(sum) / float64(pairs)
}

// The public boards of 36x36 to 81x81 have 0.23 to 0.26 subsquares for each cell, as
// estimated from their givens. Random Latin squares tend to a quarter.
func TestWalksLoseThePattern(t *testing.T) {
	const boards = 10
	random := rand.New(rand.NewPCG(1, 2))
	near := func(got, want float64) bool { return math.Abs(got/want-1) < 0.08 }
	for _, size := range []int{26, 36, 49, 64} {
		g, _ := graph.OfSize(size)
		_, width := g.Box()
		n, k := float64(size), float64(width)
		chance := k*k/n + k*k*(k-1)*(k-1)/n/(n-1) // for two random sets of k digits
		if pattern := patterned(g); near(float64(subsquares(pattern, size)), n*n/4) && near(meanOverlap(pattern, g), chance) {
			t.Errorf("size %d: the pattern itself would pass", size)
		}
		var inClassic, inLatin, overlap float64
		for range boards {
			digits := randomClassic(g, random)
			inClassic += float64(subsquares(digits, size)) / boards
			overlap += meanOverlap(digits, g) / boards
			inLatin += float64(subsquares(randomLatin(size, random), size)) / boards
		}
		if !near(inClassic, n*n/4) || !near(inLatin, n*n/4) || !near(overlap, chance) {
			t.Errorf("size %d: %.0f and %.0f subsquares, want %.0f; an overlap of %.2f, want %.2f", size, inClassic, inLatin, n*n/4, overlap, chance)
		}
	}
}

// Of the 576 Latin squares of order 4, a quarter have 12 subsquares, and the rest have 4.
func TestRandomLatinIsUniform(t *testing.T) {
	const draws = 6000
	random, seen, rich := rand.New(rand.NewPCG(3, 4)), map[string]bool{}, 0
	for range draws {
		digits := randomLatin(4, random)
		seen[string(digits)] = true
		rich += subsquares(digits, 4) / 12
	}
	if len(seen) != 576 || math.Abs(float64(rich)/draws-0.25) > 0.02 {
		t.Errorf("%d different squares, and %d of %d with 12 subsquares", len(seen), rich, draws)
	}
}
