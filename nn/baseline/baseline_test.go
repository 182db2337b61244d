package baseline

import (
	"math"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func solve(t *testing.T, name string, engine infer.Engine, record dataset.Record) infer.Result {
	t.Helper()
	model, err := New(name)
	if err != nil {
		t.Fatal(err)
	}
	solver, err := infer.NewSolver(model, infer.Options{Engine: engine, Rounds: 4096})
	if err != nil {
		t.Fatal(err)
	}
	result, err := solver.Solve(t.Context(), record.Task())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSinglesGuessesOnlyWhereForcedMovesEnd(t *testing.T) {
	for difficulty, climbs := range map[dataset.Difficulty]int{dataset.Easy: 0, dataset.Hard: 20} {
		for record, err := range dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 5, Difficulty: difficulty, Climbs: climbs}) {
			if err != nil {
				t.Fatal(err)
			}
			if got := solve(t, Singles, infer.Branch, record); got.Solution != record.Solution || (got.Guesses == 0) != (difficulty == dataset.Easy) {
				t.Errorf("%s: %s after %d guesses", difficulty, got.Status, got.Guesses)
			}
		}
	}
}

func TestBothColourSparseGraphs(t *testing.T) {
	options := dataset.ProblemOptions{Kind: dataset.Colouring, Count: 5, MinSize: 40, MaxSize: 40, Density: &dataset.Range{Min: 3, Max: 3.5}}
	for record, err := range dataset.GenerateProblems(t.Context(), options) {
		if err != nil {
			t.Fatal(err)
		}
		for name, engine := range map[string]infer.Engine{Singles: infer.Branch, BP: infer.Rollout} {
			if got := solve(t, name, engine, record); !record.Problem.Cover.SolvedBy(got.Values) {
				t.Errorf("%s on %s: %s", name, record.Problem.Name, got.Status)
			}
		}
	}
}

// On a tree, belief propagation gives the share of the solutions that hold each candidate.
func TestBeliefPropagationIsExactOnATree(t *testing.T) {
	var b cover.Builder
	x, y := b.Variable(2), b.Variable(3)
	b.AtMostOne(x.Is(0), y.Is(0))
	problem, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	s, stepper := beliefPropagation{}.Start(problem), new(messenger)
	for range 12 { // few enough that the lean is still slight
		if err := stepper.Step(s, nil); err != nil {
			t.Fatal(err)
		}
	}
	for index, want := range []float64{0.4, 0.6, 0.2, 0.4, 0.4} {
		if got := s.Beliefs()[index]; math.Abs(float64(got)-want) > 0.015 {
			t.Errorf("candidate %d is believed %v, want %v", index, got, want)
		}
	}
}

func TestAnUnknownBaselineIsAnError(t *testing.T) {
	if _, err := New("oracle"); err == nil {
		t.Error("it was taken")
	}
}
