package checkpoints

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// The third release trained these checkpoints and computed the beliefs. None of the files may be rewritten.
func TestEveryRevisionBelievesWhatItDidInTheRelease(t *testing.T) {
	var cases []struct {
		File, Puzzle, Variant string
		Rounds                int
		Beliefs               []float32
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/beliefs.json")), &cases); err != nil || len(cases) != 3 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	for i, want := range cases {
		c := must(Load("testdata/" + want.File))
		if c.Architecture.Revision != i+1 || c.Step != 20 || len(c.Training.Data) == 0 {
			t.Errorf("%s: got %+v at step %d, with %+v", want.File, c.Architecture, c.Step, c.Training)
		}
		model, puzzle := must(c.Model()).(nn.Iterative), must(graph.ParseVariant(want.Puzzle, want.Variant))
		if err := model.Accepts(puzzle); err != nil {
			t.Fatal(err)
		}
		s, stepper := model.Start(puzzle), must(model.NewStepper())
		for range want.Rounds {
			must(0, stepper.Step(s, nil))
		}
		if !slices.EqualFunc(s.Beliefs(), want.Beliefs, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Errorf("%s: got the beliefs %v, want %v", want.File, s.Beliefs(), want.Beliefs)
		}
	}
}
