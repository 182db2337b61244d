package dataset_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

// unevenness is how many more clues one row or column has than another.
func unevenness(puzzle graph.Board) int {
	size := puzzle.Graph().Size()
	clues := make([]int, 2*size)
	for cell, digit := range puzzle.Digits() {
		if digit != 0 {
			clues[cell/size]++
			clues[size+cell%size]++
		}
	}
	return slices.Max(clues) - slices.Min(clues)
}

func TestPlantedAtAnySize(t *testing.T) {
	for _, c := range []struct {
		options dataset.GenerateOptions
		kind    string
		uneven  int
	}{
		{dataset.GenerateOptions{Size: 49, Variant: "classic", MinClues: 1200, MaxClues: 1320}, "classic", 49},
		{dataset.GenerateOptions{Size: 49, MinClues: 1200, MaxClues: 1320, Balanced: true}, "classic", 0},
		{dataset.GenerateOptions{Size: 100}, "classic", 100},
		{dataset.GenerateOptions{Size: 30, Variant: "boxes=3x10"}, "classic", 30},
		{dataset.GenerateOptions{Size: 37, Variant: "latin", MinClues: 900, MaxClues: 900, Balanced: true}, "latin", 1},
		{dataset.GenerateOptions{Size: 10, Variant: "latin", MinClues: 40, MaxClues: 60}, "latin", 10},
		{dataset.GenerateOptions{Size: 9, Variant: "classic", MinClues: 20, MaxClues: 30, Balanced: true}, "classic", 0},
		{dataset.GenerateOptions{Size: 6, Variant: "thermo", MinClues: 12, MaxClues: 12, Balanced: true}, "thermo", 0},
	} {
		o := c.options
		o.Count, o.Difficulty = 3, dataset.Planted
		seen := map[graph.Board]bool{}
		for record, err := range dataset.Generate(t.Context(), o) {
			if err != nil {
				t.Fatal(err)
			}
			puzzle, half := record.Puzzle, o.Size*o.Size/2
			if clues := puzzle.Clues(); clues < cmp.Or(o.MinClues, half) || clues > cmp.Or(o.MaxClues, half) || unevenness(puzzle) > c.uneven {
				t.Errorf("%+v: %d clues, uneven by %d", o, clues, unevenness(puzzle))
			}
			if !record.Solution.Solves(puzzle) || puzzle.Graph().Kind() != c.kind || seen[record.Solution] {
				t.Errorf("%+v: a wrong or repeated %s board", o, puzzle.Graph().Kind())
			}
			seen[record.Solution] = true
		}
		o.Skip = 2
		for record, err := range dataset.Generate(t.Context(), o) {
			if err != nil || !seen[record.Solution] {
				t.Errorf("%+v: the same seed gave another board, or %v", o, err)
			}
		}
	}
}

func TestPlantedRefusals(t *testing.T) {
	for want, o := range map[string]dataset.GenerateOptions{
		"the only difficulty is planted": {Size: 36},
		"has no other rule":              {Size: 36, Difficulty: dataset.Planted, Variant: "killer"},
		"other rules end at 25x25":       {Size: 36, Difficulty: dataset.Planted, Variant: "diagonal"},
		"from 4 to 100":                  {Size: 102, Difficulty: dataset.Planted},
		"can be balanced":                {Balanced: true},
	} {
		if err := o.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkPlanted36(b *testing.B) {
	for _, err := range dataset.Generate(b.Context(), dataset.GenerateOptions{Count: b.N, Size: 36, Difficulty: dataset.Planted, Threads: 1}) {
		if err != nil {
			b.Fatal(err)
		}
	}
}

// The third mix of this seed draws sandwiches, which take more candidates than a problem may have.
func TestAMixLeavesOutARuleThatIsTooLarge(t *testing.T) {
	options := dataset.GenerateOptions{Count: 3, Size: 25, Difficulty: dataset.Planted, MinClues: 400, MaxClues: 400, Seed: 1}
	if made := len(generateAll(t, options)); made != options.Count {
		t.Errorf("got %d puzzles, want %d", made, options.Count)
	}
}
