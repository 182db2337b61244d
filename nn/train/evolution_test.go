package train

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// briefly makes the attempts of nbp short.
var briefly = []string{"first_horizon=8", "validation_rounds=16", "validations=2"}

// smallNBP is a run on open 6x6 boards and on graphs.
func smallNBP(t *testing.T, assignments ...string) (nn.Model, Options) {
	t.Helper()
	model, err := nn.New(nn.Architecture{Name: nn.NBPName}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return model, Options{Dir: t.TempDir(), Steps: 12, Batch: 4, Threads: 1, Recipe: setting(t, slices.Concat(briefly, assignments)...), Sources: []Source{
		{Name: "boards", Generate: planted(20, 6, "classic", 6, 12, false)},
		{Name: "graphs", Generate: generation{Problem: "colouring", Count: 20, Size: 20}},
	}}
}

func TestNBPLearnsAFamily(t *testing.T) {
	model, options := smallNBP(t, "first_horizon=40", "lengthening=0", "validation_rounds=40", "validations=1")
	options.Steps, options.Sources = 80, []Source{{Generate: generation{Problem: "queens", Count: 50, Size: 12}}}
	options.Validation = &Source{Generate: generation{Problem: "queens", Count: 50, Size: 12, Seed: 1}}
	barely := options
	barely.Dir, barely.Steps, barely.Rate = "", 1, 1e-9
	before := mustRun(t, model.Clone(), barely).Validation
	after := mustRun(t, model, options).Validation
	if after.MeanRounds > 0.9*before.MeanRounds || after.PuzzleAccuracy <= before.PuzzleAccuracy {
		t.Errorf("validation went from %+v to %+v", before, after)
	}
}

func TestNBPLogsItsOwnFigures(t *testing.T) {
	model, options := smallNBP(t, "lengthening=0.5")
	mustRun(t, model, options)
	metrics, err := ReadMetrics(options.Dir)
	if err != nil {
		t.Fatal(err)
	}
	if last := metrics[len(metrics)-1]; last.Solved == nil || last.Horizon <= 8 || strings.Contains(string(read(t, options.Dir, metricsFile)), `"cell_accuracy":0`) {
		t.Errorf("the last metric is %+v", last)
	}
}

func TestThreadsAndResumingChangeNothingForNBP(t *testing.T) {
	model, alone := smallNBP(t, "augment=true")
	mustRun(t, model, alone)

	model, options := smallNBP(t, "augment=true")
	options.Threads, options.Resume = 3, true
	runUntil(t, 2, model, options)
	// As after a kill, the checkpoint is older than the other files.
	older := read(t, options.Dir, lastFile)
	runUntil(t, 8, model, options)
	put(t, options.Dir, lastFile, string(older))
	mustRun(t, model, options)
	checkSameRun(t, options.Dir, alone.Dir)
}

func TestNBPNeitherSeeksNorReadsSolutions(t *testing.T) {
	model, given := smallNBP(t)
	given.Sources = given.Sources[:1]
	records := given.Sources[0].generate(t.Context(), 1, 0)
	given.Sources[0].Records = records
	mustRun(t, model, given)

	model, withheld := smallNBP(t)
	withheld.Sources = withheld.Sources[:1]
	withheld.Sources[0].Records = func(yield func(dataset.Record, error) bool) {
		for record, err := range records {
			if !yield(dataset.Record{Puzzle: record.Puzzle}, err) {
				return
			}
		}
	}
	withheld.Loading = func(_ Source, _, searched int) {
		if searched > 0 {
			t.Error("a solution was sought")
		}
	}
	mustRun(t, model, withheld)
	checkSameRun(t, withheld.Dir, given.Dir)
}

func TestNBPLeavesOutWhatForcedMovesSettle(t *testing.T) {
	easy := textSource(t, puzzleLines(0, 5))
	model, options := smallNBP(t)
	options.Sources = []Source{easy}
	checkRefused(t, model, options, "forced moves settle every puzzle")

	warnings := ""
	options.Sources = []Source{textSource(t, puzzleLines(0, 5)+"1...............\n"), textSource(t, puzzleLines(5, 9))}
	options.NoValidation, options.Warn = true, func(w string) { warnings += w }
	if p := mustRun(t, model, options); p.Step != options.Steps || strings.Count(warnings, "nothing to learn") != 1 {
		t.Errorf("ended at step %d, with the warnings %q", p.Step, warnings)
	}
}

func TestSetsTakeTurnsByWeight(t *testing.T) {
	e := evolution{sampler: sampler{recipe: &Recipe{BatchRecipe: BatchRecipe{Batch: 4}}, data: &puzzles{sets: []*set{{weight: 1}, {weight: 3}, {weight: 0}}}}}
	e.joins = []int{1000, 100, 0}
	var turns [3]float64
	for turn := range 400 {
		turns[e.setOf(turn/4, turn%4)]++
		if math.Abs(turns[0]-float64(turn+1)/4) > 3 || turns[2] > 0 {
			t.Fatalf("the first %d turns went to %v", turn+1, turns)
		}
	}
}

func TestALateSetWaitsForItsStep(t *testing.T) {
	e := evolution{sampler: sampler{recipe: &Recipe{BatchRecipe: BatchRecipe{Batch: 1}}, data: &puzzles{sets: []*set{{weight: 1e9, since: 5}, {weight: 1}}}}}
	e.joins = []int{100, 100}
	for step := range 10 {
		if late := e.setOf(step, 0) == 0; late != (step >= 5) {
			t.Errorf("step %d: the late set has the turn: %v", step, late)
		}
	}

	model, options := smallNBP(t)
	for i := range options.Sources {
		options.Sources[i].Since = 1
	}
	if _, err := Run(t.Context(), model, options); err == nil || !strings.Contains(err.Error(), "first step has no puzzles") {
		t.Errorf("with only late sets: %v", err)
	}
}

func TestSmallProblemsComeFirst(t *testing.T) {
	recipe := &Recipe{BatchRecipe: BatchRecipe{Batch: 100}, EvolutionRecipe: EvolutionRecipe{SmallFirst: 29}}
	e := evolution{sampler: sampler{recipe: recipe, data: &puzzles{sets: []*set{{weight: 1}, {weight: 1}}}}, joins: []int{100, 400}}
	for step, want := range map[int]int{0: 2, 19: 20, 29: 50, 60: 50} {
		large := 0
		for place := range recipe.Batch {
			large += e.setOf(step, place)
		}
		if large < want-2 || large > want+2 {
			t.Errorf("at step %d the large set has %d turns, want about %d", step, large, want)
		}
	}
}

func TestNBPGoesOnFromItsFirstWeightsForATime(t *testing.T) {
	model, first := smallNBP(t)
	mustRun(t, model, first)
	before := slices.Clone(model.Weights().Data)
	_, options := smallNBP(t)
	options.Init, options.Steps, options.Time, options.Rate = filepath.Join(first.Dir, lastFile), 0, 10*time.Millisecond, 1e-9
	if p := mustRun(t, model, options); p.Done != 1 || distance(before, model.Weights().Data) > 1e-4 {
		t.Errorf("got %+v, and moved by %g", p, distance(before, model.Weights().Data))
	}
}

func TestNBPRecordsOnlyItsOwnSettingsAndUsesThem(t *testing.T) {
	model, options := smallNBP(t, "optimizer=muon", "life=3")
	warnings := ""
	options.Warn = func(w string) { warnings += w }
	mustRun(t, model, options)
	last, err := checkpoints.Load(filepath.Join(options.Dir, lastFile))
	if err != nil {
		t.Fatal(err)
	}
	var recorded map[string]any
	err = json.Unmarshal(last.Training.Recipe, &recorded)
	if err != nil || recorded["first_horizon"] != 8.0 || recorded["optimizer"] != nil || !strings.HasSuffix(warnings, "nbp: optimizer, life") {
		t.Errorf("recorded %v, with the warnings %q (error %v)", recorded, warnings, err)
	}
	changed, options := smallNBP(t, "spread=0.1")
	mustRun(t, changed, options)
	if slices.Equal(changed.Weights().Data, model.Weights().Data) {
		t.Error("the spread changes nothing")
	}
}
