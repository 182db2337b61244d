package train

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sudokugnn/sudokugnn/nn"
)

// Metrics and validations fall at fixed shares of the budget, not at times, so
// that a run to a step picks the same best weights on any machine.
const metricsPerRun = 100

// ledger is the part of the records that a snapshot must hold.
type ledger struct {
	// These sum up the steps since the last metric.
	Steps   int     `json:"steps"`
	Loss    float64 `json:"loss"`
	Blanks  int     `json:"blanks"`
	Correct int     `json:"correct"`
	// Best is the highest cell accuracy in any validation, if there has been one.
	Best *float64 `json:"best,omitempty"`
}

// book records a step that began with before of the budget spent.
func (r *run) book(patience *patience, o outcome, before float64) (err error) {
	if math.IsNaN(o.score.Loss) || math.IsInf(o.score.Loss, 0) {
		return fmt.Errorf("step %d: %w", r.step, nn.ErrDiverged)
	}
	l := &r.ledger
	l.Steps, l.Loss, l.Blanks, l.Correct = l.Steps+1, l.Loss+o.score.Loss, l.Blanks+o.score.Blanks, l.Correct+o.score.Correct
	metric := Metric{
		Step: r.step, Seconds: math.Round(1000*r.seconds) / 1000, Rate: o.rate,
		Loss: l.Loss / float64(l.Steps), CellAccuracy: float64(l.Correct) / float64(max(1, l.Blanks)),
	}
	due := func(perRun int) bool { return partsIn(r.done(), perRun) > partsIn(before, perRun) }
	if !due(metricsPerRun) && !due(r.recipe.Validations) {
		if before*metricsPerRun < 1 { // there is no line to show yet
			r.remember(metric)
		}
		return nil
	}
	*l = ledger{Best: l.Best}
	if due(r.recipe.Validations) {
		if metric.Validation, err = r.validate(patience, &r.data.validation); err != nil {
			return err
		}
	}
	if v := metric.Validation; v != nil && (l.Best == nil || !v.clearlyBelow(*l.Best)) {
		l.Best = new(max(v.CellAccuracy, *cmp.Or(l.Best, &v.CellAccuracy)))
		if err := r.write(bestFile); err != nil {
			return err
		}
	}
	r.remember(metric)
	if r.journal == nil {
		return nil
	}
	return r.journal.add(metric)
}

// partsIn is how many of a run's equal parts are complete when done of it is.
// The conversion keeps the product from being fused, which only some processors would do.
func partsIn(done float64, perRun int) int { return int(float64(done*float64(perRun)) + 1e-9) }

// remember keeps a metric for progress reports, with the latest validation.
func (r *run) remember(metric Metric) {
	metric.Validation = cmp.Or(metric.Validation, r.latest.Validation)
	r.latest = metric
}
