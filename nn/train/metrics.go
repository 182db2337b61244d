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

	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// Metric is one line of metrics.jsonl. A run has about a hundred.
type Metric struct {
	Step    int     `json:"step"`
	Seconds float64 `json:"seconds"`
	// Loss and CellAccuracy, on blank cells, are means over the training steps since the line before.
	Loss         float64 `json:"loss"`
	CellAccuracy float64 `json:"cell_accuracy"`
	// The model nbp sees no solutions. Its Loss is the members' mean cost, and in place of
	// CellAccuracy it has the share of them that Solved their problem, and the horizon.
	Solved  *float64 `json:"solved,omitempty"`
	Horizon int      `json:"horizon,omitempty"`
	Rate    float64  `json:"rate"`
	// Validation is set on the lines of steps that validated: by default every tenth.
	Validation *Validation `json:"validation,omitempty"`
}

// line returns the metric as a line of metrics.jsonl. The cell accuracies of nbp are unknown, and not 0.
func (m Metric) line() ([]byte, error) {
	line, err := json.Marshal(m)
	if m.Solved != nil {
		line = bytes.ReplaceAll(line, []byte(`"cell_accuracy":0`), []byte(`"cell_accuracy":null`))
	}
	return append(line, '\n'), err
}

// ReadMetrics reads the metrics of a run folder. It leaves out a last line that
// is still being written. With the error for a bad line come the good ones.
func ReadMetrics(dir string) ([]Metric, error) {
	path := filepath.Join(dir, metricsFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseMetrics(path, text)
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
	// Best is the highest accuracy in any validation, if there has been one.
	Best *float64 `json:"best,omitempty"`
}

// record adds a step to the totals. Where that is due, it validates, saves the best
// weights and logs a metric. before is the share of the budget spent before the step.
func (r *run) record(grace context.Context, o outcome, before float64) (err error) {
	if math.IsNaN(o.score.Loss) || math.IsInf(o.score.Loss, 0) {
		return fmt.Errorf("step %d: %w", r.step, optim.ErrDiverged)
	}
	sum := &r.totals
	sum.Steps, sum.Loss, sum.Blanks, sum.Correct = sum.Steps+1, sum.Loss+o.score.Loss, sum.Blanks+o.score.Blanks, sum.Correct+o.score.Correct
	metric := Metric{Step: r.step, Seconds: math.Round(1000*r.seconds) / 1000, Rate: o.rate, Loss: sum.Loss / float64(sum.Steps)}
	r.method.describe(&metric, float64(sum.Correct)/float64(max(1, sum.Blanks)))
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
	if r.folder == nil {
		return nil
	}
	return r.folder.log(metric)
}

// partsIn is how many of a run's equal parts are complete when done of it is.
// The conversion keeps the product from being fused, which only some processors would do.
func partsIn(done float64, perRun int) int { return int(float64(done*float64(perRun)) + 1e-9) }

// setLatest keeps a metric for progress reports, with the latest validation.
func (r *run) setLatest(metric Metric) {
	metric.Validation = cmp.Or(metric.Validation, r.latest.Validation)
	r.latest = metric
}
