package cli

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func TestEngineFlagsWrongUsage(t *testing.T) {
	for want, flags := range map[string][]string{
		"a model that takes guesses": {"--engine", "branch", "--checkpoint", plainCheckpoint},
		"run nbp with rollout":       {"--engine", "branch", "--model", "nbp"},
		"holds gcn, not nbp":         {"--model", "nbp", "--checkpoint", plainCheckpoint},
		"want one of nbp":            {"--model", "gcn"},
		"want one of rollout":        {"--engine", "magic"},
		"guess_rounds":               {"--set", "gues_rounds=3"},
		"65536":                      {"--set", "guess_rounds=0"},
		"KEY=VALUE":                  {"--set", "noise"},
		"--rounds":                   {"--rounds", "0"},
		"--timeout":                  {"--timeout", "0s"},
		"from 1 to 1024":             {"--threads", "1025"},
		"path of a checkpoint":       {"--checkpoint", ""},
	} {
		for _, command := range []string{"solve", "eval"} {
			if got := run(t, classicPuzzle, append([]string{command, "-"}, flags...)...); got.status != exitUsage || !strings.Contains(got.stderr, want) {
				t.Errorf("%s %v: got %+v", command, flags, got)
			}
		}
	}
}

func TestModelPicksAnEmbeddedNetwork(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 1 --size 6 --variant diagonal --seed 1 --out set.csv")
	for flags, want := range map[string]string{
		"": "nbp", "--engine rollout": "recurrent", "--model recurrent": "recurrent", "--engine rollout --model nbp": "nbp",
	} {
		expectIn(t, mustRun(t, "solve set.csv --format json "+flags), `"model":"`+want+`"`)
	}
	expectIn(t, mustRun(t, "eval set.csv --json --model nbp"), `"engine":"rollout"`, `"model":"nbp"`)
	expectIn(t, mustRun(t, "inspect --model nbp --json"), `"model":"nbp"`, `"run_in_rounds":true,"take_guesses":false`)
	if got := run(t, "", "eval", "set.csv", "--model", "nbp", "--blind"); got.status != exitUsage || !strings.Contains(got.stderr, "cannot run nbp") {
		t.Errorf("got %+v", got)
	}
}

func TestNBPShowsItsStepsAndItsBoard(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "board.svg")
	got := run(t, impossiblePuzzle, "solve", "--engine", "rollout", "--model", "nbp", "--rounds", "3", "--steps", "--plot", picture)
	expectIn(t, got.stdout, "round 3: sure of ", " broken\n", "no solution by round 3")
	if _, err := os.Stat(picture); err != nil {
		t.Error(err)
	}
	got = run(t, `{"primary": ["a", "b", "c"], "options": [["a", "b"], ["b", "c"], ["c", "a"]]}`, "solve", "--steps")
	expectIn(t, got.stdout, "round 1: sure of ", "unsolvable: proved by search, while the network was at round ")
}

func TestSettingsReachTheEngineAndTheReport(t *testing.T) {
	path := fileOfLines(t, classicPuzzle)
	checked := evalAsJSON(t, path, "--engine", "rollout", "--rounds", "60")
	blind := evalAsJSON(t, path, "--blind", "--rounds", "60")
	endless := evalAsJSON(t, path, "--blind", "--rounds", "60", "--set", "stop_rounds=0")
	if blind.Engine != infer.Rollout || !blind.Blind || blind.Solved != 1 || blind.TotalRounds <= checked.TotalRounds || blind.TotalRounds >= 60 {
		t.Errorf("blind: got %+v", blind)
	}
	if endless.TotalRounds != 60 || endless.Settings.StopRounds != 0 || *checked.Settings != infer.DefaultSettings() {
		t.Errorf("without a stop: got %+v", endless)
	}
	if got := run(t, "", "eval", path, "--blind", "--engine", "branch"); got.status != exitUsage {
		t.Errorf("blind branch: got %+v", got)
	}

	got := run(t, classicPuzzle, "solve", "--steps", "--engine", "branch", "--rounds", "9", "--checkpoint", untrainedCheckpoint(t), "--set", "quiet_rounds=3", "--set", "momentum=2")
	if !strings.Contains(got.stdout, "guess at depth 1") || got.stderr != "warning: --set momentum has no effect: only a rollout run reads it\n" {
		t.Errorf("solve: got %+v", got)
	}
}

func TestAReportSaysWhatItCameFrom(t *testing.T) {
	file, err := os.ReadFile(plainCheckpoint)
	if err != nil {
		t.Fatal(err)
	}
	kernels, _ := nn.Kernels()
	got := evalAsJSON(t, fileOfLines(t, classicPuzzle), "--checkpoint", plainCheckpoint)
	if got.CheckpointSHA256 != fmt.Sprintf("%x", sha256.Sum256(file)) || got.Kernels != kernels || got.Version == "" {
		t.Errorf("got %+v", got)
	}
}

func TestAnOlderRevisionKeepsItsOwnSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 4 --size 4 --out set.csv")
	mustRun(t, "train --data set.csv --revision 2 --steps 1 --out old")
	expectIn(t, mustRun(t, "eval set.csv --rounds 2 --json --set calm=3 --checkpoint old/last.safetensors"), `"momentum":1.4`, `"calm":3`)
	expectIn(t, mustRun(t, "eval set.csv --rounds 2 --json"), `"momentum":1.2`)
}
