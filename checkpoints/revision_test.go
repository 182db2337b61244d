package checkpoints

import (
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// A program written before there were revisions names none, and may have made its runner already.
func TestNewAndCopyToTakeEveryRevision(t *testing.T) {
	puzzle := must(graph.Parse("1..4.4.......3.1"))
	for path, revision := range map[string]int{"../nn/train/testdata/v1/run/last.safetensors": 1, "": 2} {
		c := must(Load(path))
		model := must(nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: c.Architecture.Hidden}, 7)).(*nn.Recurrent)
		runner := model.NewRunner()
		runner.Round(model.Start(puzzle), nil)
		if err := c.CopyTo(model); err != nil || model.Architecture().Revision != revision {
			t.Fatalf("%q: got %+v and error %v", path, model.Architecture(), err)
		}

		loaded := must(c.Model()).(*nn.Recurrent)
		got, want := model.Start(puzzle), loaded.Start(puzzle)
		for range 3 {
			runner.Round(got, nil)
			loaded.NewRunner().Round(want, nil)
		}
		if !slices.Equal(got.Beliefs(), want.Beliefs()) {
			t.Errorf("%q: the beliefs are %v, want %v", path, got.Beliefs(), want.Beliefs())
		}
	}
}
