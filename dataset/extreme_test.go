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
		probed := bitboard.Simplified((*[bitboard.Cells]uint8)(r.Puzzle.Digits())).Probed()
		if probed.OpenCandidates() < 100 || !r.Solution.Solves(r.Puzzle) || !hasOneSolution(t, r.Puzzle) || hasSpareClue(t, r.Puzzle) {
			t.Errorf("%v is not a minimal puzzle that resists probing", r.Puzzle)
		}
	}
	options.Shard, options.Threads = dataset.Shard{Index: 2, Count: 2}, 1
	if got := generateAll(t, options); len(records) != 5 || !slices.Equal(got, []dataset.Record{records[1], records[3]}) {
		t.Errorf("the second shard of %v is %v", records, got)
	}
}

func TestExtremeOptionsAreChecked(t *testing.T) {
	for _, options := range []dataset.GenerateOptions{
		{Difficulty: dataset.Extreme, Size: 16},
		{Difficulty: dataset.Extreme, MinClues: 25, MaxClues: 25},
		{Difficulty: dataset.Extreme, Family: -1},
		{Difficulty: dataset.Hard, Family: 2},
	} {
		if options.Check() == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}
