package infer_test

import (
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func problem(t *testing.T, options dataset.ProblemOptions) *cover.Problem {
	t.Helper()
	record, err := options.Record(0)
	if err != nil {
		t.Fatal(err)
	}
	return record.Problem.Cover
}

// otherKinds has a puzzle of each kind that needs at-most-one units or tables.
func otherKinds(t *testing.T) map[string]cover.Puzzle {
	t.Helper()
	kinds := map[string]cover.Puzzle{
		"3 colours": problem(t, dataset.ProblemOptions{Kind: dataset.Colouring, MinSize: 60, MaxSize: 60}),
		"5 colours": problem(t, dataset.ProblemOptions{Kind: dataset.Colouring, Colours: 5, MinSize: 50, MaxSize: 50, Density: &dataset.Range{Min: 9, Max: 9}}),
		"queens":    problem(t, dataset.ProblemOptions{Kind: dataset.Queens, MinSize: 12, MaxSize: 12}),
	}
	for _, variant := range []string{"futoshiki", "kropki", "thermo", "arrow", "antiknight", "renban"} {
		kinds[variant] = generate(t, dataset.GenerateOptions{Count: 1, Size: 6, Variant: variant})[0]
	}
	return kinds
}

func answer(t *testing.T, model infer.Model, options infer.Options, puzzle cover.Puzzle) infer.Result {
	t.Helper()
	result, err := newSolver(t, model, options).Solve(t.Context(), puzzle)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestOnlyATrainedNetworkSolvesTheOtherKinds(t *testing.T) {
	trained, fresh := embedded(t), untrained(t, nn.RecurrentName)
	for name, puzzle := range otherKinds(t) {
		solved := false
		for _, engine := range []infer.Engine{infer.Rollout, infer.Branch} {
			options := infer.Options{Engine: engine, Rounds: 512}
			if got := answer(t, fresh, options, puzzle); got.Status != infer.GaveUp {
				t.Errorf("untrained %s on %s: %s after %d rounds", engine, name, got.Status, got.Rounds)
			}
			solved = solved || puzzle.SolvedBy(answer(t, trained, options, puzzle).Predicted)
		}
		if !solved {
			t.Errorf("the embedded model does not solve %s", name)
		}
	}
}

func TestHybridGivesBothNetworkEnginesATurn(t *testing.T) {
	const budget = 400
	for vertices, branchLeads := range map[int]bool{60: true, 120: false} {
		first, last := budget, 0
		watch := func(f infer.Frame) {
			if f.Event == infer.EventGuess {
				first, last = min(first, f.Round), f.Round
			}
		}
		graph := problem(t, dataset.ProblemOptions{Kind: dataset.Colouring, MinSize: vertices, MaxSize: vertices})
		got := answer(t, untrained(t, nn.RecurrentName), infer.Options{Rounds: budget, Timeout: time.Nanosecond, Watch: watch}, graph)
		if got.Status != infer.GaveUp || got.Rounds != budget {
			t.Errorf("%d vertices: %s by %s after %d rounds", vertices, got.Status, got.Engine, got.Rounds)
		}
		if turn := budget * 3 / 4; last == 0 || branchLeads && last > turn || !branchLeads && first < turn {
			t.Errorf("%d vertices: guesses from round %d to %d", vertices, first, last)
		}
	}
}

func TestAnOlderModelRefusesAtMostOneUnitsAndHybridGoesToSearch(t *testing.T) {
	puzzle := problem(t, dataset.ProblemOptions{Kind: dataset.Queens, MinSize: 8, MaxSize: 8})
	for revision := 1; revision <= 2; revision++ {
		model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Revision: revision}, 1)
		if err != nil {
			t.Fatal(err)
		}
		if got := answer(t, model, infer.Options{Engine: infer.Branch}, puzzle); got.Status != infer.Invalid {
			t.Errorf("revision %d under branch: %s", revision, got.Status)
		}
		if got := answer(t, model, infer.Options{}, puzzle); got.Engine != infer.Search || !puzzle.SolvedBy(got.Values) {
			t.Errorf("revision %d under hybrid: %s by %s", revision, got.Status, got.Engine)
		}
	}
}
