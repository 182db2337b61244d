package dataset_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/search"
)

func ExampleGenerate() {
	options := dataset.GenerateOptions{Count: 2, Difficulty: dataset.Easy, MinClues: 30, MaxClues: 30, Seed: 1}
	for record, err := range dataset.Generate(context.Background(), options) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(record.Puzzle.Clues(), record.Rating, record.Solution.Solves(record.Puzzle))
	}
	// Output:
	// 30 0 true
	// 30 0 true
}

func generateAll(t *testing.T, options dataset.GenerateOptions) (records []dataset.Record) {
	t.Helper()
	for record, err := range dataset.Generate(t.Context(), options) {
		if err != nil {
			t.Fatalf("%+v: %v", options, err)
		}
		records = append(records, record)
	}
	return records
}

func generatedLines(t *testing.T, options dataset.GenerateOptions) (lines []string) {
	t.Helper()
	for _, record := range generateAll(t, options) {
		lines = append(lines, fmt.Sprint(record.Puzzle, record.Solution, record.Rating))
	}
	return lines
}

func hasOneSolution(t *testing.T, puzzle graph.Board) bool {
	t.Helper()
	count, err := search.Count(t.Context(), puzzle, 2)
	if err != nil {
		t.Fatal(err)
	}
	return count == 1
}

func hasSpareClue(t *testing.T, puzzle graph.Board) bool {
	t.Helper()
	for cell, digit := range puzzle.Digits() {
		if digit != 0 && hasOneSolution(t, puzzle.With(cell, 0)) {
			return true
		}
	}
	return false
}

func TestGeneratedPuzzlesAreWhatWasAskedFor(t *testing.T) {
	for _, o := range []dataset.GenerateOptions{
		{Count: 50, Size: 9},
		{Count: 20, Size: 4},
		{Count: 20, Size: 6},
		{Count: 2, Size: 12},
		{Count: 50, Size: 9, Difficulty: dataset.Easy},
		{Count: 5, Size: 6, Difficulty: dataset.Easy},
		{Count: 1, Size: 16, Difficulty: dataset.Easy},
		{Count: 3, Size: 9, Difficulty: dataset.Hard, Climbs: 10},
		{Count: 3, Size: 4, Difficulty: dataset.Hard},
		{Count: 3, Size: 6, Difficulty: dataset.Hard, Climbs: 20},
		{Count: 3, Size: 9, Difficulty: dataset.Hard, Climbs: 5, MinClues: 28, MaxClues: 30},
		{Count: 1, Size: 9, Difficulty: dataset.Hard, Climbs: 5, MinClues: 81, MaxClues: 81},
		{Count: 3, Size: 6, Difficulty: dataset.Hard, Climbs: 20, MinClues: 12, MaxClues: 12},
		{Count: 3, Size: 9, Difficulty: dataset.Minimal, MinClues: 27, MaxClues: 40},
		{Count: 3, Size: 9, Difficulty: dataset.Easy, MinClues: 22, MaxClues: 22},
		{Count: 2, Size: 9, MinClues: 20, MaxClues: 20},
		{Count: 2, Size: 9, MinClues: 81, MaxClues: 81},
		{Count: 1, Size: 16, MinClues: 105, MaxClues: 110},
		{Count: 1, Size: 25, MinClues: 320, MaxClues: 330},
	} {
		records := generateAll(t, o)
		if len(records) != o.Count {
			t.Errorf("%+v: %d records", o, len(records))
		}
		minimal := o.Difficulty == dataset.Minimal || o.Difficulty != dataset.Easy && o.MaxClues == 0
		for _, r := range records {
			rating, err := search.Rating(t.Context(), r.Puzzle, math.MaxInt)
			switch clues := r.Puzzle.Clues(); {
			case r.Puzzle.Graph().Size() != o.Size || !r.Solution.Solves(r.Puzzle) || !hasOneSolution(t, r.Puzzle):
				t.Errorf("%+v: %v is not a proper puzzle with the solution %v", o, r.Puzzle, r.Solution)
			case err != nil || !r.Rated || r.Rating != float64(rating) || o.Difficulty == dataset.Easy && rating != 0:
				t.Errorf("%+v: %v is rated %v, and search says %d, %v", o, r.Puzzle, r.Rating, rating, err)
			case o.MaxClues != 0 && (clues < o.MinClues || clues > o.MaxClues):
				t.Errorf("%+v: %v has %d clues", o, r.Puzzle, clues)
			case minimal && hasSpareClue(t, r.Puzzle):
				t.Errorf("%+v: %v is not minimal", o, r.Puzzle)
			}
		}
	}
}

func TestGeneratedCluesCoverTheirRange(t *testing.T) {
	seen := map[int]bool{}
	for _, record := range generateAll(t, dataset.GenerateOptions{Count: 80, MinClues: 24, MaxClues: 30}) {
		seen[record.Puzzle.Clues()] = true
	}
	if len(seen) != 7 {
		t.Errorf("got %v", seen)
	}
}

func TestGeneratedSolutionsFavourNoDigit(t *testing.T) {
	var counts [81][9]int
	for _, record := range generateAll(t, dataset.GenerateOptions{Count: 9000, MinClues: 81}) {
		for cell, digit := range record.Solution.Digits() {
			counts[cell][digit-1]++
		}
	}
	for cell, digits := range counts {
		// Five standard deviations around 1,000.
		if slices.Min(digits[:]) < 850 || slices.Max(digits[:]) > 1150 {
			t.Errorf("cell %d held its digits %v times", cell, digits)
		}
	}
}

func TestClimbingRaisesTheRating(t *testing.T) {
	median := func(options dataset.GenerateOptions) float64 {
		var ratings []float64
		for _, record := range generateAll(t, options) {
			ratings = append(ratings, record.Rating)
		}
		slices.Sort(ratings)
		return ratings[len(ratings)/2]
	}
	if minimal, hard := median(dataset.GenerateOptions{Count: 99}), median(dataset.GenerateOptions{Count: 9, Difficulty: dataset.Hard, Climbs: 40}); hard < 10 || minimal > 2 {
		t.Errorf("the median rating is %v for minimal and %v for hard puzzles", minimal, hard)
	}
}

func TestGeneratedSetDependsOnlyOnTheSeed(t *testing.T) {
	for _, o := range []dataset.GenerateOptions{{Count: 100}, {Count: 70, Size: 6}, {Count: 4, Difficulty: dataset.Hard, Climbs: 3}} {
		o.Threads = 1
		whole := generatedLines(t, o)
		if distinct := slices.Compact(slices.Sorted(slices.Values(whole))); len(distinct) != o.Count {
			t.Errorf("%+v: %d distinct puzzles", o, len(distinct))
		}
		o.Threads = 5
		for index := 1; index <= 5; index++ {
			o.Shard = dataset.Shard{Index: index, Count: 5}
			var want []string
			for i, line := range whole {
				if o.Shard.Holds(i) {
					want = append(want, line)
				}
			}
			if !slices.Equal(generatedLines(t, o), want) {
				t.Errorf("%+v is not its part of the whole set", o)
			}
		}
		if o.Shard = (dataset.Shard{}); !slices.Equal(generatedLines(t, o), whole) {
			t.Errorf("%+v differs from one thread", o)
		}
		if o.Seed = 1; slices.Contains(whole, generatedLines(t, o)[0]) {
			t.Errorf("%+v shares a puzzle with seed 0", o)
		}
	}
}

// People rebuild data sets from their seeds, on other processors and with later versions.
func TestSeedsKeepTheirPuzzles(t *testing.T) {
	for want, o := range map[string]dataset.GenerateOptions{
		"87b2f5e7997e": {Count: 20},
		"6cc9844ff898": {Count: 20, Difficulty: dataset.Easy, MinClues: 23, MaxClues: 40},
		"c2b8c126ceea": {Count: 2, Difficulty: dataset.Hard, Climbs: 20},
		"0ccfa7890759": {Count: 1, Size: 12},
	} {
		sum := sha256.Sum256([]byte(strings.Join(generatedLines(t, o), "\n")))
		if got := fmt.Sprintf("%x", sum[:6]); got != want {
			t.Errorf("%+v: digest %s, want %s", o, got, want)
		}
	}
}

func TestGenerateRefusesAtOnce(t *testing.T) {
	for want, o := range map[string]dataset.GenerateOptions{
		"16 clues are out of reach":   {MinClues: 16, MaxClues: 16},
		"4x4 puzzles":                 {Size: 4, MaxClues: 3},
		"25x25 puzzles":               {Size: 25, MinClues: 24, MaxClues: 30},
		"minimal 9x9 puzzles":         {Difficulty: dataset.Minimal, MinClues: 45},
		"82 clues do not fit":         {MinClues: 30, MaxClues: 82},
		"90 clues do not fit":         {MinClues: 90},
		"not a range":                 {MinClues: 30, MaxClues: 24},
		"7x7 board cannot have boxes": {Size: 7},
		"no difficulty":               {Difficulty: "evil"},
		"climbs apply only":           {Climbs: 5},
		"cannot climb":                {Difficulty: dataset.Hard, Climbs: -1},
		"no shard 3 of 2":             {Shard: dataset.Shard{Index: 3, Count: 2}},
		"cannot generate -1":          {Count: -1},
	} {
		var errs []error
		for _, err := range dataset.Generate(t.Context(), o) {
			errs = append(errs, err)
		}
		if len(errs) != 1 || !strings.Contains(fmt.Sprint(errs[0]), want) || o.Check() == nil {
			t.Errorf("%+v: got %v, want %q", o, errs, want)
		}
	}
}

func TestGenerateIsLazy(t *testing.T) {
	endless := dataset.GenerateOptions{Count: math.MaxInt}
	for _, err := range dataset.Generate(t.Context(), endless) {
		if err != nil {
			t.Fatal(err)
		}
		break
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range dataset.Generate(ctx, endless) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("the stream ended with %v", last)
	}
}
