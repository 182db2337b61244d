package dataset_test

import (
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
)

func TestExtremePuzzlesResistProbingAndShardWithinFamilies(t *testing.T) {
	options := dataset.GenerateOptions{Count: 5, Difficulty: dataset.Extreme, Climbs: 1, Family: 3, Threads: 2}
	records := generateAll(t, options)
	for _, r := range records {
		resists := new(bitboard.Prober).Resists(bitboard.Simplified((*[bitboard.Cells]uint8)(r.Puzzle.Digits())), 100)
		if !resists || !r.Solution.Solves(r.Puzzle) || !hasOneSolution(t, r.Puzzle) || hasSpareClue(t, r.Puzzle) {
			t.Errorf("%v is not a minimal puzzle that resists probing", r.Puzzle)
		}
	}
	options.Shard, options.Threads = dataset.Shard{Index: 2, Count: 2}, 1
	if got := generateAll(t, options); len(records) != 5 || !slices.Equal(got, []dataset.Record{records[1], records[3]}) {
		t.Errorf("the second shard of %v is %v", records, got)
	}
}

func TestVariedPuzzlesAreMinimalAndSomeHideThreeDigits(t *testing.T) {
	options := dataset.GenerateOptions{Count: 12, Difficulty: dataset.Varied, Climbs: 30, Family: 2, Threads: 2}
	records, hiding := generateAll(t, options), 0
	for _, r := range records {
		if !r.Solution.Solves(r.Puzzle) || !hasOneSolution(t, r.Puzzle) || hasSpareClue(t, r.Puzzle) {
			t.Errorf("%v is not a minimal puzzle", r.Puzzle)
		}
		var counts [10]int
		for _, digit := range r.Puzzle.Digits() {
			counts[digit]++
		}
		slices.Sort(counts[:])
		if counts[0]+counts[1]+counts[2] <= 3 {
			hiding++
		}
	}
	if hiding == 0 || hiding == len(records) {
		t.Errorf("%d of %d puzzles nearly lack three digits", hiding, len(records))
	}
	options.Skip, options.Threads = 9, 1
	if got := generateAll(t, options); !slices.Equal(got, records[9:]) {
		t.Errorf("the last three of %v are %v", records, got)
	}
}

func TestExtremeOptionsAreChecked(t *testing.T) {
	for _, options := range []dataset.GenerateOptions{
		{Difficulty: dataset.Extreme, Size: 16},
		{Difficulty: dataset.Extreme, MinClues: 25, MaxClues: 25},
		{Difficulty: dataset.Extreme, Family: -1},
		{Difficulty: dataset.Varied, Variant: "diagonal"},
		{Difficulty: dataset.Hard, Family: 2},
	} {
		if options.Check() == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}
