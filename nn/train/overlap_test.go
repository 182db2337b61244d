package train

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// puzzleLines returns the text of a file with some of a row of different 4x4 puzzles.
func puzzleLines(from, to int) string {
	text := "puzzle\n"
	for i := from; i < to; i++ {
		cells := []byte("1234341221434321")
		cells[i%8], cells[8+i/8] = '.', '.'
		text += string(cells) + "\n"
	}
	return text
}

// countTrainedOn counts the puzzles of a text that a checkpoint is known to be trained on.
func countTrainedOn(t *testing.T, path, text string) (count int) {
	t.Helper()
	checkpoint, err := checkpoints.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	has, err := TrainedOn(t.Context(), path, checkpoint.Training)
	if err != nil {
		t.Fatal(err)
	}
	for record, err := range dataset.Read(t.Context(), strings.NewReader(text), "test") {
		if err != nil {
			t.Fatal(err)
		}
		if has != nil && has(record.Puzzle) {
			count++
		}
	}
	return count
}

func TestTrainedOnBelievesOnlyUnchangedFiles(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{"a.csv": puzzleLines(0, 10), "b.csv": puzzleLines(10, 15), "v.csv": puzzleLines(15, 18)}
	source := func(name string) Source {
		put(t, dir, name, files[name])
		return Source{Name: name, Records: dataset.ReadFile(t.Context(), filepath.Join(dir, name))}
	}
	model, options := small(t, nn.GCNName)
	options.Dir, options.Steps = filepath.Join(dir, "runs", "first"), 1
	options.Sources, options.Validation = []Source{source("a.csv"), source("b.csv")}, new(source("v.csv"))
	mustRun(t, model, options)
	best := filepath.Join(options.Dir, bestFile)
	for _, c := range []struct {
		change, name, text string
		want               int
	}{
		{"none", "a.csv", files["a.csv"], 15},
		{"appended to", "b.csv", puzzleLines(10, 30), 15},
		{"deleted", "b.csv", "", 10},
		{"validation deleted", "v.csv", "", 15},
		{"shortened", "a.csv", puzzleLines(30, 33), 5},
		{"replaced", "a.csv", puzzleLines(30, 40), 0},
	} {
		put(t, dir, c.name, c.text)
		if got := countTrainedOn(t, best, puzzleLines(0, 64)); got != c.want {
			t.Errorf("%s: got %d, want %d", c.change, got, c.want)
		}
		put(t, dir, c.name, files[c.name])
	}

	options.Dir, options.Init, options.Preset = t.TempDir(), best, "tiny"
	options.Sources, options.Validation = []Source{{Generate: checkpoints.Generation{Count: 7, Size: 4}}}, nil
	mustRun(t, model, options)
	tuned, kept := filepath.Join(options.Dir, bestFile), read(t, options.Dir, puzzlesFile(options.Sources[0].Generate))
	if first, own := countTrainedOn(t, tuned, puzzleLines(0, 64)), countTrainedOn(t, tuned, string(kept)); first != 15 || own != 7 {
		t.Errorf("a preset knows %d puzzles of the run that it started from, and %d of its own", first, own)
	}
}

func TestTrainedOnKnowsTheDataOfReleasedRuns(t *testing.T) {
	for dir, want := range map[string]int{"testdata/v1": 20, "testdata/v2": 6} {
		if got := countTrainedOn(t, filepath.Join(dir, "run", bestFile), string(read(t, dir, "puzzles.csv"))); got != want {
			t.Errorf("%s: got %d, want %d", dir, got, want)
		}
	}
}
