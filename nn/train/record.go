package train

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// Metrics and validations fall at fixed shares of the budget, not at times, so
// that a run to a step picks the same best weights on any machine.
const (
	metricsPerRun     = 100
	validationsPerRun = 10
)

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

// record books a step that began with before of the budget spent.
func (r *run) record(ctx context.Context, o outcome, before float64) (err error) {
	if math.IsNaN(o.score.Loss) || math.IsInf(o.score.Loss, 0) {
		return fmt.Errorf("step %d: %w", r.step, nn.ErrDiverged)
	}
	l := &r.ledger
	l.Steps, l.Loss, l.Blanks, l.Correct = l.Steps+1, l.Loss+o.score.Loss, l.Blanks+o.score.Blanks, l.Correct+o.score.Correct
	metric := Metric{
		Step: r.step, Seconds: math.Round(1000*r.seconds) / 1000, Rate: o.rate,
		Loss: l.Loss / float64(l.Steps), CellAccuracy: float64(l.Correct) / float64(max(1, l.Blanks)),
	}
	due := func(perRun float64) bool { return int(perRun*r.done()+1e-9) > int(perRun*before+1e-9) }
	if !due(metricsPerRun) {
		if before*metricsPerRun < 1 { // there is no line to show yet
			r.remember(metric)
		}
		return nil
	}
	*l = ledger{Best: l.Best}
	if due(validationsPerRun) {
		if metric.Validation, err = r.validate(ctx, r.data.validation); err != nil {
			return err
		}
	}
	if v := metric.Validation; v != nil && (l.Best == nil || !v.clearlyBelow(*l.Best)) {
		l.Best = new(max(v.CellAccuracy, *cmp.Or(l.Best, &v.CellAccuracy)))
		if err := r.write(bestFile, nil); err != nil {
			return err
		}
	}
	r.remember(metric)
	if r.folder == nil {
		return nil
	}
	return r.folder.appendMetric(metric)
}

// remember keeps a metric for progress reports, with the latest validation.
func (r *run) remember(metric Metric) {
	metric.Validation = cmp.Or(metric.Validation, r.latest.Validation)
	r.latest = metric
}

// recallMetrics brings the folder's records in line with the present step, and
// sets the clock from them if the snapshot had none.
func (r *run) recallMetrics() error {
	clock := []float32{0}
	if r.folder != nil {
		metrics, err := r.folder.begin(r.config, r.step)
		if err != nil {
			return err
		}
		for _, metric := range metrics {
			r.remember(metric)
		}
		clock[0] = float32(r.latest.Seconds)
	}
	err := r.options.Cluster.Sum(clock)
	r.seconds = cmp.Or(r.seconds, float64(clock[0]))
	return err
}

// save writes last.safetensors. Until a validation has spoken, the latest weights are also the best.
func (r *run) save() error {
	if r.options.Dir == "" {
		return nil
	}
	if r.ledger.Best == nil && r.step > 0 {
		if err := r.write(bestFile, nil); err != nil {
			return err
		}
	}
	header := snapshotHeader{Config: r.config, Step: r.step, Ledger: r.ledger}
	if r.options.Time > 0 {
		header.Seconds = r.seconds
	}
	state, err := r.encode(header)
	if err != nil {
		return err
	}
	return r.write(lastFile, state)
}

func (r *run) write(name string, resume []byte) error {
	if r.folder == nil {
		return nil
	}
	checkpoint := checkpoints.New(r.average)
	checkpoint.Step, checkpoint.Training, checkpoint.Resume = r.step, &r.config.Training, resume
	return checkpoint.Save(r.folder.path(name))
}
