package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

const (
	plainCheckpoint    = "../../checkpoints/testdata/plain.safetensors"
	version1Checkpoint = "../../checkpoints/testdata/version1.safetensors"
)

// untrainedCheckpoint is a recurrent model that solves no real puzzle, whatever the embedded one can do.
func untrainedCheckpoint(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "untrained.safetensors")
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 8}, 1)
	if err == nil {
		err = checkpoints.New(model).Save(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func fileOfLines(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDamagedCheckpointsFailWithTheReason(t *testing.T) {
	good, err := os.ReadFile(version1Checkpoint)
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(good)
	flipped[len(flipped)-20] ^= 1
	for want, path := range map[string]string{
		"cut short":    fileOfLines(t, string(good[:len(good)-1])),
		"checksum":     fileOfLines(t, string(flipped)),
		"is newer":     fileOfLines(t, string(bytes.Replace(good, []byte(`version":"1"`), []byte(`version":"9"`), 1))),
		"its shape":    fileOfLines(t, string(bytes.Replace(good, []byte("[5,5]"), []byte("[9,9]"), 1))),
		"safetensors":  fileOfLines(t, classicPuzzle),
		"is a folder":  t.TempDir(),
		"no such file": filepath.Join(t.TempDir(), "absent"),
	} {
		for _, args := range [][]string{{"inspect"}, {"solve", "--checkpoint"}, {"eval", "-", "--checkpoint"}} {
			got := run(t, classicPuzzle, append(args, path)...)
			if got.status != exitFailed || got.stdout != "" || !strings.Contains(got.stderr, want) || !strings.Contains(got.stderr, path) {
				t.Errorf("%s: got %+v, want %q", args[0], got, want)
			}
		}
	}
}
