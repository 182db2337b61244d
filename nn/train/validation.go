package train

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"time"

	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Validation is how the saved weights do on the puzzles for validation.
type Validation struct {
	Engine  infer.Engine `json:"engine"`
	Rounds  int          `json:"rounds"`
	Puzzles int          `json:"puzzles"`
	// CellAccuracy counts blank cells only. The model nbp has MeanRounds in its place.
	CellAccuracy   float64 `json:"cell_accuracy"`
	MeanRounds     float64 `json:"mean_rounds,omitempty"`
	PuzzleAccuracy float64 `json:"puzzle_accuracy"`
}

// validateAndKeepBest validates, and saves the weights as the best unless they are clearly worse.
func (r *run) validateAndKeepBest(grace context.Context) (*Validation, error) {
	count := r.data.validation.len()
	if infer.RunsInRounds(r.model) && r.options.Validation == nil {
		// A short run validates on fewer of its held-out puzzles, or it would do little else.
		count = min(count, max(10, r.options.Steps/20, int(2*r.options.Time.Seconds())))
	}
	if count == 0 {
		return nil, nil
	}
	v, accuracy, err := r.validate(grace, count)
	if err != nil {
		return nil, err
	}
	if v.Puzzles < count && !r.warnedOfCut {
		r.warnedOfCut = true
		r.options.warnf("to end on time, validation stopped after %d of %d puzzles; a budget of steps validates on all", v.Puzzles, count)
	}
	if v.Puzzles == 0 {
		return nil, nil
	}
	// On so few puzzles a gap of under two standard errors is noise, and later weights are the better bet.
	best := *cmp.Or(r.totals.Best, &accuracy)
	if best-accuracy > 2*math.Sqrt(accuracy*(1-accuracy)/float64(v.Puzzles)) {
		return v, nil
	}
	// A score on the first few puzzles may be luck, so later weights need not match it.
	if v.Puzzles == count {
		r.totals.Best = new(max(accuracy, best))
	}
	return v, r.write(bestFile)
}

// validationTime is how long a validation may take under a budget of time. All
// of them together get a quarter of it, and the last at least time for a score.
func (t *trainer) validationTime() time.Duration {
	limit := t.options.Time / time.Duration(4*t.recipe.Validations)
	if t.done() >= 1 {
		return max(limit, 250*time.Millisecond)
	}
	return limit
}

// tally counts what a validation has seen.
type tally struct {
	puzzles, solved, rounds int
	nn.Score
}

// validate scores the average weights on the first count puzzles, or on as many as there
// is time for. Each rank takes its share. The accuracy is the one that picks the best weights.
func (r *run) validate(grace context.Context, count int) (v *Validation, accuracy float64, err error) {
	own, err := waitFor(grace, func() (tally, error) { return r.tallyShare(grace, count) })
	if err != nil {
		return nil, 0, err
	}
	sums := []float32{float32(own.puzzles), float32(own.solved), float32(own.rounds), float32(own.Blanks), float32(own.Correct)}
	if err := r.options.Cluster.Sum(sums); err != nil {
		return nil, 0, err
	}
	ratio := func(part, whole float32) float64 { return float64(part) / float64(max(1, whole)) }
	puzzles, solved, rounds, blanks, correct := sums[0], sums[1], sums[2], sums[3], sums[4]
	v = &Validation{Engine: infer.Rollout, Rounds: r.recipe.ValidationRounds, Puzzles: int(puzzles), PuzzleAccuracy: ratio(solved, puzzles)}
	if evolves(r.config.Architecture) {
		v.MeanRounds = ratio(rounds, puzzles)
		return v, v.PuzzleAccuracy, nil
	}
	v.CellAccuracy = ratio(correct, blanks)
	return v, v.CellAccuracy, nil
}

// tallyShare runs rollout on this rank's share of the first count puzzles.
func (r *run) tallyShare(ctx context.Context, count int) (sum tally, err error) {
	// Not a deadline, which an engine would report as a puzzle that it gave up.
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	if r.options.Time > 0 {
		defer time.AfterFunc(r.validationTime(), cancel).Stop()
	}
	share := func(yield func(int) bool) {
		i := r.options.Cluster.Rank()
		for i < count && yield(i) {
			i += r.options.Cluster.Ranks()
		}
	}
	type answer struct {
		example
		infer.Result
		err error
	}
	newWorker := func() func(context.Context, int) answer {
		solver, err := infer.NewSolver(r.average, infer.Options{Engine: infer.Rollout, Rounds: r.recipe.ValidationRounds})
		return func(ctx context.Context, i int) answer {
			a := answer{example: r.data.validation.at(i, r.data.problems, nil), err: err}
			if err == nil {
				a.Result, a.err = solver.Solve(ctx, a.example.Puzzle)
			}
			return a
		}
	}
	for a := range parallel.Map(limited, min(r.options.Threads, runtime.GOMAXPROCS(0)), share, newWorker) {
		if a.err != nil {
			return sum, a.err
		}
		sum.add(a.example, a.Result)
	}
	return sum, ctx.Err()
}

func (t *tally) add(e example, result infer.Result) {
	t.puzzles++
	t.rounds += result.Rounds
	if result.HasSolution() {
		t.solved++
	}
	if e.Solution == nil {
		return
	}
	predicted := result.Predicted
	if result.HasSolution() {
		predicted = e.Solution.Values() // any solution is as good as this one
	}
	t.CountBlanks(nn.Lesson{Puzzle: e.Puzzle, Solution: e.Solution}, predicted)
}
