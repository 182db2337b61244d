package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// tinyTraining is a run of a fraction of a second.
func tinyTraining(dir string, more ...string) []string {
	return append([]string{"train", "--size", "4", "--puzzles", "50", "--hidden", "8", "--batch", "4", "--threads", "1", "--out", dir}, more...)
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
	mustSucceed(t, "", "generate", "--seed", "0", "--count", "20", "--size", "6", "--out", data)
	for _, source := range [][]string{{"--size", "4", "--puzzles", "30"}, {"--size", "4", "--puzzles", "9", "--variant", "diagonal killer"}, {"--data", data, "--data", data, "--mix", "1,2"},
		{"--size", "6", "--clues", "12-18", "--balanced", "--puzzles", "9"}} {
		dir := t.TempDir()
		mustSucceed(t, "", append([]string{"train", "--hidden", "8", "--seed", "5", "--batch", "2", "--steps", "3", "--out", dir}, source...)...)
		if got := mustSucceed(t, "", "train", "--resume", "--steps", "5", "--out", dir); !strings.HasPrefix(got, "step 5,") {
			t.Errorf("got %q", got)
		}
	}
}

func TestNBPTrainsOnAMixOrOnLargeBoardsAndResumes(t *testing.T) {
	for _, c := range []struct {
		flags []string
		sets  int
	}{
		{nil, len(train.Mix(0))},
		{[]string{"--size", "30", "--variant", "latin", "--clues", "500-560", "--puzzles", "3"}, 1},
		{[]string{"--size", "36", "--puzzles", "3"}, 1},
	} {
		dir := t.TempDir()
		mustSucceed(t, "", append([]string{"train", "--model", "nbp", "--steps", "1", "--batch", "2", "--set", "first_horizon=2", "--set", "validation_rounds=2", "--out", dir}, c.flags...)...)
		got := mustSucceed(t, "", "train", "--resume", "--steps", "2", "--out", dir)
		if config, err := train.ReadConfig(dir); err != nil || len(config.Data) != c.sets || !strings.HasPrefix(got, "step 2,") || !strings.Contains(got, "attempts solved") {
			t.Errorf("%v: got %q, and %+v (error %v)", c.flags, got, config.Data, err)
		}
	}
}

func TestATrainedGCNLeavesTheAnswerToSearch(t *testing.T) {
	dir, puzzles := t.TempDir(), mustSucceed(t, "", "generate", "--seed", "0", "--count", "5", "--size", "6")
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
	writeFile(t, file, "11"+strings.Repeat(".", 79)+"\n")
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{tinyTraining(used), exitFailed, "already holds a run"},
		{tinyTraining(used, "--resume", "--seed", "9"), exitUsage, "seed 0, not 9"},
		{tinyTraining(used, "--resume", "--hidden", "16"), exitUsage, "the hidden width 8, not 16"},
		{tinyTraining(used, "--resume", "--model", "gcn"), exitUsage, "the model recurrent, not gcn"},
		{tinyTraining(used, "--resume", "--steps", "1"), exitUsage, "already at step 2"},
		{[]string{"train", "--resume", "--preset", "quick", "--out", used}, exitUsage, "not of the preset"},
		{tinyTraining(t.TempDir(), "--preset", "quick"), exitUsage, "its own puzzles"},
		{tinyTraining(t.TempDir(), "--set", "weight_decy=0"), exitUsage, "the nearest is weight_decay"},
		{tinyTraining(t.TempDir(), "--set", "hinted_share=2"), exitUsage, "from 0 to 1"},
		{tinyTraining(t.TempDir(), "--set", "rounds=3"), exitUsage, "even"},
		{tinyTraining(t.TempDir(), "--set", "batch=2"), exitUsage, "not both"},
		{tinyTraining(t.TempDir(), "--recipe", file), exitUsage, file},
		{tinyTraining(t.TempDir(), "--layers", "2"), exitUsage, "--layers does not apply"},
		{tinyTraining(t.TempDir(), "--model", "gcn", "--heads", "2"), exitUsage, "--heads does not apply"},
		{tinyTraining(t.TempDir(), "--revision", "99"), exitUsage, "revision"},
		{tinyTraining(t.TempDir(), "--steps", "1", "--init", ""), exitDone, "--init has no effect"},
		{[]string{"train", "--data", file, file}, exitUsage, "repeat it"},
		{[]string{"train", "--data", "-", "--validation", "-"}, exitUsage, "only once"},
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

func readRunConfig(t *testing.T, dir string) (train.Config, train.Recipe) {
	t.Helper()
	config, err := train.ReadConfig(dir)
	if err != nil {
		t.Fatal(err)
	}
	recipe, err := train.RecipeOf(config.Architecture, config.Training)
	if err != nil {
		t.Fatal(err)
	}
	return config, recipe
}

func TestTrainLaysItsFlagsOverARecipe(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	mustSucceed(t, "", tinyTraining(first, "--steps", "2", "--set", "rounds=4", "--set", "life=9", "--set", "rate=0.5")...)
	mustSucceed(t, "", tinyTraining(second, "--steps", "2", "--set", "life=7", "--rate", "0.25", "--recipe", filepath.Join(first, "config.json"))...)
	mustSucceed(t, "", "train", "--resume", "--steps", "3", "--out", second)
	if _, r := readRunConfig(t, second); r.Rounds != 4 || r.Life != 7 || r.Rate != 0.25 {
		t.Errorf("got %+v", r)
	}
}

func TestTrainRemembersHowItReadItsFiles(t *testing.T) {
	data, dir := fileOfLines(t, "puzzle\n1...............\n.2..............\n123....4........\n11..............\n"), t.TempDir()
	validation := fileOfLines(t, "puzzle\n3...............\n123....4........\n11..............\n")
	args := []string{"train", "--model", "gcn", "--data", data, "--validation", validation, "--variant", "diagonal", "--steps", "2", "--out", dir}
	if got := run(t, "", args...); got.status != exitFailed || !strings.Contains(got.stderr, "--skip-invalid") {
		t.Errorf("got %+v", got)
	}
	mustSucceed(t, "", append(args, "--skip-invalid")...)
	if err := os.Remove(filepath.Join(dir, "config.json")); err != nil {
		t.Fatal(err)
	}
	if got := run(t, "", "train", "--resume", "--steps", "3", "--out", dir); got.status != exitDone || !strings.Contains(got.stderr, "skipped 4") {
		t.Errorf("got %+v", got)
	}
	if c, _ := readRunConfig(t, dir); c.Data[0].Puzzles != 2 || c.Data[0].Variant != "diagonal" || c.Validation != validation {
		t.Errorf("got %+v", c)
	}
}

func TestTrainResumesWithoutTheWeightsThatItStartedFrom(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	mustSucceed(t, "", tinyTraining(first, "--steps", "2")...)
	weights := filepath.Join(first, "best.safetensors")
	mustSucceed(t, "", tinyTraining(second, "--steps", "2", "--init", weights, "--resume")...)
	if err := os.Remove(weights); err != nil {
		t.Fatal(err)
	}
	mustSucceed(t, "", tinyTraining(second, "--steps", "3", "--init", weights, "--resume")...)
}

func TestTrainSaysWhenTheCoresChoseTheBatch(t *testing.T) {
	for threads, says := range map[string]bool{"1": false, "6": true} {
		got := mustSucceed(t, "", "train", "--size", "4", "--puzzles", "9", "--steps", "1", "--threads", threads, "--out", t.TempDir())
		if strings.Contains(got, "--batch 12") != says {
			t.Errorf("%s threads: got %q", threads, got)
		}
	}
}

func TestTheShippedPresetMakesTheEmbeddedModelsRun(t *testing.T) {
	preset, errPreset := train.Preset(train.Shipped)
	embedded, errEmbedded := checkpoints.Load("")
	model, errModel := embedded.Model()
	if err := errors.Join(errPreset, errEmbedded, errModel); err != nil {
		t.Fatal(err)
	}
	was, recipe := embedded.Training, train.DefaultRecipe(model)
	wasRecipe, err := train.RecipeOf(embedded.Architecture, *was)
	if err := errors.Join(err, json.Unmarshal(preset.Recipe, &recipe)); err != nil || recipe != wasRecipe {
		t.Errorf("the preset has %+v, and the embedded model %+v (%v)", recipe, wasRecipe, err)
	}
	if preset.Steps != was.Steps || preset.Seed != was.Seed || !slices.Equal(preset.Data, was.Data) {
		t.Errorf("the preset has %d steps at seed %d on %+v, and the embedded model %+v", preset.Steps, preset.Seed, preset.Data, was)
	}
}
