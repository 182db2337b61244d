package infer_test

import (
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func TestAChoiceRunsTheNetworkThatSuitsThePuzzle(t *testing.T) {
	choice := infer.Choice{Recurrent: embedded(t), NBP: untrained(t, nn.NBPName)}
	classic, other := parse(t, easy), generate(t, dataset.GenerateOptions{Count: 1, Size: 6, Variant: "diagonal"})[0]
	for _, c := range []struct {
		options infer.Options
		puzzle  cover.Puzzle
		want    string
	}{
		{infer.Options{}, classic, nn.RecurrentName},
		{infer.Options{}, other, nn.NBPName},
		{infer.Options{}, pigeons(t, 3), nn.NBPName},
		{infer.Options{Engine: infer.Rollout}, other, nn.RecurrentName},
		{infer.Options{Engine: infer.Branch}, other, nn.RecurrentName},
		{infer.Options{Model: nn.RecurrentName}, other, nn.RecurrentName},
		{infer.Options{Model: nn.NBPName}, classic, nn.NBPName},
		{infer.Options{Engine: infer.Search}, other, ""},
	} {
		if got := answer(t, choice, c.options, c.puzzle); got.Model != c.want {
			t.Errorf("%+v: %q ran, want %q", c.options, got.Model, c.want)
		}
	}
}

func TestSearchTakesTurnsButOnSmallClassicBoards(t *testing.T) {
	for _, name := range []string{nn.RecurrentName, nn.NBPName} {
		model, options := untrained(t, name), infer.Options{Rounds: 1000}
		if got := answer(t, model, options, pigeons(t, 4)); got.Status != infer.Unsolvable || got.Engine != infer.Search || got.Rounds == 0 || got.Rounds > 200 {
			t.Errorf("%s on a problem: %s by %s after %d rounds", name, got.Status, got.Engine, got.Rounds)
		}
		if got := answer(t, model, options, parse(t, noSolution)); got.Status != infer.Unsolvable || got.Rounds != 1000 {
			t.Errorf("%s on a classic board: %s after %d rounds", name, got.Status, got.Rounds)
		}
	}
}

func TestEitherSideGoesOnAloneWhenTheOtherIsSpent(t *testing.T) {
	model, puzzle := untrained(t, nn.NBPName), pigeons(t, 6)
	if got := answer(t, model, infer.Options{Rounds: 2}, puzzle); got.Status != infer.Unsolvable || got.Rounds != 2 {
		t.Errorf("search alone: %s after %d rounds", got.Status, got.Rounds)
	}
	if got := answer(t, model, infer.Options{Rounds: 3000, Timeout: time.Nanosecond}, puzzle); got.Status != infer.GaveUp || got.Rounds != 3000 {
		t.Errorf("the network alone: %s after %d rounds", got.Status, got.Rounds)
	}
}

// oneWayOut has one solution, in which every pigeon flies off. To prove that, search must try all ways to house them.
func oneWayOut(t *testing.T, holes int) *cover.Problem {
	t.Helper()
	var b cover.Builder
	gate := b.Variable(2)
	inHole := make([][]cover.Candidate, holes)
	for range holes + 1 {
		pigeon := b.Variable(1 + holes)
		b.ExactlyOne(pigeon.Is(0), gate.Is(1))
		for hole := range holes {
			inHole[hole] = append(inHole[hole], pigeon.Is(1+hole))
		}
	}
	for _, unit := range inHole {
		b.AtMostOne(unit...)
	}
	p, err := b.Problem()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestASecondSolutionIsSoughtWithinABudget(t *testing.T) {
	for holes, unique := range map[int]bool{4: true, 16: false} {
		got := answer(t, embedded(t), infer.Options{Timeout: time.Hour}, oneWayOut(t, holes))
		if got.Status != infer.Solved || got.Unique != unique {
			t.Errorf("%d holes: %s by %s, unique %v", holes, got.Status, got.Engine, got.Unique)
		}
	}
}

func TestASecondSolutionIsFoundNearThatOfTheNetwork(t *testing.T) {
	var puzzle, planted graph.Board
	for record, err := range dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 1, Size: 36, Difficulty: dataset.Planted, MinClues: 620, MaxClues: 620, Seed: 1}) {
		if err != nil {
			t.Fatal(err)
		}
		puzzle, planted = record.Puzzle, record.Solution
	}
	// With so many blanks, search alone would not find even one solution within its budget.
	got := answer(t, &scripted{Model: untrained(t, nn.RecurrentName), boards: []graph.Board{planted}}, infer.Options{}, puzzle)
	if got.Status != infer.Multiple || got.Engine != infer.Rollout || got.Solution != planted {
		t.Errorf("%s by %s", got.Status, got.Engine)
	}
}
