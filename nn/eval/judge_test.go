package eval

import (
	"math"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/search"
)

func TestBands(t *testing.T) {
	for rating, want := range map[float64][2]float64{
		-1: {0, 1}, 0: {0, 1}, 0.9: {0, 1}, 1: {1, 2}, 11.9: {11, 12}, 19: {12, 20}, 999: {500, 1000}, 1000: {1000, 0}, 1e9: {1000, 0},
	} {
		if got := bandScore(bandOf(RatingFile, rating), Score{}); got.From != want[0] || got.Below != want[1] {
			t.Errorf("%v: got %+v, want %v", rating, got, want)
		}
	}
}

// Clues go one by one until the tree is past the highest band, under both solvers of package search.
func TestTheLimitOnRatingNeverChangesABand(t *testing.T) {
	for _, size := range []int{6, 9} {
		for _, record := range generated(t, dataset.GenerateOptions{Count: 5, Size: size}) {
			for puzzle, cell, rating := record.Puzzle, 0, 0; rating < 1000; cell++ {
				puzzle = puzzle.With(cell, 0)
				rating = must(search.Rating(t.Context(), puzzle, math.MaxInt))
				if got, want := must(rate(t.Context(), dataset.Record{Puzzle: puzzle})), bandOf(RatingComputed, float64(rating)); got != want {
					t.Fatalf("%v: got %v, want %v", puzzle, got, want)
				}
			}
		}
	}
}

func TestEmptyBoardsAreRatedInTheHighestBand(t *testing.T) {
	for _, size := range []int{6, 9, 16, 25} {
		empty := must(graph.Parse(strings.Repeat(".", size*size)))
		if got := bandScore(must(rate(t.Context(), dataset.Record{Puzzle: empty})), Score{}); got.From != 1000 || got.Source != RatingComputed {
			t.Errorf("size %d: got %+v", size, got)
		}
	}
}
