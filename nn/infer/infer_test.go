package infer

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

func untrained(t *testing.T, name string) nn.Model {
	t.Helper()
	model, err := nn.New(nn.Architecture{Name: name}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func newSolver(t *testing.T, model nn.Model, options Options) *Solver {
	t.Helper()
	solver, err := NewSolver(model, options)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

func solve(t *testing.T, solver *Solver, puzzle graph.Board) Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), puzzle)
	if err != nil {
		t.Fatal(err)
	}
	if answered := result.Status == Solved || result.Status == Multiple; answered != result.Solution.Solves(puzzle) {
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
		engine   Engine
		status   Status
		answerer Engine
		unique   bool
	}{
		{easy, Hybrid, Solved, Branch, true},
		{easy, Rollout, Solved, Rollout, false},
		{easy, Branch, Solved, Branch, false},
		{easy, Search, Solved, Search, true},
		{easy, Stream, Solved, Stream, true},
		{full, Hybrid, Solved, Branch, true},
		{"3" + full[1:], Hybrid, Invalid, Branch, false},
		{twoWays, Hybrid, Multiple, Branch, false},
		{twoWays, Stream, Multiple, Stream, false},
		{manyAnswers, Search, Multiple, Search, false},
		{noSolution, Hybrid, Unsolvable, Search, false},
		{noSolution, Stream, Unsolvable, Stream, false},
		{noSolution, Rollout, GaveUp, Rollout, false},
		{noSolution, Branch, GaveUp, Branch, false},
	} {
		got := solve(t, newSolver(t, model, Options{Engine: c.engine, Rounds: 101}), parse(t, c.puzzle))
		if got.Status != c.status || got.Engine != c.answerer || got.Unique != c.unique || got.Rounds > 101 {
			t.Errorf("%s on %s: %s by %s in %d rounds, unique %v", c.engine, c.puzzle, got.Status, got.Engine, got.Rounds, got.Unique)
		}
	}
}

var variants = []string{"", "diagonal", "windoku", "disjoint", "latin", "jigsaw", "killer"}

// Were there any Sudoku logic in the engines, it would show here.
func TestAnUntrainedNetworkSolvesNoVariant(t *testing.T) {
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 16, Revision: 2}, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, variant := range variants {
		puzzle := generate(t, dataset.GenerateOptions{Count: 1, Variant: variant, Difficulty: dataset.Hard, Climbs: 5})[0]
		for _, engine := range []Engine{Rollout, Branch} {
			if got := solve(t, newSolver(t, model, Options{Engine: engine, Rounds: 1024}), puzzle); got.Status != GaveUp || got.Rounds != 1024 {
				t.Errorf("%s on %q: %s after %d rounds", engine, variant, got.Status, got.Rounds)
			}
		}
	}
}

// Rounds have a long tail, so one puzzle of a kind may outlast the budget.
func TestTheEmbeddedNetworkSolvesEveryVariant(t *testing.T) {
	solver := newSolver(t, embedded(t), Options{Engine: Branch, Rounds: 4096})
	for _, variant := range variants {
		missed := 0
		for _, puzzle := range generate(t, dataset.GenerateOptions{Count: 4, Variant: variant, Difficulty: dataset.Hard, Climbs: 5}) {
			if solve(t, solver, puzzle).Status != Solved {
				missed++
			}
		}
		if missed > 1 {
			t.Errorf("%q: %d of 4 hard puzzles are not solved", variant, missed)
		}
	}
}

func TestHybridHandsALargeBoardOverSoon(t *testing.T) {
	g, _ := graph.OfSize(16)
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 2}, 1)
	if err != nil {
		t.Fatal(err)
	}
	if got := solve(t, newSolver(t, model, Options{}), g.Empty()); got.Engine != Search || got.Rounds != 128 {
		t.Errorf("%s answered after %d rounds", got.Engine, got.Rounds)
	}
	if got := (Options{Engine: Branch}).Budget(g); got != DefaultRounds(g) {
		t.Errorf("branch gets %d rounds", got)
	}
}

func TestTheEmbeddedNetworkSolvesEverySize(t *testing.T) {
	solver := newSolver(t, embedded(t), Options{Engine: Branch, Rounds: 4096})
	for _, options := range []dataset.GenerateOptions{
		{Count: 5, Size: 4}, {Count: 5, Size: 6}, {Count: 20, Size: 9}, {Count: 2, Size: 9, Difficulty: dataset.Hard, Climbs: 20},
		{Count: 1, Size: 12, Difficulty: dataset.Easy}, {Count: 1, Size: 16, MinClues: 140, MaxClues: 140}, {Count: 1, Size: 25, MinClues: 420, MaxClues: 420},
	} {
		for _, puzzle := range generate(t, options) {
			if got := solve(t, solver, puzzle); got.Status != Solved {
				t.Errorf("%v: %s", puzzle, got.Status)
			}
		}
	}
}

func TestAResultDependsNeitherOnEarlierPuzzlesNorOnWatching(t *testing.T) {
	model, puzzles := embedded(t), generate(t, dataset.GenerateOptions{Count: 3, Difficulty: dataset.Hard, Climbs: 20})
	for _, engine := range []Engine{Rollout, Branch} {
		used := newSolver(t, model, Options{Engine: engine, Rounds: 200})
		for _, puzzle := range puzzles {
			rounds := 0
			watched := newSolver(t, model, Options{Engine: engine, Rounds: 200, Watch: func(f Frame) {
				if f.Event == EventRound {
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
	quiet := solve(t, newSolver(t, model, Options{Engine: Rollout, Rounds: DefaultSettings().QuietRounds}), puzzle)
	if got := solve(t, newSolver(t, model, Options{Engine: Branch, Rounds: 200}), puzzle); !reflect.DeepEqual(got.Beliefs, quiet.Beliefs) {
		t.Errorf("got %v, want %v", got.Prediction, quiet.Prediction)
	}
}

func TestAFeedForwardModelHandsOverToSearch(t *testing.T) {
	gcn := untrained(t, nn.GCNName)
	for _, puzzle := range []string{easy, "1..4.4.......3.1"} {
		if got := solve(t, newSolver(t, gcn, Options{}), parse(t, puzzle)); got.Solution.IsZero() || got.Engine != Search || got.Error != "" {
			t.Errorf("got %+v", got)
		}
	}
	if _, err := NewSolver(gcn, Options{Engine: Branch}); err == nil || !strings.Contains(err.Error(), "recurrent") {
		t.Errorf("got %v", err)
	}
}

func TestAnExactEngineGivesUpAtItsTimeLimit(t *testing.T) {
	g, _ := graph.OfSize(25)
	if got := solve(t, newSolver(t, nil, Options{Engine: Stream, Timeout: time.Nanosecond}), g.Empty()); got.Status != GaveUp {
		t.Errorf("got %s", got.Status)
	}
}

func TestSolvingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	solver := newSolver(t, embedded(t), Options{Rounds: 1 << 30, Watch: func(f Frame) {
		if f.Round == 50 {
			cancel()
		}
	}})
	if got, err := solver.Solve(ctx, parse(t, noSolution)); !errors.Is(err, context.Canceled) || got.Rounds != 50 {
		t.Errorf("got %v after %d rounds", err, got.Rounds)
	}
}
