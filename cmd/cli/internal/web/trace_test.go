package web

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web/api"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func TestAShortTraceIsWhatTheSolverShows(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	for engine, record := range map[infer.Engine]dataset.Record{infer.Hybrid: newPuzzle(t, 9, dataset.Minimal, 1), infer.Branch: newVariant(t, 9, "killer")} {
		var shown []infer.Frame
		solver, err := infer.NewSolver(untrainedModel(t), infer.Options{Engine: engine, Rounds: 60, Watch: func(f infer.Frame) { shown = append(shown, f) }})
		if err != nil {
			t.Fatal(err)
		}
		result, err := solver.Solve(t.Context(), record.Puzzle)
		if err != nil {
			t.Fatal(err)
		}

		g := record.Puzzle.Graph()
		got := ask[api.Trace](t, url+"/api/trace", fields{"puzzle": record.Puzzle, "variant": g.Variant(), "engine": engine, "rounds": 60})
		if len(got.Frames) != len(shown)+1 || got.Dropped != 0 {
			t.Fatalf("got %d frames and %d dropped, want %d and the end", len(got.Frames), got.Dropped, len(shown))
		}
		aboutCages := false
		for i, want := range shown {
			f := got.Frames[i]
			if f.Event != want.Event || f.Round != want.Round || f.Prediction.String() != want.Prediction.String() || len(f.Guesses) != len(want.Guesses) {
				t.Fatalf("frame %d is %+v, want %+v", i, f, want)
			}
			for j, made := range want.Guesses {
				guess := record.Puzzle.Graph().CandidateOf(made.Candidate)
				sign := map[bool]int32{false: 1, true: -1}[made.Not]
				numbers := []int32{int32(guess.Cell), sign * int32(guess.Digit)}
				if guess.Digit == 0 {
					numbers, aboutCages = append(numbers, sign*int32(guess.Digits)), true
				}
				if !slices.Equal(f.Guesses[j], numbers) {
					t.Fatalf("frame %d has the guess %v, want %+v", i, f.Guesses[j], guess)
				}
			}
			for j, belief := range want.Beliefs {
				if math.Abs(float64(f.Beliefs[j])-255*float64(belief)) > 0.501 {
					t.Fatalf("frame %d has the belief %d/255, want %v", i, f.Beliefs[j], belief)
				}
			}
		}
		if end := got.Frames[len(shown)]; end.Event != "end" || end.Prediction.String() != cmp.Or(result.Solution, result.Prediction).String() || end.Guessed == 0 {
			t.Errorf("the trace ends with %+v", end)
		}
		if aboutCages != (g.Cages() > 0) {
			t.Errorf("a %s puzzle had guesses about cages: %v", g.Kind(), aboutCages)
		}
	}
}

func TestALongTraceOfNBPCountsEveryRound(t *testing.T) {
	model, err := nn.New(nn.Architecture{Name: nn.NBPName}, 1)
	if err != nil {
		t.Fatal(err)
	}
	url := start(t, newServer(Options{Model: model}))
	request := fields{"puzzle": graph.Classic().Empty(), "variant": pigeonholes, "engine": "rollout", "rounds": 5000}
	got := ask[api.Trace](t, url+"/api/trace", request)
	if got.Answer.Rounds != 5000 || len(got.Frames)+got.Dropped != 5001 || len(got.Frames) < 200 {
		t.Errorf("got %d frames and %d dropped of %d rounds", len(got.Frames), got.Dropped, got.Answer.Rounds)
	}
}

func TestATraceNamesASolutionOnlyIfThereIsNoOther(t *testing.T) {
	url := start(t, untrained(t, Options{MaxRounds: 2}))
	record := newPuzzle(t, 9, dataset.Minimal, 1)
	for puzzle, want := range map[graph.Board]graph.Board{record.Puzzle: record.Solution, graph.Classic().Empty(): {}} {
		for _, engine := range []infer.Engine{infer.Hybrid, infer.Branch, infer.Rollout, infer.Search} {
			if got := ask[api.Trace](t, url+"/api/trace", fields{"puzzle": puzzle, "engine": engine}); got.OnlySolution != want {
				t.Errorf("%s on %v: got %v, want %v", engine, puzzle, got.OnlySolution, want)
			}
		}
	}
}
