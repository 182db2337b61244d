package dataset_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/search"
)

func isConnected(size int, cells []int) bool {
	reached := cells[:1:1]
	for i := 0; i < len(reached); i++ {
		for _, cell := range cells {
			rows, cols := cell/size-reached[i]/size, cell%size-reached[i]%size
			if rows*rows+cols*cols == 1 && !slices.Contains(reached, cell) {
				reached = append(reached, cell)
			}
		}
	}
	return len(reached) == len(cells)
}

// checkDrawn checks the regions and cages that were drawn for a puzzle.
func checkDrawn(t *testing.T, puzzle graph.Board, variant string) {
	t.Helper()
	g := puzzle.Graph()
	for region := 0; region < g.Size() && strings.Contains(variant, "jigsaw"); region++ {
		if !isConnected(g.Size(), slices.Collect(g.Unit(2*g.Size()+region))) {
			t.Errorf("%s: region %d is in pieces", g.Variant(), region+1)
		}
	}
	if !strings.Contains(variant, "killer") {
		return
	}
	caged, usual := 0, 0
	for cage := range g.Cages() {
		cells := slices.Collect(g.Cage(cage))
		if caged += len(cells); len(cells) >= 2 && len(cells) <= 5 {
			usual++
		}
		if !isConnected(g.Size(), cells) {
			t.Errorf("%s: cage %d is in pieces", g.Variant(), cage+1)
		}
	}
	if caged != g.Cells() || puzzle.Clues() != 0 || g.Size() > 4 && 4*usual < 3*g.Cages() {
		t.Errorf("%v under %s: want short cages everywhere, and no givens", puzzle, g.Variant())
	}
}

func TestGeneratedVariantsAreWhatWasAskedFor(t *testing.T) {
	for kind, o := range map[string]dataset.GenerateOptions{
		"diagonal":               {Count: 5, Variant: "diagonal"},
		"windoku+disjoint":       {Count: 2, Variant: "disjoint windoku", MinClues: 20, MaxClues: 24},
		"latin":                  {Count: 5, Variant: "latin", Size: 5, Difficulty: dataset.Hard, Climbs: 10},
		"classic":                {Count: 5, Variant: "boxes=4x2", Size: 8},
		"jigsaw":                 {Count: 8, Variant: "jigsaw"},
		"jigsaw+diagonal":        {Count: 2, Variant: "jigsaw diagonal", Size: 12, Difficulty: dataset.Easy},
		"killer":                 {Count: 5, Variant: "killer"},
		"diagonal+killer":        {Count: 5, Variant: "diagonal cage=7:r1c1r1c2r2c1", Size: 6},
		"latin+killer":           {Count: 100, Variant: "killer latin cage=3:r1c1r1c2", Size: 4},
		"jigsaw+killer":          {Count: 5, Variant: "killer jigsaw", Size: 7, Difficulty: dataset.Easy},
		"jigsaw+diagonal+killer": {Count: 2, Variant: "killer jigsaw diagonal", Size: 7, Difficulty: dataset.Hard, Climbs: 10},
	} {
		layouts := map[*graph.Graph]bool{}
		for _, record := range generateAll(t, o) {
			puzzle := record.Puzzle
			layouts[puzzle.Graph()] = true
			rating, _ := search.Rating(t.Context(), puzzle, 100_000)
			if puzzle.Graph().Kind() != kind || !record.Solution.Solves(puzzle) || !hasOneSolution(t, puzzle) ||
				record.Rating != float64(rating) || o.Difficulty == dataset.Easy && rating != 0 {
				t.Fatalf("%s: got %+v under %s", kind, record, puzzle.Graph().Variant())
			}
			if o.MaxClues != 0 && (puzzle.Clues() < o.MinClues || puzzle.Clues() > o.MaxClues) ||
				o.MaxClues == 0 && o.Difficulty == "" && hasSpareClue(t, puzzle) {
				t.Errorf("%s: %v has the wrong clues", kind, puzzle)
			}
			checkDrawn(t, puzzle, o.Variant)
		}
		if draws := strings.Contains(o.Variant, "jigsaw") || strings.Contains(o.Variant, "killer"); draws != (10*len(layouts) > 9*o.Count) {
			t.Errorf("%s: %d layouts for %d puzzles", kind, len(layouts), o.Count)
		}
	}
}

func TestVariantsDependOnlyOnSeedAndIndex(t *testing.T) {
	lines := func(o dataset.GenerateOptions) (lines []string) {
		o.Count, o.Size, o.Variant, o.Seed = 12, 6, "jigsaw killer", 3
		for _, record := range generateAll(t, o) {
			lines = append(lines, fmt.Sprint(record.Solution, record.Rating, record.Puzzle.Graph().Variant()))
		}
		return lines
	}
	all := lines(dataset.GenerateOptions{Threads: 1})
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(all, "\n"))))[:16]; got != "8ee9e521139feffb" {
		t.Errorf("the seed has other puzzles now: %s", got)
	}
	if got := lines(dataset.GenerateOptions{Threads: 3, Skip: 5}); !slices.Equal(got, all[5:]) {
		t.Errorf("skipping 5 gave %q", got)
	}
	shard := dataset.Shard{Index: 2, Count: 3}
	if got := lines(dataset.GenerateOptions{Shard: shard, Skip: 5}); !slices.Equal(got, []string{all[7], all[10]}) {
		t.Errorf("the shard gave %q", got)
	}
	if got := lines(dataset.GenerateOptions{Shard: shard, Skip: math.MaxInt}); got != nil {
		t.Errorf("skipping all gave %q", got)
	}
}

func TestVariantsThatCannotBeGenerated(t *testing.T) {
	for want, o := range map[string]dataset.GenerateOptions{
		`"zipper": no such rule`:     {Variant: "killer zipper"},
		"does not go with disjoint":  {Variant: "jigsaw disjoint"},
		"prime size":                 {Variant: "jigsaw", Size: 13},
		"up to 16x16":                {Variant: "killer", Size: 25},
		"without givens":             {Variant: "killer", MinClues: 5},
		"classic 9x9":                {Variant: "killer", Difficulty: dataset.Extreme},
		"out of reach":               {Variant: "diagonal", MaxClues: 7},
		"proved that there is none":  {Variant: "cage=1:r1c1 cage=1:r1c2"},
		"regions could be filled":    {Variant: "jigsaw cage=1:r1c1 cage=1:r1c2", Size: 4},
		"cages that leave one":       {Variant: "killer cage=10:r1c1r1c2r1c3r1c4 cage=10:r2c1r2c2r2c3r2c4", Size: 4},
		"no puzzle with 3 to 3 clue": {Variant: "latin", Size: 4, MinClues: 3, MaxClues: 3},
	} {
		o.Count = 1
		var last error
		for _, last = range dataset.Generate(t.Context(), o) {
			continue
		}
		if !strings.Contains(fmt.Sprint(last), want) {
			t.Errorf("%+v: got %v, want %q", o, last, want)
		}
	}
}

// The hashes are those of the first release, for each way in which a board is filled and proved.
func TestSeedsKeepTheirVariants(t *testing.T) {
	for _, c := range []struct {
		size          int
		variant, want string
	}{
		{9, "", "9e86b03c706b"},
		{9, "killer", "47ead0e36da5"},
		{9, "jigsaw", "59d6e489aeaf"},
		{9, "windoku", "9a6351782bff"},
		{16, "", "c6eaedcddf02"},
		{12, "diagonal", "8a4db140e9cc"},
		{12, "jigsaw", "89cdc07d9a4f"},
		{12, "cage=39:r1c1r1c2r2c1r2c2r3c1r3c2", "f333cb166a61"},
	} {
		hash := sha256.New()
		for record, err := range dataset.Generate(t.Context(), dataset.GenerateOptions{Seed: 5, Count: 2, Size: c.size, Variant: c.variant}) {
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(hash, "%v,%v,%d\n", record.Puzzle, record.Solution, int(record.Rating))
		}
		if got := fmt.Sprintf("%x", hash.Sum(nil)[:6]); got != c.want {
			t.Errorf("size %d %s: the seed has other puzzles now: %s", c.size, c.variant, got)
		}
	}
}
