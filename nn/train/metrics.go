package train

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// Metric is one line of metrics.jsonl. A run has about a hundred.
type Metric struct {
	Step    int     `json:"step"`
	Seconds float64 `json:"seconds"`
	// Loss and CellAccuracy, on blank cells, are means over the training steps since the line before.
	Loss         float64 `json:"loss"`
	CellAccuracy float64 `json:"cell_accuracy"`
	Rate         float64 `json:"rate"`
	// Validation is set on the lines of steps that validated: by default every tenth.
	Validation *Validation `json:"validation,omitempty"`
}

// ReadMetrics reads the metrics of a run folder. It leaves out a last line that
// is still being written.
func ReadMetrics(dir string) ([]Metric, error) {
	path := filepath.Join(dir, metricsFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	metrics, err := parseMetrics(path, text)
	if err != nil {
		return nil, err
	}
	return metrics, nil
}

// parseMetrics returns the good lines, and the fault of the first bad one.
func parseMetrics(path string, text []byte) (metrics []Metric, fault error) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		var metric Metric
		switch err := json.Unmarshal(line, &metric); {
		case err == nil:
			metrics = append(metrics, metric)
		case fault == nil && bytes.HasSuffix(line, []byte("\n")):
			fault = fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return metrics, fault
}

// Metrics and validations fall at fixed shares of the budget, not at times, so
// that a run to a step picks the same best weights on any machine.
const metricsPerRun = 100

// runningTotals is what the next metric depends on, and so is part of a snapshot.
type runningTotals struct {
	// These sum up the steps since the last metric.
	Steps   int     `json:"steps"`
	Loss    float64 `json:"loss"`
	Blanks  int     `json:"blanks"`
	Correct int     `json:"correct"`
	// Best is the highest cell accuracy in any validation, if there has been one.
	Best *float64 `json:"best,omitempty"`
}

// record adds a step to the totals. Where that is due, it validates, saves the best
// weights and logs a metric. before is the share of the budget spent before the step.
func (r *run) record(grace *gracePeriod, o outcome, before float64) (err error) {
	if math.IsNaN(o.score.Loss) || math.IsInf(o.score.Loss, 0) {
		return fmt.Errorf("step %d: %w", r.step, optim.ErrDiverged)
	}
	sum := &r.totals
	sum.Steps, sum.Loss, sum.Blanks, sum.Correct = sum.Steps+1, sum.Loss+o.score.Loss, sum.Blanks+o.score.Blanks, sum.Correct+o.score.Correct
	metric := Metric{
		Step: r.step, Seconds: math.Round(1000*r.seconds) / 1000, Rate: o.rate,
		Loss: sum.Loss / float64(sum.Steps), CellAccuracy: float64(sum.Correct) / float64(max(1, sum.Blanks)),
	}
	due := func(perRun int) bool { return partsIn(r.done(), perRun) > partsIn(before, perRun) }
	if !due(metricsPerRun) && !due(r.recipe.Validations) {
		if before*metricsPerRun < 1 { // there is no line to show yet
			r.setLatest(metric)
		}
		return nil
	}
	*sum = runningTotals{Best: sum.Best}
	if due(r.recipe.Validations) {
		if metric.Validation, err = r.validateAndKeepBest(grace); err != nil {
			return err
		}
	}
	r.setLatest(metric)
	if r.log == nil {
		return nil
	}
	return r.log.add(metric)
}

// partsIn is how many of a run's equal parts are complete when done of it is.
// The conversion keeps the product from being fused, which only some processors would do.
func partsIn(done float64, perRun int) int { return int(float64(done*float64(perRun)) + 1e-9) }

// setLatest keeps a metric for progress reports, with the latest validation.
func (r *run) setLatest(metric Metric) {
	metric.Validation = cmp.Or(metric.Validation, r.latest.Validation)
	r.latest = metric
}

// Validation is how the saved weights do on the puzzles for validation.
type Validation struct {
	Engine  infer.Engine `json:"engine"`
	Rounds  int          `json:"rounds"`
	Puzzles int          `json:"puzzles"`
	// CellAccuracy counts blank cells only.
	CellAccuracy   float64 `json:"cell_accuracy"`
	PuzzleAccuracy float64 `json:"puzzle_accuracy"`
}

// validateAndKeepBest validates, and saves the weights as the best unless they are clearly worse.
func (r *run) validateAndKeepBest(grace *gracePeriod) (*Validation, error) {
	count := r.data.validation.len()
	if r.pool != nil && r.options.Validation == nil {
		// A short run validates on fewer of its held-out puzzles, or it would do little else.
		count = min(count, max(10, r.options.Steps/20, int(2*r.options.Time.Seconds())))
	}
	if count == 0 {
		return nil, nil
	}
	v, err := r.validate(grace, r.data, count)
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
	best := r.totals.Best
	if best != nil && v.clearlyBelow(*best) {
		return v, nil
	}
	// A score on the first few puzzles may be luck, so later weights need not match it.
	if v.Puzzles == count {
		r.totals.Best = new(max(v.CellAccuracy, *cmp.Or(best, &v.CellAccuracy)))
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

// validate scores the average weights on the first count puzzles, or on as many
// as there is time for. Each rank takes its share.
func (t *trainer) validate(grace *gracePeriod, data *puzzles, count int) (*Validation, error) {
	cluster := t.options.Cluster
	rank, ranks := cluster.Rank(), cluster.Ranks()
	share := func(yield func(dataset.Record, error) bool) {
		for i := rank; i < count; i += ranks {
			// Marked as rated, a puzzle is spared a rating that nothing here would read.
			record := data.validation.at(i, data.problems).record()
			if record.Rated = true; !yield(record, nil) {
				return
			}
		}
	}
	score, err := waitFor(grace, func(ctx context.Context) (score eval.Score, err error) {
		if rank >= count {
			return score, nil
		}
		// Not a deadline, which an engine would report as a puzzle that it gave up.
		limited, cancel := context.WithCancel(ctx)
		defer cancel()
		if t.options.Time > 0 {
			defer time.AfterFunc(t.validationTime(), cancel).Stop()
		}
		_, err = eval.Run(limited, t.average, share, eval.Options{
			Engine: infer.Rollout, Rounds: t.recipe.ValidationRounds, Threads: min(t.options.Threads, runtime.GOMAXPROCS(0)),
			Progress: func(soFar eval.Score) { score = soFar },
		})
		if errors.Is(err, context.Canceled) {
			err = ctx.Err()
		}
		return score, err
	})
	if err != nil {
		return nil, err
	}
	counts := []float32{float32(score.Puzzles), float32(score.Solved), float32(score.BlankCellsCorrect), float32(score.BlankCells)}
	if err := cluster.Sum(counts); err != nil {
		return nil, err
	}
	return &Validation{
		Engine: infer.Rollout, Rounds: t.recipe.ValidationRounds, Puzzles: int(counts[0]),
		PuzzleAccuracy: float64(counts[1]) / float64(max(1, counts[0])), CellAccuracy: float64(counts[2]) / float64(max(1, counts[3])),
	}, nil
}

// clearlyBelow reports whether v is two standard errors or more under a cell
// accuracy. On so few puzzles a smaller gap is noise, and later weights are the better bet.
func (v *Validation) clearlyBelow(best float64) bool {
	accuracy := v.CellAccuracy
	return best-accuracy > 2*math.Sqrt(accuracy*(1-accuracy)/float64(v.Puzzles))
}
