package lite

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestASharedSolverGivesTheAnswersOfInfer(t *testing.T) {
	model := must(must(checkpoints.Load("")).Model())
	for _, engine := range []Engine{"", Rollout, Branch, Search, Stream} {
		shared := must(New(Options{Engine: engine, Rounds: 100, Seed: 3}))
		full := must(infer.NewSolver(model, infer.Options{Engine: engine, Rounds: 100, Seed: 3}))
		var group sync.WaitGroup
		for record, err := range dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 6, Difficulty: dataset.Hard, Climbs: 10, Seed: 1}) {
			want := must(full.Solve(t.Context(), must(record, err).Puzzle))
			group.Go(func() {
				if got, err := shared.Solve(t.Context(), record.Puzzle); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s: %s in %d rounds (error %v), want %s in %d", engine, got.Status, got.Rounds, err, want.Status, want.Rounds)
				}
			})
		}
		group.Wait()
	}
}

// saved returns the path of a new model's checkpoint.
func saved(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name+".safetensors")
	if err := checkpoints.New(must(nn.New(nn.Architecture{Name: name, Hidden: 6}, 1))).Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestACheckpointComesFromAPathOrFromMemory(t *testing.T) {
	path, puzzle := saved(t, nn.RecurrentName), must(graph.Parse("1..4.4.......3.1"))
	model := must(must(checkpoints.Load(path)).Model())
	want := must(must(infer.NewSolver(model, infer.Options{Rounds: 5})).Solve(t.Context(), puzzle))
	for _, options := range []Options{{Checkpoint: path, Rounds: 5}, {CheckpointData: must(os.ReadFile(path)), Rounds: 5}} {
		if got := must(must(New(options)).Solve(t.Context(), puzzle)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, options := range map[string]Options{
		"no recurrent model": {Checkpoint: saved(t, nn.GCNName)},
		"cut short":          {CheckpointData: []byte{}},
		"not both":           {Checkpoint: "a", CheckpointData: []byte("b")},
		"no engine is named": {Engine: "magic"},
		"quiet_rounds":       {Settings: &infer.Settings{}},
		"only rollout":       {Blind: true},
	} {
		if _, err := New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestNothingHeavyIsLinked(t *testing.T) {
	modules := must(exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", ".").Output())
	for module := range strings.FieldsSeq(string(modules)) {
		if !slices.Contains([]string{"github.com/sudokugnn/sudokugnn", "github.com/nlpodyssey/safetensors", "github.com/agnivade/levenshtein", "golang.org/x/sys"}, module) {
			t.Errorf("nn/lite links %s", module)
		}
	}
}
