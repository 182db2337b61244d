package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// asBinary makes the test binary behave as the example.
const asBinary = "GRU_TEST_AS_BINARY"

func TestMain(m *testing.M) {
	if os.Getenv(asBinary) != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestGradient(t *testing.T) {
	model, err := nn.NewRounds(nn.Architecture{Name: "gru", Size: 4}, gru{hidden: 8}, 1)
	if err != nil {
		t.Fatal(err)
	}
	puzzle, _ := graph.Parse("1..4.4.......3.1")
	solution, _ := graph.Parse("1234341221434321")
	if err := nn.CheckGradient(model, nn.Lesson{Puzzle: puzzle, Solution: solution}); err != nil {
		t.Error(err)
	}
}

func TestTheWholeToolWorksWithTheModel(t *testing.T) {
	dir := t.TempDir()
	run := func(line string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), os.Args[0], strings.Fields(line)...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), asBinary+"=1")
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
		return string(out)
	}
	const checkpoint = "run/best.safetensors"
	run("generate --size 4 --count 100 --seed 0 --out puzzles.csv")
	run("train --model gru --hidden 16 --data puzzles.csv --steps 100 --batch 4 --threads 2 --out run")
	run("train --resume --steps 300 --out run")
	run("plot run --out run.svg")
	for line, want := range map[string]string{
		"inspect " + checkpoint: "gru",
		"solve --puzzle 1..4.4.......3.1 --format line --checkpoint " + checkpoint: "1234",
	} {
		if got := run(line); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", line, got)
		}
	}
	var report struct {
		Engine       string
		CellAccuracy float64 `json:"cell_accuracy"`
	}
	if err := json.Unmarshal([]byte(run("eval puzzles.csv --json --rounds 16 --checkpoint "+checkpoint)), &report); err != nil {
		t.Fatal(err)
	}
	if report.Engine != "rollout" || report.CellAccuracy < 0.6 {
		t.Errorf("got %+v, where chance is 0.25", report)
	}

	// This process has not registered the model, as the stock binary has not.
	saved, err := checkpoints.Load(filepath.Join(dir, checkpoint))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := saved.Model(); err == nil || !strings.Contains(err.Error(), `"gru"`) || !strings.Contains(err.Error(), "nn.Register") {
		t.Errorf("got %v", err)
	}
}
