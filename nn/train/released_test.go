package train

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// The release that wrote the run folders in testdata/v1 also took each four steps
// further, and left its weights in continued. None of them may be rewritten.
func TestVersion1RunsGoWhereTheirReleaseWent(t *testing.T) {
	for _, name := range []string{"run", "pool", "gcn"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata/v1", name))); err != nil {
				t.Fatal(err)
			}
			before := savedWeights(t, filepath.Join(dir, "last.safetensors"))
			config, err := ReadConfig(dir)
			if err != nil {
				t.Fatal(err)
			}
			model, err := nn.New(config.Architecture, 0)
			if err != nil {
				t.Fatal(err)
			}
			mustRun(t, model, Options{
				Sources: []Source{{Name: "puzzles.csv", Records: dataset.ReadFile(t.Context(), "testdata/v1/puzzles.csv")}},
				Dir:     dir, Resume: true, Steps: config.Steps + 4, Seed: config.Seed, Threads: 1,
			})
			got := savedWeights(t, filepath.Join(dir, "last.safetensors"))
			want := savedWeights(t, filepath.Join("testdata/v1/continued", name+".safetensors"))
			// Other kernels may round differently.
			if off, moved := distance(got, want), distance(before, want); !(off <= 0.02*moved) || moved == 0 {
				t.Errorf("ended %g from the release's weights, which moved %g", off, moved)
			}
		})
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
