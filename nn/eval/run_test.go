package eval

import (
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

const (
	twoSolutions = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
	unsolvable   = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func untrained(name string) nn.Model { return must(nn.New(nn.Architecture{Name: name, Hidden: 8}, 1)) }

func generated(t *testing.T, options dataset.GenerateOptions) (records []dataset.Record) {
	for record, err := range dataset.Generate(t.Context(), options) {
		records = append(records, must(record, err))
	}
	return records
}

// mixedSet has boards with so few blanks that an untrained network solves some
// by guessing, and boards that it cannot solve.
func mixedSet(t *testing.T) []dataset.Record {
	records := generated(t, dataset.GenerateOptions{Count: 6})
	for i, record := range generated(t, dataset.GenerateOptions{Count: 18, Size: 4}) {
		record.Puzzle = record.Solution
		for cell := range i % 4 {
			record.Puzzle = record.Puzzle.With(5*cell, 0)
		}
		records = append(records, record)
	}
	return records
}

func puzzles(lines ...string) (records []dataset.Record) {
	for _, line := range lines {
		records = append(records, dataset.Record{Puzzle: must(graph.Parse(line))})
	}
	return records
}

func stream(records []dataset.Record) iter.Seq2[dataset.Record, error] {
	return func(yield func(dataset.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

// timeless returns the report of a run without its times.
func timeless(t *testing.T, model nn.Model, records []dataset.Record, options Options) Report {
	t.Helper()
	report, err := Run(t.Context(), model, stream(records), options)
	if err != nil {
		t.Fatal(err)
	}
	report.Seconds, report.CPUSeconds, report.CPUSecondsPerSolved, report.EngineSeconds = 0, 0, 0, 0
	return report
}

func TestNeitherSolutionsNorThreadsChangeAReport(t *testing.T) {
	model, records := untrained(nn.RecurrentName), mixedSet(t)
	withheld := slices.Clone(records)
	for i := range withheld {
		withheld[i].Solution = graph.Board{}
	}
	for _, engine := range []infer.Engine{infer.Rollout, infer.Branch, infer.Hybrid, infer.Search} {
		options := Options{Engine: engine, Rounds: 100, Threads: 1}
		want := timeless(t, model, records, options)
		if n := want.Network; n != nil && (n.Solved == 0 || n.Solved == n.Puzzles) {
			t.Fatalf("%s solved %d of %d, so the set tests too little", engine, n.Solved, n.Puzzles)
		}
		if got := timeless(t, model, withheld, options); !reflect.DeepEqual(got, want) {
			t.Errorf("%s without solutions: got %+v, want %+v", engine, got, want)
		}
		options.Threads = 5
		if got := timeless(t, model, records, options); !reflect.DeepEqual(got, want) {
			t.Errorf("%s on 5 threads: got %+v, want %+v", engine, got, want)
		}
	}
}

func TestCellsAreThoseOfTheEnginesOwnPrediction(t *testing.T) {
	model, records := untrained(nn.RecurrentName), generated(t, dataset.GenerateOptions{Count: 5})
	solver := must(infer.NewSolver(model, infer.Options{Engine: infer.Branch, Rounds: 30}))
	want, correct := CellMap{9, make([]int, 81), make([]int, 81)}, 0
	for _, record := range records {
		prediction := must(solver.Solve(t.Context(), record.Puzzle)).Prediction
		for cell, given := range record.Puzzle.Digits() {
			if given == 0 {
				want.Blank[cell]++
			}
			if given == 0 && prediction.At(cell) == record.Solution.At(cell) {
				want.Correct[cell]++
				correct++
			}
		}
	}
	got := timeless(t, model, records, Options{Rounds: 30})
	if got.Engine != infer.Branch || got.MeanRounds != 30 || got.BlankCellsCorrect != correct || !reflect.DeepEqual(got.ByCell, []CellMap{want}) {
		t.Errorf("got %+v, want %d correct cells in %+v", got, correct, want)
	}
}

func TestEachPointOfTheCurveIsARunWithThatBudget(t *testing.T) {
	model, records := untrained(nn.RecurrentName), mixedSet(t)[6:]
	curve := timeless(t, model, records, Options{Rounds: 100}).ByRounds
	var budgets []int
	for _, point := range curve {
		budgets = append(budgets, point.Rounds)
		alone := timeless(t, model, records, Options{Rounds: point.Rounds})
		low, high := alone.Interval()
		if want := (RoundsScore{point.Rounds, alone.Solved, alone.PuzzleAccuracy, low, high}); point != want {
			t.Errorf("got %+v, want %+v", point, want)
		}
	}
	if !slices.Equal(budgets, []int{1, 2, 4, 8, 16, 32, 64, 100}) || curve[0].Solved == curve[7].Solved {
		t.Errorf("got %+v", curve)
	}
}

func TestHybridKeepsTheNetworksScoreApart(t *testing.T) {
	// Within the quiet rounds, every network engine does the same.
	model, records := untrained(nn.RecurrentName), mixedSet(t)
	alone := timeless(t, model, records, Options{Engine: infer.Branch, Rounds: 16})
	hybrid := timeless(t, model, records, Options{Engine: infer.Hybrid, Rounds: 16})
	if hybrid.PuzzleAccuracy != 1 || hybrid.CellAccuracy != 1 || hybrid.Fallbacks != alone.Puzzles-alone.Solved || alone.Fallbacks != 0 {
		t.Errorf("got %+v beside %+v", hybrid, alone)
	}
	if *hybrid.Network != alone.Score || !slices.Equal(hybrid.ByRounds, alone.ByRounds) {
		t.Errorf("got %+v and %+v, want %+v and %+v", hybrid.Network, hybrid.ByRounds, alone.Score, alone.ByRounds)
	}
}

func TestEitherSolutionCounts(t *testing.T) {
	for _, blanks := range [][2]string{{"416", "641"}, {"641", "416"}} {
		records := puzzles(twoSolutions)
		records[0].Solution = must(graph.Parse(strings.Replace(strings.Replace(twoSolutions, "...", blanks[0], 1), "...", blanks[1], 1)))
		if got := timeless(t, nil, records, Options{Engine: infer.Search}); got.Solved != 1 || got.BlankCells != 6 || got.BlankCellsCorrect != 6 {
			t.Errorf("with %v: got %+v", blanks, got.Score)
		}
	}
}

func TestPuzzlesWithoutAReferenceAreUnscored(t *testing.T) {
	model := untrained(nn.RecurrentName)
	for _, engine := range []infer.Engine{infer.Rollout, infer.Hybrid, infer.Search} {
		got := timeless(t, model, puzzles(unsolvable), Options{Engine: engine, Rounds: 2})
		if got.Unsolvable != 1 || got.Solved != 0 || got.BlankCells != 64 || got.UnscoredCells != 64 || got.BlankCellsCorrect != 0 {
			t.Errorf("%s: got %+v", engine, got)
		}
	}
	got := timeless(t, model, puzzles(strings.Repeat(".", 625)), Options{Rounds: 1, Timeout: time.Nanosecond})
	if got.Unsolvable != 0 || got.UnscoredCells != 625 {
		t.Errorf("out of time: got %+v", got)
	}
}

func TestSearchSuppliesTheReferenceOfAProblem(t *testing.T) {
	board := generated(t, dataset.GenerateOptions{Count: 1})[0]
	problem := dataset.Record{Problem: &dataset.Problem{Cover: board.Puzzle.Problem()}}
	model, options := untrained(nn.RecurrentName), Options{Rounds: 2, Timeout: time.Hour}
	want, got := timeless(t, model, []dataset.Record{board}, options), timeless(t, model, []dataset.Record{problem}, options)
	if got.Score != want.Score || got.Solved != 0 || got.BlankCellsCorrect == 0 || got.UnscoredCells != 0 {
		t.Errorf("got %+v, want %+v", got, want.Score)
	}
}

func TestShardsAddUpToTheLimitedSet(t *testing.T) {
	model, records := untrained(nn.RecurrentName), mixedSet(t)
	options := Options{Rounds: 40, Exclude: stream(records[2:5]), Limit: 14}
	whole := timeless(t, model, records, options)
	if want := timeless(t, model, slices.Concat(records[:2], records[5:17]), Options{Rounds: 40}); whole.Score != want.Score || whole.Excluded != 3 {
		t.Fatalf("got %+v with %d excluded, want %+v", whole.Score, whole.Excluded, want.Score)
	}
	for _, count := range []int{3, 20} {
		var sum Score
		excluded, within32 := 0, 0
		for index := range count {
			options.Shard = dataset.Shard{Index: index + 1, Count: count}
			part := timeless(t, model, records, options)
			sum, excluded, within32 = sum.plus(part.Score), excluded+part.Excluded, within32+part.ByRounds[5].Solved
		}
		if sum != whole.Score || excluded != 3 || within32 != whole.ByRounds[5].Solved {
			t.Errorf("%d shards: got %+v, %d and %d", count, sum, excluded, within32)
		}
	}
}

func TestGroupsPartitionTheSet(t *testing.T) {
	records := mixedSet(t)
	records[0].Rated = false
	got := timeless(t, untrained(nn.RecurrentName), records, Options{Rounds: 20})
	var byClues, byRating, bySize Score
	for _, group := range got.ByClues {
		byClues = byClues.plus(group.Score)
	}
	for _, group := range got.ByRating {
		byRating = byRating.plus(group.Score)
	}
	for _, group := range got.BySize {
		bySize = bySize.plus(group.Score)
	}
	if byClues != got.Score || byRating != got.Score || bySize != got.Score || got.RatingSource != RatingMixed {
		t.Errorf("got %+v", got)
	}
	if len(got.ByCell) != 2 || got.ByCell[0].Size != 4 || got.ByCell[0].Blank[0] != 13 || got.BySize[1].Puzzles != 6 || got.ByClues[len(got.ByClues)-1].Clues < 17 {
		t.Errorf("got %+v and %+v", got.ByCell, got.BySize)
	}
}

func TestFeedForwardModel(t *testing.T) {
	model, records := untrained(nn.GCNName), mixedSet(t)
	if got := timeless(t, model, records[:6], Options{Rounds: 50}); got.Engine != infer.Rollout || got.Rounds != 1 || got.MeanRounds != 1 || len(got.ByRounds) != 1 {
		t.Errorf("got %+v", got)
	}
	if got := timeless(t, model, records, Options{Engine: infer.Hybrid}); got.Solved != 24 || got.Fallbacks != 24 {
		t.Errorf("got %+v", got)
	}
	if _, err := Run(t.Context(), model, stream(records), Options{}); err == nil || !strings.Contains(err.Error(), "not 4x4") {
		t.Errorf("got %v", err)
	}
}

func TestRunRefuses(t *testing.T) {
	wrong := generated(t, dataset.GenerateOptions{Count: 2})
	wrong[1].Solution = wrong[0].Solution
	for want, test := range map[string]struct {
		records []dataset.Record
		options Options
	}{
		"the solution":  {wrong, Options{Engine: infer.Search}},
		"clash":         {puzzles("11" + strings.Repeat(".", 79)), Options{Engine: infer.Search}},
		"needs a model": {nil, Options{}},
		"no shard 3":    {nil, Options{Engine: infer.Search, Shard: dataset.Shard{Index: 3, Count: 2}}},
		"negative":      {nil, Options{Engine: infer.Search, Limit: -1}},
	} {
		if _, err := Run(t.Context(), nil, stream(test.records), test.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestCancelledRunGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	endless := dataset.Generate(ctx, dataset.GenerateOptions{Count: 1 << 30})
	report, err := Run(ctx, nil, endless, Options{Engine: infer.Search, Progress: func(Score) { cancel() }})
	if !errors.Is(err, context.Canceled) || report.Puzzles != 0 {
		t.Errorf("got %+v, %v", report.Score, err)
	}
}
