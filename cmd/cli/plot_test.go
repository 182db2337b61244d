package cli

import (
	"os"
	"strings"
	"testing"
)

func TestPlotDrawsRunsThatTrainWrote(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, model := range []string{"gcn", "recurrent"} {
		if got := run(t, "", "train", "--model", model, "--hidden", "16", "--size", "4", "--puzzles", "40", "--steps", "3", "--threads", "1", "--out", model); got.status != exitDone {
			t.Fatalf("got %+v", got)
		}
	}
	if got := run(t, "", "plot", "gcn", "recurrent/", "--x", "seconds", "--out", "curves.svg"); got != (outcome{}) {
		t.Fatalf("got %+v", got)
	}
	expectInFile(t, "curves.svg", ">gcn<", ">recurrent<", ">seconds<", "On held-out puzzles")
}

func TestSolvePlotsItsFirstPuzzleAndPrintsAsUsual(t *testing.T) {
	t.Chdir(t.TempDir())
	const puzzles = ".234341221434321\n1100000000000000\n"
	want := run(t, puzzles, "solve", "--format", "json")
	got := run(t, puzzles, "solve", "--format", "json", "--plot", "board.svg")
	if got.stdout != want.stdout || got.status != want.status || !strings.Contains(got.stderr, "only the first puzzle") {
		t.Errorf("got %+v, want the answers of %+v", got, want)
	}
	expectInFile(t, "board.svg", "Solved by", "confidence")

	if got := run(t, "", "solve", "--puzzle", "123", "--plot", "none.svg"); got.status != exitUnanswered || !strings.Contains(got.stderr, "none.svg was not written") {
		t.Errorf("got %+v", got)
	}
}

func TestEvalPlots(t *testing.T) {
	t.Chdir(t.TempDir())
	if got := run(t, ".234341221434321\n", "eval", "-", "--rounds", "8", "--json", "--plot", "accuracy.svg"); got.status != exitDone || !strings.HasPrefix(got.stdout, "{") {
		t.Fatalf("got %+v", got)
	}
	expectInFile(t, "accuracy.svg", "within 8 rounds", "1 puzzle of 4x4")
}

func TestAPictureThatCannotBeWrittenStopsTheWorkBeforeItStarts(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, command := range []string{"solve", "eval"} {
		for path, status := range map[string]int{"picture.gif": exitUsage, "": exitUsage, "nowhere/picture.png": exitFailed} {
			if got := run(t, ".234341221434321\n", command, "-", "--plot", path); got.status != status || got.stdout != "" {
				t.Errorf("%s --plot %q: got %+v", command, path, got)
			}
		}
	}
}

func TestPlotExplainsWhatIsWrongAndKeepsAnEarlierPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"metrics.jsonl": "", "old.png": "\x89PNG\r\n\x1a\nearlier"} {
		writeFile(t, name, content)
	}
	for _, c := range []struct {
		line, message string
		status        int
	}{
		{"plot .", "--out", exitUsage},
		{"plot --out old.png", "at least 1", exitUsage},
		{"plot . --out curves.pdf", ".png or .svg", exitUsage},
		{"plot . --out nowhere/curves.png", "nowhere", exitFailed},
		{"plot missing --out old.png", "missing", exitFailed},
		{"plot . --out old.png", "no metrics yet", exitFailed},
	} {
		if got := run(t, "", strings.Fields(c.line)...); got.status != c.status || !strings.Contains(got.stderr, c.message) {
			t.Errorf("%s: got %+v", c.line, got)
		}
	}
	expectInFile(t, "old.png", "\x89PNG\r\n\x1a\nearlier")
	if files, _ := os.ReadDir("."); len(files) != 2 {
		t.Errorf("left behind: %v", files)
	}
}
