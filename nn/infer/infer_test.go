package infer_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

const (
	easy        = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	full        = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	twoWays     = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
	noSolution  = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
	manyAnswers = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
)

func parse(t *testing.T, line string) graph.Board {
	t.Helper()
	board, err := graph.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func embedded(t *testing.T) nn.Model {
	t.Helper()
	checkpoint, err := checkpoints.Load("")
	if err != nil {
		t.Fatal(err)
	}
	model, err := checkpoint.Model()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func untrained(t testing.TB, name string) nn.Model {
	t.Helper()
	model, err := nn.New(nn.Architecture{Name: name}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func newSolver(t *testing.T, model infer.Model, options infer.Options) *infer.Solver {
	t.Helper()
	solver, err := infer.NewSolver(model, options)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

func solve(t *testing.T, solver *infer.Solver, puzzle graph.Board) infer.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), puzzle)
	if err != nil {
		t.Fatal(err)
	}
	if answered := result.Status == infer.Solved || result.Status == infer.Multiple; answered != result.Solution.Solves(puzzle) {
		t.Fatalf("status %s with the solution %q", result.Status, result.Solution)
	}
	return result
}

func generate(t *testing.T, options dataset.GenerateOptions) (puzzles []graph.Board) {
	t.Helper()
	options.Seed = 77
	for record, err := range dataset.Generate(t.Context(), options) {
		if err != nil {
			t.Fatal(err)
		}
		puzzles = append(puzzles, record.Puzzle)
	}
	return puzzles
}

func TestStatuses(t *testing.T) {
	model := embedded(t)
	for _, c := range []struct {
		puzzle   string
		engine   infer.Engine
		status   infer.Status
		answerer infer.Engine
		unique   bool
	}{
		{easy, infer.Hybrid, infer.Solved, infer.Branch, true},
		{easy, infer.Rollout, infer.Solved, infer.Rollout, false},
		{easy, infer.Branch, infer.Solved, infer.Branch, false},
		{easy, infer.Search, infer.Solved, infer.Search, true},
		{easy, infer.Stream, infer.Solved, infer.Stream, true},
		{full, infer.Hybrid, infer.Solved, infer.Branch, true},
		{"3" + full[1:], infer.Hybrid, infer.Invalid, infer.Branch, false},
		{twoWays, infer.Hybrid, infer.Multiple, infer.Branch, false},
		{twoWays, infer.Stream, infer.Multiple, infer.Stream, false},
		{manyAnswers, infer.Search, infer.Multiple, infer.Search, false},
		{noSolution, infer.Hybrid, infer.Unsolvable, infer.Search, false},
		{noSolution, infer.Stream, infer.Unsolvable, infer.Stream, false},
		{noSolution, infer.Rollout, infer.GaveUp, infer.Rollout, false},
		{noSolution, infer.Branch, infer.GaveUp, infer.Branch, false},
	} {
		got := solve(t, newSolver(t, model, infer.Options{Engine: c.engine, Rounds: 101}), parse(t, c.puzzle))
		if got.Status != c.status || got.Engine != c.answerer || got.Unique != c.unique || got.Rounds > 101 {
			t.Errorf("%s on %s: %s by %s in %d rounds, unique %v", c.engine, c.puzzle, got.Status, got.Engine, got.Rounds, got.Unique)
		}
	}
}

var variants = []string{"", "diagonal", "windoku", "disjoint", "latin", "jigsaw", "killer"}

// Were there any Sudoku logic in the engines, it would show here, and most of all on easy puzzles.
func TestAnUntrainedNetworkSolvesNoVariant(t *testing.T) {
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 16}, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, variant := range variants {
		for difficulty, climbs := range map[dataset.Difficulty]int{dataset.Easy: 0, dataset.Hard: 5} {
			puzzle := generate(t, dataset.GenerateOptions{Count: 1, Variant: variant, Difficulty: difficulty, Climbs: climbs})[0]
			for _, engine := range []infer.Engine{infer.Rollout, infer.Branch} {
				if got := solve(t, newSolver(t, model, infer.Options{Engine: engine, Rounds: 1024}), puzzle); got.Status != infer.GaveUp || got.Rounds != 1024 {
					t.Errorf("%s on %s %q: %s after %d rounds", engine, difficulty, variant, got.Status, got.Rounds)
				}
			}
		}
	}
}

// Rounds have a long tail, so one puzzle of a kind may outlast the budget.
func TestTheEmbeddedNetworkSolvesEveryVariant(t *testing.T) {
	solver := newSolver(t, embedded(t), infer.Options{Engine: infer.Branch, Rounds: 4096})
	for _, variant := range variants {
		missed := 0
		for _, puzzle := range generate(t, dataset.GenerateOptions{Count: 4, Variant: variant, Difficulty: dataset.Hard, Climbs: 5}) {
			if solve(t, solver, puzzle).Status != infer.Solved {
				missed++
			}
		}
		if missed > 1 {
			t.Errorf("%q: %d of 4 hard puzzles are not solved", variant, missed)
		}
	}
}

func TestALargerPuzzleGetsFewerRounds(t *testing.T) {
	for size, want := range map[int]int{4: 8192, 9: 8192, 16: 1458, 25: 382} {
		g, _ := graph.OfSize(size)
		if got := (infer.Options{}).Budget(g.Empty()); got != want {
			t.Errorf("size %d gets %d rounds, want %d", size, got, want)
		}
	}
}

func TestTheEmbeddedNetworkSolvesEverySize(t *testing.T) {
	solver := newSolver(t, embedded(t), infer.Options{Engine: infer.Branch, Rounds: 4096})
	for _, options := range []dataset.GenerateOptions{
		{Count: 5, Size: 4}, {Count: 5, Size: 6}, {Count: 20, Size: 9}, {Count: 2, Size: 9, Difficulty: dataset.Hard, Climbs: 20},
		{Count: 1, Size: 12, Difficulty: dataset.Easy}, {Count: 1, Size: 16, MinClues: 140, MaxClues: 140}, {Count: 1, Size: 25, MinClues: 420, MaxClues: 420},
	} {
		for _, puzzle := range generate(t, options) {
			if got := solve(t, solver, puzzle); got.Status != infer.Solved {
				t.Errorf("%v: %s", puzzle, got.Status)
			}
		}
	}
}

func TestAResultDependsNeitherOnEarlierPuzzlesNorOnWatching(t *testing.T) {
	model, puzzles := embedded(t), generate(t, dataset.GenerateOptions{Count: 3, Difficulty: dataset.Hard, Climbs: 20})
	for _, engine := range []infer.Engine{infer.Rollout, infer.Branch} {
		used := newSolver(t, model, infer.Options{Engine: engine, Rounds: 200})
		for _, puzzle := range puzzles {
			rounds := 0
			watched := newSolver(t, model, infer.Options{Engine: engine, Rounds: 200, Watch: func(f infer.Frame) {
				if f.Event == infer.EventRound {
					rounds++
				}
			}})
			if got, want := solve(t, used, puzzle), solve(t, watched, puzzle); !reflect.DeepEqual(got, want) || rounds != got.Rounds {
				t.Errorf("%s on %v: %d and %d rounds, %d frames", engine, puzzle, got.Rounds, want.Rounds, rounds)
			}
		}
	}
}

func TestBranchThatGivesUpKeepsItsPredictionFromBeforeAnyGuess(t *testing.T) {
	model, puzzle := embedded(t), parse(t, noSolution)
	quiet := solve(t, newSolver(t, model, infer.Options{Engine: infer.Rollout, Rounds: infer.DefaultSettings().QuietRounds}), puzzle)
	if got := solve(t, newSolver(t, model, infer.Options{Engine: infer.Branch, Rounds: 200}), puzzle); !reflect.DeepEqual(got.Beliefs, quiet.Beliefs) {
		t.Errorf("got %v, want %v", got.Prediction, quiet.Prediction)
	}
}

func TestAFeedForwardModelHandsOverToSearch(t *testing.T) {
	gcn := untrained(t, nn.GCNName)
	for _, puzzle := range []string{easy, "1..4.4.......3.1"} {
		if got := solve(t, newSolver(t, gcn, infer.Options{}), parse(t, puzzle)); got.Solution.IsZero() || got.Engine != infer.Search || got.Error != "" {
			t.Errorf("got %+v", got)
		}
	}
	if _, err := infer.NewSolver(gcn, infer.Options{Engine: infer.Branch}); err == nil || !strings.Contains(err.Error(), "recurrent") {
		t.Errorf("got %v", err)
	}
}

func TestAnExactEngineGivesUpAtItsTimeLimit(t *testing.T) {
	g, _ := graph.OfSize(25)
	if got := solve(t, newSolver(t, nil, infer.Options{Engine: infer.Stream, Timeout: time.Nanosecond}), g.Empty()); got.Status != infer.GaveUp {
		t.Errorf("got %s", got.Status)
	}
}

func TestSolvingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	solver := newSolver(t, embedded(t), infer.Options{Rounds: 1 << 30, Watch: func(f infer.Frame) {
		if f.Round == 50 {
			cancel()
		}
	}})
	if got, err := solver.Solve(ctx, parse(t, noSolution)); !errors.Is(err, context.Canceled) || got.Rounds != 50 {
		t.Errorf("got %v after %d rounds", err, got.Rounds)
	}
}

func TestStreamAnswersInvalidToWhatItCannotTake(t *testing.T) {
	for size, terms := range map[int]string{9: "antiknight", 36: ""} {
		g, _ := graph.NewVariant(size, terms)
		if got := solve(t, newSolver(t, nil, infer.Options{Engine: infer.Stream}), g.Empty()); got.Status != infer.Invalid || !strings.Contains(got.Error, "use search") {
			t.Errorf("size %d: %s, %q", size, got.Status, got.Error)
		}
	}
}
