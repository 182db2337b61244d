package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tinyTraining is a run of a fraction of a second.
func tinyTraining(dir string, more ...string) []string {
	return append([]string{"train", "--size", "4", "--puzzles", "50", "--hidden", "8", "--batch", "4", "--threads", "1", "--out", dir}, more...)
}

func mustSucceed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := run(t, stdin, args...)
	if got.status != exitDone {
		t.Fatalf("%v: %+v", args, got)
	}
	return got.stdout
}

func checkSameWeights(t *testing.T, gotDir, wantDir string) {
	t.Helper()
	for _, name := range []string{"best.safetensors", "last.safetensors"} {
		got, errGot := os.ReadFile(filepath.Join(gotDir, name))
		want, errWant := os.ReadFile(filepath.Join(wantDir, name))
		if errGot != nil || errWant != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs (errors %v, %v)", name, errGot, errWant)
		}
	}
}

func TestTrainResumesWithTheRunsOwnSettings(t *testing.T) {
	data := filepath.Join(t.TempDir(), "puzzles.csv")
	mustSucceed(t, "", "generate", "--count", "20", "--size", "6", "--out", data)
	for _, source := range [][]string{{"--size", "4", "--puzzles", "30"}, {"--data", data, "--data", data, "--mix", "1,2"}} {
		dir := t.TempDir()
		mustSucceed(t, "", append([]string{"train", "--hidden", "8", "--seed", "5", "--batch", "2", "--steps", "3", "--out", dir}, source...)...)
		if got := mustSucceed(t, "", "train", "--resume", "--steps", "5", "--out", dir); !strings.HasPrefix(got, "step 5,") {
			t.Errorf("got %q", got)
		}
	}
}

func TestATrainedGCNLeavesTheAnswerToSearch(t *testing.T) {
	dir, puzzles := t.TempDir(), mustSucceed(t, "", "generate", "--count", "5", "--size", "6")
	mustSucceed(t, puzzles, "train", "--model", "gcn", "--data", "-", "--steps", "5", "--out", dir)
	answers := mustSucceed(t, puzzles, "solve", "--format", "json", "--checkpoint", filepath.Join(dir, "best.safetensors"))
	var first struct{ Status, Engine, Solution string }
	err := json.NewDecoder(strings.NewReader(answers)).Decode(&first)
	if err != nil || first.Status != "solved" || first.Engine != "search" || !strings.Contains(puzzles, first.Solution) {
		t.Errorf("got %s (error %v)", answers, err)
	}
}

func TestTrainRefusals(t *testing.T) {
	used, file := t.TempDir(), filepath.Join(t.TempDir(), "file")
	mustSucceed(t, "", tinyTraining(used, "--steps", "2")...)
	if err := os.WriteFile(file, []byte("11"+strings.Repeat(".", 79)+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{tinyTraining(used), exitFailed, "already holds a run"},
		{tinyTraining(used, "--resume", "--seed", "9"), exitUsage, "seed 0, not 9"},
		{tinyTraining(filepath.Join(file, "run")), exitFailed, "run folder"},
		{tinyTraining(t.TempDir(), "--steps", "1", "--time", "1s"), exitUsage, "steps"},
		{tinyTraining(t.TempDir(), "--time", "0s"), exitUsage, "positive"},
		{tinyTraining(t.TempDir(), "--rate", "NaN"), exitUsage, "positive"},
		{tinyTraining(t.TempDir(), "--hidden", "100000"), exitUsage, "1024"},
		{tinyTraining(t.TempDir(), "--size", "5"), exitUsage, "5x5"},
		{tinyTraining(t.TempDir(), "--mix", "1"), exitUsage, "--mix"},
		{tinyTraining(t.TempDir(), "--model", "gcn", "--init", filepath.Join(used, "best.safetensors")), exitUsage, "holds a recurrent"},
		{tinyTraining(t.TempDir(), "--steps", "50", "--rate", "1e30"), exitFailed, "diverged"},
		{[]string{"train", "--data", file, "--out", t.TempDir()}, exitFailed, "r1c1 and r1c2"},
		{[]string{"train", "--data", file, "--skip-invalid", "--out", t.TempDir()}, exitFailed, "skipped 1"},
	} {
		if got := run(t, "", c.args...); got.status != c.status || !strings.Contains(got.stderr, c.says) {
			t.Errorf("%v: got %+v, want status %d and %q", c.args, got, c.status, c.says)
		}
	}
}
