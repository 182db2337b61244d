package train

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// The program that wrote each of these run folders also took it four steps
// further, and left its weights in continued. None of them may be rewritten.
var storedRuns = []struct{ dir, data, continued string }{
	{"v1/run", "v1/puzzles.csv", "v1/continued/run"},
	{"v1/pool", "v1/puzzles.csv", "v1/continued/pool"},
	{"v1/gcn", "v1/puzzles.csv", "v1/continued/gcn"},
	{"v2/run", "v2/puzzles.csv", "v2/continued"},
	{"v2/revision2", "v2/variants.csv", "v2/revision2-continued"},
	{"v2/revision3", "v2/mixed.jsonl", "v2/revision3-continued"},
}

// storedRun returns a new model, and the options of a run folder in testdata.
func storedRun(t *testing.T, dir, data string) (nn.Model, Options) {
	t.Helper()
	config, err := ReadConfig(filepath.Join("testdata", dir))
	if err != nil {
		t.Fatal(err)
	}
	model, err := nn.New(config.Architecture, config.Seed)
	if err != nil {
		t.Fatal(err)
	}
	return model, Options{
		Sources: []Source{{Name: filepath.Base(data), Records: dataset.ReadFile(t.Context(), filepath.Join("testdata", data))}},
		Steps:   config.Steps, Seed: config.Seed, NoValidation: config.Validation == NoValidation, Threads: 1,
	}
}

// checkArrived compares the weights that a run reached from before with those of a file, but for other kernels' rounding.
func checkArrived(t *testing.T, before []float32, dir, wantFile string) {
	t.Helper()
	got, want := savedWeights(t, filepath.Join(dir, lastFile)), savedWeights(t, wantFile)
	if off, moved := distance(got, want), distance(before, want); !(off <= 0.02*moved) || moved == 0 {
		t.Errorf("ended %g from the recorded weights, which moved %g", off, moved)
	}
}

func TestStoredRunsGoWhereTheyFirstWent(t *testing.T) {
	for _, stored := range storedRuns {
		t.Run(stored.dir, func(t *testing.T) {
			model, options := storedRun(t, stored.dir, stored.data)
			options.Dir, options.Resume, options.Steps = copyOf(t, filepath.Join("testdata", stored.dir)), true, options.Steps+4
			before := savedWeights(t, filepath.Join(options.Dir, lastFile))
			mustRun(t, model, options)
			if got := countTrainedOn(t, filepath.Join(options.Dir, bestFile), options.Sources[0].Records); got < 1 {
				t.Errorf("after resuming, the folder knows %d of its puzzles", got)
			}
			checkArrived(t, before, options.Dir, filepath.Join("testdata", stored.continued+".safetensors"))
		})
	}
}

func TestASeedGivesTheWeightsAndScoresThatItGaveInTheRelease(t *testing.T) {
	for dir, data := range map[string]string{"v2/revision2": "v2/variants.csv", "v2/revision3": "v2/mixed.jsonl"} {
		stored := filepath.Join("testdata", dir)
		model, options := storedRun(t, dir, data)
		recipe, err := ReadRecipe(filepath.Join(stored, configFile))
		if err != nil {
			t.Fatal(err)
		}
		options.Dir, options.Recipe = t.TempDir(), recipe
		start := filepath.Join(t.TempDir(), "start.safetensors")
		if err := checkpoints.New(model).Save(start); err != nil {
			t.Fatal(err)
		}
		got := mustRun(t, model, options).Validation
		checkArrived(t, savedWeights(t, start), options.Dir, filepath.Join(stored, lastFile))
		if metrics, err := ReadMetrics(stored); err != nil || *got != *metrics[len(metrics)-1].Validation {
			t.Errorf("%s: validated %+v (error %v)", dir, got, err)
		}
	}
}

func savedWeights(t *testing.T, path string) (weights []float32) {
	t.Helper()
	checkpoint, err := checkpoints.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, tensor := range checkpoint.Tensors {
		weights = append(weights, tensor.Data...)
	}
	return weights
}

func distance(a, b []float32) (length float64) {
	for i := range a {
		length = math.Hypot(length, float64(a[i]-b[i]))
	}
	return length
}
