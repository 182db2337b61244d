package cli

import (
	"strings"
	"testing"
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
