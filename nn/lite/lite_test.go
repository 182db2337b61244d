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
func saved(t *testing.T, arch nn.Architecture) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), arch.Name+".safetensors")
	if err := checkpoints.New(must(nn.New(arch, 1))).Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestACheckpointComesFromAPathOrFromMemory(t *testing.T) {
	puzzle := must(graph.Parse("1..4.4.......3.1"))
	for _, arch := range []nn.Architecture{{Name: nn.RecurrentName, Hidden: 6}, {Name: nn.NBPName}} {
		path := saved(t, arch)
		model := must(must(checkpoints.Load(path)).Model())
		want := must(must(infer.NewSolver(model, infer.Options{Rounds: 5})).Solve(t.Context(), puzzle))
		for _, options := range []Options{{Checkpoint: path, Rounds: 5}, {CheckpointData: must(os.ReadFile(path)), Rounds: 5}} {
			if got := must(must(New(options)).Solve(t.Context(), puzzle)); !reflect.DeepEqual(got, want) || got.Model != arch.Name {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	}
}

func TestBothEmbeddedModelsAreThere(t *testing.T) {
	puzzle := must(graph.ParseVariant("1...............", "diagonal"))
	for option, name := range map[string]string{"": nn.NBPName, nn.NBPName: nn.NBPName, nn.RecurrentName: nn.RecurrentName} {
		model := must(must(checkpoints.Embedded(name)).Model())
		want := must(must(infer.NewSolver(model, infer.Options{})).Solve(t.Context(), puzzle))
		if got := must(must(New(Options{Model: option})).Solve(t.Context(), puzzle)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", option, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, options := range map[string]Options{
		"no recurrent model":     {Checkpoint: saved(t, nn.Architecture{Name: nn.GCNName, Hidden: 6})},
		"only recurrent and nbp": {Model: "gcn"},
		"cut short":              {CheckpointData: []byte{}},
		"not both":               {Checkpoint: "a", CheckpointData: []byte("b")},
		"no engine is named":     {Engine: "magic"},
		"quiet_rounds":           {Settings: &infer.Settings{}},
		"only rollout":           {Blind: true},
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
