package train

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// The fixture is a run folder of format version 1, and must never be rewritten.
const (
	fixtureRun  = "testdata/v1/run"
	fixtureData = "testdata/v1/puzzles.csv"
)

func fixtureOptions(tb testing.TB) (nn.Model, Options) {
	tb.Helper()
	config, err := ReadConfig(fixtureRun)
	if err != nil {
		tb.Fatal(err)
	}
	model, err := nn.New(config.Architecture, 0)
	if err != nil {
		tb.Fatal(err)
	}
	sources := []Source{{Name: "puzzles.csv", Records: dataset.ReadFile(tb.Context(), fixtureData)}}
	return model, Options{Sources: sources, Steps: config.Steps + 5, Seed: config.Seed, Resume: true, Threads: 1, Cluster: alone{}}
}

func TestAVersion1RunFolderResumes(t *testing.T) {
	model, options := fixtureOptions(t)
	options.Dir = t.TempDir()
	if err := os.CopyFS(options.Dir, os.DirFS(fixtureRun)); err != nil {
		t.Fatal(err)
	}
	var steps []int
	options.Report = func(p Progress) { steps = append(steps, p.Step) }
	mustRun(t, model, options)
	metrics, err := ReadMetrics(options.Dir)
	if len(steps) != 5 || steps[0] != 11 || err != nil || len(metrics) != 15 || metrics[9].Validation.Puzzles != 2 {
		t.Errorf("took steps %v, and has %d metrics (error %v)", steps, len(metrics), err)
	}
}

// FuzzSnapshot wants any saved state to be refused, or else to train without a panic.
func FuzzSnapshot(f *testing.F) {
	last, err := checkpoints.Load(filepath.Join(fixtureRun, lastFile))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(last.Resume)
	f.Add(last.Resume[:len(last.Resume)/2])
	model, options := fixtureOptions(f)
	f.Fuzz(func(t *testing.T, saved []byte) {
		r := &run{options: options}
		if len(saved) == 0 || r.prepare(t.Context(), t.Context(), model, Recipe{}, saved) != nil {
			return
		}
		before := r.step
		if _, err := r.takeStep(t.Context(), t.Context(), time.Now()); err == nil && r.step != before+1 {
			t.Errorf("went from step %d to %d", before, r.step)
		}
	})
}
