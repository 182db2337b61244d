package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

var bothModels = []string{nn.RecurrentName, nn.GCNName}

// small is the run that most tests make: 4x4 boards and a narrow model.
func small(t *testing.T, name string) (nn.Model, Options) {
	t.Helper()
	model, err := nn.New(nn.Architecture{Name: name, Hidden: 8, Size: 4}, 1)
	if err != nil {
		t.Fatal(err)
	}
	records := dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 40, Size: 4, Seed: 1})
	return model, Options{Sources: []Source{{Name: "small", Records: records}}, Dir: t.TempDir(), Steps: 40, Batch: 4, Threads: 1}
}

func mustRun(t *testing.T, model nn.Model, options Options) Progress {
	t.Helper()
	progress, err := Run(t.Context(), model, options)
	if err != nil {
		t.Fatal(err)
	}
	return progress
}

// runUntil interrupts a run at about a step.
func runUntil(t *testing.T, step int, model nn.Model, options Options) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Report = func(p Progress) {
		if p.Step >= step {
			cancel()
		}
	}
	if _, err := Run(ctx, model, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
}

// tampered returns a model whose learners call after with all that they have learnt from and added to.
func tampered(model nn.Model, after func([]nn.Lesson, []float32)) nn.Model {
	if guessing, ok := model.(nn.Guessing); ok {
		return tamperedGuessing{guessing, after}
	}
	return tamperedOnePass{model.(nn.OnePass), after}
}

type tamperedGuessing struct {
	nn.Guessing
	after func([]nn.Lesson, []float32)
}

func (m tamperedGuessing) Clone() nn.Model { return tampered(m.Guessing.Clone(), m.after) }
func (m tamperedGuessing) NewLearner() nn.Learner {
	return tamperedLearner{m.Guessing.NewLearner(), m.after}
}

type tamperedOnePass struct {
	nn.OnePass
	after func([]nn.Lesson, []float32)
}

func (m tamperedOnePass) Clone() nn.Model { return tampered(m.OnePass.Clone(), m.after) }
func (m tamperedOnePass) NewLearner() nn.Learner {
	return tamperedLearner{m.OnePass.NewLearner(), m.after}
}

type tamperedLearner struct {
	nn.Learner
	after func([]nn.Lesson, []float32)
}

func (l tamperedLearner) Learn(lessons []nn.Lesson, gradient []float32) (nn.Score, error) {
	defer l.after(lessons, gradient)
	return l.Learner.Learn(lessons, gradient)
}

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func checkSameRun(t *testing.T, got, want string) {
	t.Helper()
	for _, name := range []string{bestFile, lastFile, configFile} {
		if !bytes.Equal(read(t, got, name), read(t, want, name)) {
			t.Errorf("%s differs", name)
		}
	}
	a, errA := ReadMetrics(got)
	b, errB := ReadMetrics(want)
	if errA != nil || errB != nil || !slices.EqualFunc(a, b, func(a, b Metric) bool { return a.Step == b.Step && a.Loss == b.Loss }) {
		t.Errorf("the metrics differ (errors %v, %v)", errA, errB)
	}
}

func TestTrainingLearnsSmallBoards(t *testing.T) {
	model, options := small(t, nn.RecurrentName)
	options.Steps = 200
	progress := mustRun(t, model, options)
	metrics, err := ReadMetrics(options.Dir)
	if err != nil || len(metrics) != metricsPerRun {
		t.Fatalf("%d metrics, error %v", len(metrics), err)
	}
	if first := metrics[0]; progress.Loss > first.Loss/4 || progress.Validation.PuzzleAccuracy < 0.75 {
		t.Errorf("the loss went from %v to %v, with validation %+v", first.Loss, progress.Loss, progress.Validation)
	}
	last, err := checkpoints.Load(filepath.Join(options.Dir, lastFile))
	if err != nil {
		t.Fatal(err)
	}
	if saved, err := last.Model(); err != nil || last.Step != 200 || !slices.Equal(saved.Weights().Data, model.Weights().Data) {
		t.Errorf("the model is not that of %s (error %v)", lastFile, err)
	}
}

func TestThreadsAndResumingChangeNothing(t *testing.T) {
	for _, definition := range nn.Definitions() {
		name, brief := definition.Defaults.Name, setting(t, "rounds=2", "pool_turns=3", "validation_rounds=2")
		if evolves(definition.Defaults) {
			continue // these boards are too easy for it, and it has its own test
		}
		model, alone := small(t, name)
		alone.Batch, alone.Recipe, alone.Steps = 12, brief, 25
		mustRun(t, model, alone)

		model, options := small(t, name)
		options.Batch, options.Recipe, options.Steps, options.Resume, options.Threads = 12, brief, 25, true, 3
		runUntil(t, 2, model, options)
		model, _ = small(t, name)
		runUntil(t, 21, model, options)
		// As after a kill: a metric from beyond the checkpoint, and half of another.
		torn := append(read(t, options.Dir, metricsFile), "{\"step\":30}\n{\"ste"...)
		if err := os.WriteFile(filepath.Join(options.Dir, metricsFile), torn, 0o666); err != nil {
			t.Fatal(err)
		}
		mustRun(t, model, options)
		checkSameRun(t, options.Dir, alone.Dir)

		options.Report = func(Progress) { t.Error("a finished run took a step") }
		mustRun(t, model, options)
		checkSameRun(t, options.Dir, alone.Dir)
	}
}

func TestAnInterruptDoesNotWaitForALongStep(t *testing.T) {
	model, alone := small(t, nn.RecurrentName)
	mustRun(t, model, alone)

	model, options := small(t, nn.RecurrentName)
	options.Resume = true
	runUntil(t, 20, model, options)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	lessons := 0
	stuck := tampered(model, func([]nn.Lesson, []float32) {
		lessons++
		if lessons == 18 {
			cancel()
			<-t.Context().Done()
		}
	})
	if p, err := Run(ctx, stuck, options); !errors.Is(err, context.Canceled) || p.Step != 21 {
		t.Fatalf("stopped at step %d with %v", p.Step, err)
	}
	mustRun(t, model, options)
	checkSameRun(t, options.Dir, alone.Dir)
}

func TestARunIsNeverOverwritten(t *testing.T) {
	model, options := small(t, nn.RecurrentName)
	runUntil(t, 5, model, options)
	before := read(t, options.Dir, lastFile)
	for want, change := range map[string]func(o *Options){
		"already holds a run": func(o *Options) { o.Resume = false },
		"seed 0, not 7":       func(o *Options) { o.Seed = 7 },
		"batch 4, not 6":      func(o *Options) { o.Batch = 6 },
		"fingerprint":         func(o *Options) { o.Sources = slices.Repeat(o.Sources, 2) },
	} {
		changed := options
		changed.Resume = true
		change(&changed)
		if _, err := Run(t.Context(), model, changed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if !bytes.Equal(before, read(t, options.Dir, lastFile)) {
		t.Error("the checkpoint changed")
	}

	if err := os.Remove(filepath.Join(options.Dir, lastFile)); err != nil {
		t.Fatal(err)
	}
	options.Resume = true
	if _, err := Run(t.Context(), model, options); err == nil {
		t.Errorf("a fresh run took the place of %s", bestFile)
	}
}

func TestADivergedRunKeepsItsLastGoodCheckpoint(t *testing.T) {
	for _, name := range bothModels {
		model, options := small(t, name)
		runUntil(t, 5, model, options)
		before := read(t, options.Dir, lastFile)
		options.Resume = true
		if _, err := Run(t.Context(), tampered(model, func(_ []nn.Lesson, gradient []float32) { gradient[0] = float32(math.NaN()) }), options); !errors.Is(err, optim.ErrDiverged) {
			t.Errorf("%s: got %v", name, err)
		}
		if !bytes.Equal(before, read(t, options.Dir, lastFile)) {
			t.Errorf("%s: the checkpoint changed", name)
		}
	}
}

func TestATimeBudgetEnds(t *testing.T) {
	model, options := small(t, nn.GCNName)
	options.Steps, options.Time = 0, 20*time.Millisecond
	if p := mustRun(t, model, options); p.Done != 1 || p.Step == 0 || p.Validation == nil {
		t.Errorf("got %+v", p)
	}
}

func TestATimeBudgetCutsALongValidationShort(t *testing.T) {
	model, options := small(t, nn.RecurrentName)
	warnings := ""
	options.Steps, options.Time, options.Warn = 0, 20*time.Millisecond, func(w string) { warnings += w }
	// An untrained model would spend hours on these.
	options.Recipe = setting(t, "validation_rounds=1000000")
	options.Validation = &Source{Generate: checkpoints.Generation{Count: 100, Size: 9}}
	if p := mustRun(t, model, options); p.Done != 1 || p.Validation != nil || strings.Count(warnings, "stopped after 0 of 100") != 1 {
		t.Errorf("got %+v, with the warnings %q", p, warnings)
	}
	read(t, options.Dir, bestFile)
}

func TestSearchSuppliesMissingSolutions(t *testing.T) {
	model, given := small(t, nn.RecurrentName)
	mustRun(t, model, given)
	model, withheld := small(t, nn.RecurrentName)
	reported := 0
	withheld.Loading = func(_ Source, _, searched int) { reported = searched }
	withheld.Sources[0].Records = func(yield func(dataset.Record, error) bool) {
		for record, err := range given.Sources[0].Records {
			if !yield(dataset.Record{Puzzle: record.Puzzle}, err) {
				return
			}
		}
	}
	mustRun(t, model, withheld)
	checkSameRun(t, withheld.Dir, given.Dir)
	if reported != 40 {
		t.Errorf("the search for %d of 40 solutions was reported", reported)
	}
}

func TestBadDataNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"1234341221434321\n12.......3....3.\n12....3.........\n123....4........": "puzzles.txt:",
		"1234341221434321\n" + graph.Classic().Empty().String():                  "puzzles.txt:3: ",
	} {
		model, options := small(t, nn.GCNName)
		options.Sources = []Source{{Name: "puzzles.txt", Records: dataset.Read(t.Context(), strings.NewReader(strings.ReplaceAll(text, "\n", "\n\n")), "puzzles.txt")}}
		_, err := Run(t.Context(), model, options)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSourcesAreDrawnByWeightAndHeldOutPuzzlesNever(t *testing.T) {
	model, _ := small(t, nn.RecurrentName)
	data, err := loader{model: model, recipe: DefaultRecipe(model), options: Options{Sources: []Source{
		{Records: dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 100, Size: 6})},
		{Records: dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 20}), Weight: 3},
	}}}.load(t.Context())
	if err != nil || data.validation.len() != 12 {
		t.Fatalf("error %v", err)
	}
	classic := 0
	for step := range 2000 {
		rng, _ := sampler{seed: 1}.random(step, 0)
		puzzle := data.draw(rng, false).Puzzle
		for i := range data.validation.len() {
			if data.validation.at(i, nil, nil).Puzzle == puzzle {
				t.Fatal("a held-out puzzle was drawn")
			}
		}
		if puzzle.(graph.Board).Graph() == graph.Classic() {
			classic++
		}
	}
	if classic < 1400 || classic > 1600 {
		t.Errorf("%d of 2000 draws came from the source with three quarters of the weight", classic)
	}
}

func TestDecayStepsMakeAShortRunTheStartOfALongOne(t *testing.T) {
	weightsAfter := func(steps int, assignments ...string) []float32 {
		model, options := small(t, nn.GCNName)
		options.Steps, options.KeepEvery = steps, 6
		options.Recipe = setting(t, append(assignments, "warm_up_steps=0")...)
		mustRun(t, model, options)
		return savedWeights(t, filepath.Join(options.Dir, "step-000006.safetensors"))
	}
	long := weightsAfter(10)
	if !slices.Equal(weightsAfter(6, "decay_steps=10"), long) || slices.Equal(weightsAfter(6), long) {
		t.Error("six steps should be the start of ten only with decay_steps=10")
	}
}

func TestLearningRateWarmsUpHoldsAndFalls(t *testing.T) {
	for _, c := range []struct {
		step       int
		done, want float64
	}{{25, 0.01, 0.5}, {100, 0.3, 1}, {100, 0.65, 0.5}, {100, 1, 0.005}} {
		recipe := Recipe{BatchRecipe: BatchRecipe{Rate: 1}, ScheduleRecipe: ScheduleRecipe{WarmUpSteps: 50, FlatShare: 0.3, FinalShare: 0.005}}
		if got := recipe.learningRate(c.step, c.done); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("step %d, %v done: got %v, want %v", c.step, c.done, got, c.want)
		}
	}
}
