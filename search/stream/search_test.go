package stream

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/search"
)

func TestAgreesWithSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		// Fewer givens make more solutions, and a stray one often leaves none.
		puzzle := parse(t, sample)
		for range 6 {
			puzzle = puzzle.With(random.IntN(81), 0)
		}
		if stray := puzzle.With(random.IntN(81), uint8(1+random.IntN(9))); stray.Check() == nil {
			puzzle = stray
		}
		var want []string
		for solution, err := range search.Solutions(t.Context(), puzzle) {
			if err != nil {
				t.Fatal(err)
			}
			want = append(want, string(solution.Digits()))
		}
		got := solve(t, puzzle, -1)
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%v: the %d solutions differ from search's %d", puzzle, len(got), len(want))
		}
	}
}

func TestALargeBoardIsRefused(t *testing.T) {
	g, _ := graph.OfSize(36)
	var refusal error
	for _, err := range Solutions(t.Context(), g.Empty()) {
		refusal = err
		break
	}
	if refusal == nil || !strings.Contains(refusal.Error(), "up to 25x25, and this one is 36x36") {
		t.Errorf("got %v", refusal)
	}
}
