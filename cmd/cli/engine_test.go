package cli

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func TestEngineFlagsWrongUsage(t *testing.T) {
	for want, flags := range map[string][]string{
		"a model that takes guesses": {"--engine", "branch", "--checkpoint", plainCheckpoint},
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

func TestTheManualListsTheSettingsAsTheyAre(t *testing.T) {
	page, err := os.ReadFile("../../docs/solving.md")
	if table := settings.Table(infer.DefaultSettings()); !strings.Contains(strings.ReplaceAll(string(page), "\r", ""), table) {
		t.Errorf("docs/solving.md should have this table (%v):\n%s", err, table)
	}
}

func TestAnOlderRevisionKeepsItsOwnSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRunLine(t, "generate --count 4 --size 4 --out set.csv")
	mustRunLine(t, "train --data set.csv --revision 2 --steps 1 --out old")
	expectIn(t, mustRunLine(t, "eval set.csv --rounds 2 --json --set calm=3 --checkpoint old/last.safetensors"), `"momentum":1.4`, `"calm":3`)
	expectIn(t, mustRunLine(t, "eval set.csv --rounds 2 --json"), `"momentum":1.2`)
}
