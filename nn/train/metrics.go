package train

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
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
		return fmt.Errorf("step %d: %w", r.step, nn.ErrDiverged)
	}
	l := &r.totals
	l.Steps, l.Loss, l.Blanks, l.Correct = l.Steps+1, l.Loss+o.score.Loss, l.Blanks+o.score.Blanks, l.Correct+o.score.Correct
	metric := Metric{
		Step: r.step, Seconds: math.Round(1000*r.seconds) / 1000, Rate: o.rate,
		Loss: l.Loss / float64(l.Steps), CellAccuracy: float64(l.Correct) / float64(max(1, l.Blanks)),
	}
	due := func(perRun int) bool { return partsIn(r.done(), perRun) > partsIn(before, perRun) }
	if !due(metricsPerRun) && !due(r.recipe.Validations) {
		if before*metricsPerRun < 1 { // there is no line to show yet
			r.setLatest(metric)
		}
		return nil
	}
	*l = runningTotals{Best: l.Best}
	if due(r.recipe.Validations) {
		if metric.Validation, err = r.validate(grace, &r.data.validation); err != nil {
			return err
		}
	}
	if v := metric.Validation; v != nil && (l.Best == nil || !v.clearlyBelow(*l.Best)) {
		l.Best = new(max(v.CellAccuracy, *cmp.Or(l.Best, &v.CellAccuracy)))
		if err := r.write(bestFile); err != nil {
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

// validate scores the average weights, each rank on its share of the puzzles.
// It returns nil if there are none.
func (t *trainer) validate(grace *gracePeriod, puzzles *store) (*Validation, error) {
	count := puzzles.len()
	if count == 0 {
		return nil, nil
	}
	if t.pool != nil && t.options.Validation == nil {
		// A short run validates on fewer of its held-out puzzles, or it would do little else.
		count = min(count, max(10, t.options.Steps/20, int(2*t.options.Time.Seconds())))
	}
	cluster := t.options.Cluster
	rank, ranks := cluster.Rank(), cluster.Ranks()
	share := func(yield func(dataset.Record, error) bool) {
		for i := rank; i < count; i += ranks {
			// Marked as rated, a puzzle is spared a rating that nothing here would read.
			if one := puzzles.at(i); !yield(dataset.Record{Puzzle: one.Puzzle, Solution: one.Solution, Rated: true}, nil) {
				return
			}
		}
	}
	report, err := waitFor(grace, func(ctx context.Context) (eval.Report, error) {
		if rank >= count {
			return eval.Report{}, nil
		}
		threads := min(t.options.Threads, runtime.GOMAXPROCS(0))
		return eval.Run(ctx, t.average, share, eval.Options{Engine: infer.Rollout, Rounds: t.recipe.ValidationRounds, Threads: threads})
	})
	if err != nil {
		return nil, err
	}
	counts := []float32{float32(report.Solved), float32(report.BlankCellsCorrect), float32(report.BlankCells)}
	if err := cluster.Sum(counts); err != nil {
		return nil, err
	}
	return &Validation{
		Engine: infer.Rollout, Rounds: t.recipe.ValidationRounds, Puzzles: count,
		PuzzleAccuracy: float64(counts[0]) / float64(count), CellAccuracy: float64(counts[1]) / float64(max(1, counts[2])),
	}, nil
}

// clearlyBelow reports whether v is two standard errors or more under a cell
// accuracy. On so few puzzles a smaller gap is noise, and later weights are the better bet.
func (v *Validation) clearlyBelow(best float64) bool {
	accuracy := v.CellAccuracy
	return best-accuracy > 2*math.Sqrt(accuracy*(1-accuracy)/float64(v.Puzzles))
}
