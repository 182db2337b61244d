package train

import (
	"bytes"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

const unknown = -1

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

// countTrainedOn counts the records that a checkpoint was trained on, or returns unknown.
func countTrainedOn(t *testing.T, path string, records iter.Seq2[dataset.Record, error]) (count int) {
	t.Helper()
	checkpoint, err := checkpoints.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	has := TrainedOn(path, checkpoint.Training)
	if has == nil {
		return unknown
	}
	for record, err := range records {
		if err != nil {
			t.Fatal(err)
		}
		if has(record.Task()) {
			count++
		}
	}
	return count
}

func TestTrainedOnIsRightOrUnknown(t *testing.T) {
	check := func(name, path string, want int) {
		t.Helper()
		if got := countTrainedOn(t, path, textSource(t, puzzleLines(0, 64)).Records); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
	// trainOn starts or resumes a run, and returns its best checkpoint.
	trainOn := func(dir string, from, to int, init string) string {
		t.Helper()
		model, options := small(t, nn.GCNName)
		options.Sources, options.Validation = []Source{textSource(t, puzzleLines(from, to))}, new(textSource(t, puzzleLines(60, 64)))
		options.Dir, options.Steps, options.Init, options.Resume = dir, 1, init, true
		mustRun(t, model, options)
		return filepath.Join(dir, bestFile)
	}
	dir, tunedDir := t.TempDir(), t.TempDir()
	first := trainOn(dir, 0, 10, "")
	tuned := trainOn(tunedDir, 5, 15, first)
	check("a run", first, 10)
	check("its last checkpoint", filepath.Join(dir, lastFile), 10)
	check("a run from it", tuned, 15)
	check("a moved folder", filepath.Join(copyOf(t, tunedDir), bestFile), 15)
	if link := filepath.Join(t.TempDir(), "link"); os.Symlink(first, link) == nil {
		check("a link", link, 10)
	}

	away := t.TempDir()
	put(t, away, bestFile, string(read(t, "", first)))
	check("a copy", filepath.Join(away, bestFile), unknown)
	check("a run from a copy", trainOn(t.TempDir(), 5, 15, filepath.Join(away, bestFile)), unknown)
	check("a run from no file", trainOn(t.TempDir(), 5, 15, "elsewhere"), unknown)

	put(t, tunedDir, trainedOnFile, string(read(t, tunedDir, trainedOnFile)[8:]))
	check("a damaged list", tuned, unknown)
	check("a repaired list", trainOn(tunedDir, 5, 15, first), 15)

	put(t, "", first, string(read(t, "", trainOn(t.TempDir(), 20, 30, ""))))
	check("another run's checkpoint", first, unknown)
	check("a resumed run whose origin is gone", trainOn(tunedDir, 5, 15, first), 15)

	put(t, "", dir, "")
	put(t, tunedDir, trainedOnFile, "")
	check("a lost list whose origin was made again", trainOn(tunedDir, 5, 15, trainOn(dir, 20, 30, "")), unknown)
	check("an earlier release", "testdata/v2/run/best.safetensors", unknown)
}

func TestTrainedOnKnowsAPuzzleInEitherForm(t *testing.T) {
	for _, g := range []checkpoints.Generation{
		{Size: 6}, {Size: 6, Variant: "killer"}, {Size: 6, Variant: "thermo"}, {Size: 5, Variant: "futoshiki"},
		{Problem: "colouring", Size: 12}, {Problem: "queens", Size: 8},
	} {
		g.Count = 3
		model, options := small(t, nn.RecurrentName)
		options.Steps, options.Sources, options.NoValidation = 1, []Source{{Generate: g}}, true
		mustRun(t, model, options)

		g.Count = 6
		var text bytes.Buffer
		records := Source{Generate: g}.generate(t.Context(), 1, 0)
		if err := dataset.WriteProblems(&text, records); err != nil {
			t.Fatal(err)
		}
		best, converted := filepath.Join(options.Dir, bestFile), dataset.Read(t.Context(), strings.NewReader(text.String()), "")
		if own, written := countTrainedOn(t, best, records), countTrainedOn(t, best, converted); own != 3 || written != 3 {
			t.Errorf("%+v: it knows %d, and %d as written problems", g, own, written)
		}
	}
}
