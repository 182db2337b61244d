package train

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/search"
)

func textSource(t *testing.T, text string) Source {
	return Source{Name: "puzzles.txt", Records: dataset.Read(t.Context(), strings.NewReader(text), "puzzles.txt")}
}

// variantLesson returns a solved board of a variant, and a puzzle with every third of its cells.
func variantLesson(t *testing.T, size int, terms string) dataset.Record {
	t.Helper()
	g, err := graph.NewVariant(size, terms)
	if err != nil {
		t.Fatal(err)
	}
	solution, err := search.Solve(t.Context(), g.Empty())
	if err != nil {
		t.Fatal(terms, err)
	}
	givens := make([]uint8, g.Cells())
	for cell := 0; cell < len(givens); cell += 3 {
		givens[cell] = solution.At(cell)
	}
	puzzle, _ := g.Board(givens)
	return dataset.Record{Puzzle: puzzle, Solution: solution}
}

const smallKiller = "cage=3:r1c1r1c2 cage=7:r1c3r1c4 cage=5:r2c1r3c1 cage=6:r3c2r3c3r4c3"

func TestSymmetriesKeepTheRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		size         int
		terms        string
		arrangements int // of the cells, or at least so many if it is 20
	}{
		{9, "", 20}, {6, "", 20}, {6, "boxes=3x2", 20}, {5, "latin", 20},
		{9, "diagonal", 8}, {9, "windoku", 8}, {6, "diagonal", 4}, {6, "disjoint", 4},
		{4, "regions=1111222233334444", 4}, {4, smallKiller, 1}, {4, "cage=5:r1c1r1c2 cage=5:r1c3r1c4", 2},
	} {
		lesson, arrangements, relabelled := variantLesson(t, c.size, c.terms), map[string]bool{}, false
		for range 100 {
			s := lesson.Puzzle.Graph().RandomSymmetry(rng)
			if !s.Apply(lesson.Solution).Solves(s.Apply(lesson.Puzzle)) {
				t.Fatalf("%+v: a symmetry broke the rules", c)
			}
			arrangements[fmt.Sprint(s.Sources)], relabelled = true, relabelled || s.Digits[1] != 1
		}
		if min(len(arrangements), 20) != c.arrangements || relabelled == strings.Contains(c.terms, "cage") {
			t.Errorf("%+v: %d arrangements, relabelled %v", c, len(arrangements), relabelled)
		}
	}
}

func TestTheStoreKeepsVariantsButNotTheirGraphs(t *testing.T) {
	var s store
	const terms = "diagonal cage=4:r1c1r1c2"
	lesson := variantLesson(t, 6, terms)
	s.add(packBoard(lesson.Puzzle, lesson.Solution))
	g := weak.Make(lesson.Puzzle.Graph())
	for i := 0; i < 10 && g.Value() != nil; i++ {
		runtime.GC()
	}
	if g.Value() != nil {
		t.Error("the graph is still alive")
	}
	if got, want := s.at(0, nil, nil), variantLesson(t, 6, terms); got.Puzzle != want.Puzzle || got.Solution != want.Solution {
		t.Errorf("got %v", got)
	}
}

func TestAMixOfVariantsAndSizesTrainsAndResumes(t *testing.T) {
	lessons := []dataset.Record{variantLesson(t, 4, smallKiller), variantLesson(t, 4, ""), variantLesson(t, 6, "diagonal"), variantLesson(t, 5, "latin")}
	mixed := func() (nn.Model, Options) {
		model, options := small(t, nn.RecurrentName)
		options.Resume, options.NoValidation, options.Recipe = true, true, setting(t, "rounds=2", "pool_turns=2", "augment=true")
		options.Sources[0].Records = func(yield func(dataset.Record, error) bool) {
			for _, lesson := range lessons {
				if !yield(lesson, nil) {
					return
				}
			}
		}
		return model, options
	}
	model, alone := mixed()
	mustRun(t, model, alone)
	model, options := mixed()
	options.Threads = 2
	runUntil(t, 15, model, options)
	mustRun(t, model, options)
	checkSameRun(t, options.Dir, alone.Dir)
}

func TestWithAChoiceOfValidationEveryPuzzleIsTrainedOn(t *testing.T) {
	others := Source{Name: "others", Generate: checkpoints.Generation{Count: 25, Size: 4, Seed: 2}}
	for _, validation := range []*Source{nil, &others} {
		model, options := small(t, nn.RecurrentName)
		options.Sources[0] = Source{Name: "four", Generate: checkpoints.Generation{Count: 4, Size: 4}}
		options.Steps, options.Validation, options.NoValidation = 10, validation, validation == nil
		seen := map[graph.Board]bool{}
		got := mustRun(t, tampered(model, func(lessons []nn.Lesson, _ []float32) { seen[lessons[0].Puzzle.(graph.Board)] = true }), options).Validation
		if len(seen) != 4 || (got == nil) != (validation == nil) || got != nil && got.Puzzles != 25 {
			t.Errorf("trained on %d puzzles, and validated %+v", len(seen), got)
		}
		read(t, options.Dir, bestFile)
	}
}

func TestBoardsWithoutABlankAreNotPassedOver(t *testing.T) {
	model, options := small(t, nn.GCNName)
	options.Sources[0] = textSource(t, "1234341221434321\n\n4321214334121234\n")
	checkRefused(t, model, options, "no board has a blank")
	warnings := ""
	options.Sources[0], options.Warn = textSource(t, "1234341221434321\n\n43212143341212..\n"), func(w string) { warnings += w }
	mustRun(t, model, options)
	if !strings.Contains(warnings, "1 of 2 boards have no blank") {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestAPresetResumesInTheMidstOfItsPuzzles(t *testing.T) {
	preset := func() (nn.Model, Options) {
		model, options := small(t, nn.GCNName)
		options.Preset, options.Resume, options.Sources = "tiny", true, []Source{
			{Name: "first", Generate: checkpoints.Generation{Count: 20, Size: 4, Seed: 1}},
			{Name: "second", Generate: checkpoints.Generation{Count: 300, Size: 4, Seed: 2}, Weight: 2},
		}
		return model, options
	}
	model, alone := preset()
	mustRun(t, model, alone)

	model, options := preset()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	made := 0
	options.Loading = func(source Source, count, _ int) {
		if source.Records == nil {
			made++
		}
		if source.Name == "second" && count == 50 {
			cancel()
		}
	}
	if _, err := Run(ctx, model, options); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if config, started, err := Earlier(options.Dir); err != nil || started || config.Data[1].Generated != options.Sources[1].Generate {
		t.Fatalf("the folder does not hold the plan: %+v (error %v)", config, err)
	}
	mustRun(t, model, options)
	if made != 320 {
		t.Errorf("%d puzzles were made for 320", made)
	}
	checkSameRun(t, options.Dir, alone.Dir)
}

func TestThePoolIsBoundedInBytes(t *testing.T) {
	model, _ := nn.New(nn.Architecture{Name: nn.RecurrentName}, 0)
	turns := func(size int, recipe Recipe) int {
		g, _ := graph.OfSize(size)
		data := &puzzles{sets: []*set{{weight: 1}}}
		data.sets[0].add(packBoard(g.Empty(), g.Empty()))
		recipe.Batch = 64
		mean, _ := stateSizes(model, data)
		return recipe.poolTurns(mean)
	}
	if classic, large, before := turns(9, DefaultRecipe(model)), turns(25, DefaultRecipe(model)), turns(25, version1Recipe()); classic != 16 || large != 1 || before != 16 {
		t.Errorf("%d turns on 9x9, %d on 25x25, and there %d in version 1", classic, large, before)
	}
}

func TestValidationLeavesOutWhatIsTrainedOn(t *testing.T) {
	const a, b, c = "1...............\n\n", ".2..............\n\n", "..3.............\n\n"
	for _, test := range []struct {
		data       []string
		validation string
		want       int
		warning    string
	}{
		{[]string{a + b}, c, 1, ""},
		{[]string{a, b}, b + c + a, 1, "2 of the 3"},
		{[]string{a + b, b + c}, "", 1, "1 of the 2"},
		{[]string{a + a}, "", 0, "1 of the 1"},
	} {
		model, options := small(t, nn.GCNName)
		warnings, got := "", 0
		options.Steps, options.Sources, options.Warn = 1, nil, func(w string) { warnings += w }
		for _, text := range test.data {
			options.Sources = append(options.Sources, textSource(t, text))
		}
		if test.validation != "" {
			options.Validation = new(textSource(t, test.validation))
		}
		if v := mustRun(t, model, options).Validation; v != nil {
			got = v.Puzzles
		}
		if got != test.want || !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%+v: validated on %d, with the warnings %q", test, got, warnings)
		}
	}
	model, options := small(t, nn.GCNName)
	options.Validation = &options.Sources[0]
	checkRefused(t, model, options, "also in the training data")
}

func TestOnlyTheRatioOfTheWeightsMatters(t *testing.T) {
	trained := func(weight float64) []float32 {
		model, options := small(t, nn.RecurrentName)
		options.Steps, options.Dir, options.Sources = 4, "", nil
		for seed := range uint64(2) {
			options.Sources = append(options.Sources, Source{Weight: weight, Generate: checkpoints.Generation{Count: 5, Size: 4, Seed: seed}})
		}
		mustRun(t, model, options)
		return model.Weights().Data
	}
	want := trained(1)
	for _, weight := range []float64{1e308, 5e-324} {
		if !slices.Equal(trained(weight), want) {
			t.Errorf("two weights of %g train otherwise than two of 1", weight)
		}
	}
}
