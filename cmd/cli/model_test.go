package cli

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/ops"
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

// echo is a user's recurrent network. It runs in rounds, and cannot guess.
type echo struct{}

func (echo) Tensors(g *graph.Graph) []nn.TensorSpec {
	return []nn.TensorSpec{{Name: "mix", Shape: []int{g.Size() + 1, g.Size() + 1}, Deviation: 1}}
}

func (echo) Start(b *ops.Builder, in nn.Inputs) gorgonia.Nodes {
	return gorgonia.Nodes{b.Tanh(in.Puzzle)}
}

func (echo) Round(b *ops.Builder, _ nn.Inputs, state gorgonia.Nodes) gorgonia.Nodes {
	return gorgonia.Nodes{b.Tanh(b.Linear(b.MeanPeers(state[0]), b.Weight("mix"), nil))}
}

func (echo) Readout(b *ops.Builder, state gorgonia.Nodes) *gorgonia.Node { return b.Scale(state[0], 2) }

func init() {
	nn.Register(nn.Definition{
		Defaults: nn.Architecture{Name: "echo", Size: 9}, Summary: "a model of the tests",
		New: func(arch nn.Architecture, seed uint64) (nn.Model, error) { return nn.NewRounds(arch, echo{}, seed) },
	})
}

// echoCheckpoint saves an echo under a model's name.
func echoCheckpoint(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "own.safetensors")
	model, err := nn.NewRounds(nn.Architecture{Name: name, Size: 9, Revision: 1}, echo{}, 1)
	if err == nil {
		err = checkpoints.New(model).Save(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryCommandTakesAUsersModelThatCannotGuess(t *testing.T) {
	own, puzzles := echoCheckpoint(t, "echo"), fileOfLines(t, classicPuzzle)
	t.Chdir(t.TempDir())
	if got := evalAsJSON(t, puzzles, "--checkpoint", own, "--rounds", "20", "--plot", "eval.svg"); got.Engine != infer.Rollout || got.Model != "echo" || got.Rounds != 20 || got.TotalRounds != 20 {
		t.Errorf("eval: got %+v", got)
	}
	expectInFile(t, "eval.svg", "echo model")
	if got := mustRun(t, "solve --steps --rounds 20 --plot board.svg "+puzzles+" --checkpoint "+own); !strings.Contains(got, "after the network gave up at round 20") || strings.Contains(got, "guess") {
		t.Errorf("solve: got %+v", got)
	}
	if got := run(t, "", "solve", puzzles, "--engine", "branch", "--checkpoint", own); got.status != exitUsage || !strings.Contains(got.stderr, "run echo with rollout") {
		t.Errorf("branch: got %+v", got)
	}
	if got := mustRun(t, "inspect --json "+own); !strings.Contains(got, `"can":{"run_in_rounds":true,"take_guesses":false,"take_cages":false}`) {
		t.Errorf("inspect: got %+v", got)
	}
	if status, body := postSolve(t, startServe(t, "--checkpoint", own), `{"rounds": 5, "puzzle": "`+classicPuzzle+`"}`); status != http.StatusOK || !strings.Contains(body, `"engine":"search","model":"echo","rounds":5`) {
		t.Errorf("serve: got %d %s", status, body)
	}
}

func TestAModelThatTheProgramLacksIsInspectedButNotRun(t *testing.T) {
	const want = `model "absent" is not built into this program`
	path := echoCheckpoint(t, "absent")
	if got := mustRun(t, "inspect "+path); !strings.Contains(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := run(t, classicPuzzle, "solve", "--checkpoint", path); got.status != exitFailed || !strings.Contains(got.stderr, want) {
		t.Errorf("got %+v", got)
	}
}
