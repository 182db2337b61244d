package infer_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// pigeons has no solution, since there is one more of them than holes. Forced moves do not see that.
func pigeons(t *testing.T, holes int) *cover.Problem {
	t.Helper()
	var b cover.Builder
	inHole := make([][]cover.Candidate, holes)
	for range holes + 1 {
		pigeon := b.Variable(holes)
		for hole := range holes {
			inHole[hole] = append(inHole[hole], pigeon.Is(hole))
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

func TestNBPSpendsItsBudgetOverItsAttempts(t *testing.T) {
	model, puzzle := untrained(t, nn.NBPName), pigeons(t, 4)
	var last infer.Frame
	frames := 0
	got := answer(t, model, infer.Options{Engine: infer.Rollout, Rounds: 2500, Watch: func(f infer.Frame) {
		last = f
		frames++
	}}, puzzle)
	if got.Status != infer.GaveUp || got.Model != nn.NBPName || got.Rounds != 2500 || frames != 2500 || last.Round != 2500 {
		t.Errorf("%s by %s after %d rounds and %d frames", got.Status, got.Model, got.Rounds, frames)
	}
	if got.Broken == 0 || got.Broken != puzzle.Broken(got.Predicted) || got.Broken != last.Broken || !reflect.DeepEqual(got.Beliefs, last.Beliefs) {
		t.Errorf("the result breaks %d units, and the last frame %d", got.Broken, last.Broken)
	}
	if !slices.Equal(last.State.Beliefs(), last.Beliefs) {
		t.Errorf("the state believes %v, and its frame %v", last.State.Beliefs(), last.Beliefs)
	}
}

func TestTheDefaultBudgetOfNBP(t *testing.T) {
	model := untrained(t, nn.NBPName)
	for _, c := range []struct{ holes, maxRounds, want int }{{4, 0, 200_000}, {4, 70, 70}, {199, 0, 2_000_000_000 / (199 * 200)}} {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		got, err := newSolver(t, model, infer.Options{Engine: infer.Rollout, MaxRounds: c.maxRounds}).Solve(ctx, pigeons(t, c.holes))
		if got.Budget != c.want || got.Rounds > 1 || !errors.Is(err, context.Canceled) {
			t.Errorf("%+v: a budget of %d, and %v after %d rounds", c, got.Budget, err, got.Rounds)
		}
	}
}

func TestNBPNeedsNoRoundWhereForcedMovesDecide(t *testing.T) {
	model := untrained(t, nn.NBPName)
	if got := answer(t, model, infer.Options{Engine: infer.Rollout}, parse(t, easy)); got.Solution.String() != full || got.Rounds != 0 {
		t.Errorf("%s after %d rounds", got.Status, got.Rounds)
	}
	// Only search says that there is no solution.
	for engine, want := range map[infer.Engine]infer.Status{infer.Rollout: infer.GaveUp, infer.Hybrid: infer.Unsolvable} {
		if got := answer(t, model, infer.Options{Engine: engine}, pigeons(t, 1)); got.Status != want || got.Rounds != 0 {
			t.Errorf("%s: %s after %d rounds", engine, got.Status, got.Rounds)
		}
	}
}

func TestSpareThreadsChangeNoResult(t *testing.T) {
	model := untrained(t, nn.NBPName)
	// endsLate compares the results, and reports whether a later attempt had begun.
	endsLate := func(engine infer.Engine, puzzle cover.Puzzle) bool {
		want := answer(t, model, infer.Options{Engine: engine, Rounds: 20_000}, puzzle)
		if got := answer(t, model, infer.Options{Engine: engine, Rounds: 20_000, Threads: 3}, puzzle); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %s after %d rounds, want %s after %d", engine, got.Status, got.Rounds, want.Status, want.Rounds)
		}
		return want.Rounds > 1000 && want.Rounds < want.Budget
	}
	boards := generate(t, dataset.GenerateOptions{Count: 12, Difficulty: dataset.Hard, Climbs: 5})
	if !slices.ContainsFunc(boards, func(board graph.Board) bool { return endsLate(infer.Rollout, board) }) {
		t.Error("the network solved no board in a later attempt")
	}
	if !slices.ContainsFunc([]int{5, 6, 7, 8}, func(holes int) bool { return endsLate(infer.Hybrid, pigeons(t, holes)) }) {
		t.Error("search ended no later attempt")
	}
}

func TestRefusalsOfNBP(t *testing.T) {
	for want, options := range map[string]infer.Options{
		"run nbp with rollout": {Engine: infer.Branch},
		"cannot run blind":     {Engine: infer.Rollout, Blind: true},
		"only nbp":             {Model: nn.RecurrentName},
	} {
		if _, err := infer.NewSolver(untrained(t, nn.NBPName), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
