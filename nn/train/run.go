package train

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sudokugnn/sudokugnn/nn"
)

const saveInterval = 3.0 // seconds

// run is a trainer with its records.
type run struct {
	*trainer
	data   *puzzles
	config Config
	folder *folder // nil where nothing is written
	ledger ledger
	latest Metric
}

// Run trains a model to the end of the budget, and leaves in it the weights of
// last.safetensors: a moving average over the last steps.
//
// When ctx ends, Run saves the run and returns ctx's error. If training diverges,
// the error wraps [nn.ErrDiverged] and the folder keeps its earlier checkpoints.
func Run(ctx context.Context, model nn.Model, options Options) (progress Progress, err error) {
	if options.Cluster == nil {
		options.Cluster = alone{}
	}
	// Bad options are refused before a folder is made for them.
	if _, err := options.complete(model, Config{}); err != nil {
		return progress, err
	}
	r := new(run)
	var saved []byte
	if options.Dir != "" && options.Cluster.Rank() == 0 {
		if r.folder, saved, err = openFolder(options.Dir, options.Resume); err != nil {
			return progress, err
		}
		defer func() { err = errors.Join(err, r.folder.close()) }()
	}
	if saved, err = options.Cluster.Broadcast(saved); err != nil {
		return progress, err
	}
	if err := r.prepare(ctx, model, options, saved); err != nil {
		return progress, err
	}
	err = r.loop(ctx)
	copy(model.Weights().Data, r.average.Weights().Data)
	if errors.Is(err, nn.ErrDiverged) {
		err = fmt.Errorf("%w: the last good checkpoint is kept; try a lower learning rate", err)
	}
	return r.progress(), err
}

// prepare loads the data, and sets the run up afresh or from a saved snapshot.
func (r *run) prepare(ctx context.Context, model nn.Model, options Options, saved []byte) (err error) {
	earlier := new(snapshot)
	if len(saved) > 0 {
		if earlier, err = parseSnapshot(saved); err != nil {
			return err
		}
	}
	if options, err = options.complete(model, earlier.Config); err != nil {
		return err
	}
	if r.data, err = load(ctx, model, options.Threads, options.Sources); err != nil {
		return err
	}
	r.trainer, r.config = newTrainer(model, r.data, options), newConfig(model, r.data, options)
	if err := r.config.agreeAcross(options.Cluster); err != nil {
		return err
	}
	if len(saved) > 0 {
		if err := r.config.continues(earlier.Config); err != nil {
			return err
		}
		if err := r.restore(earlier); err != nil {
			return err
		}
		r.ledger = earlier.Ledger
	}
	if err := r.recallMetrics(); err != nil || len(saved) > 0 {
		return err
	}
	return r.save()
}

func (r *run) loop(ctx context.Context) error {
	crew := newCrew(r.model, r.options.Threads)
	defer crew.dismiss()
	began := time.Now().Add(-time.Duration(r.seconds * float64(time.Second)))
	savedAt := r.seconds
	for r.done() < 1 {
		before := r.done()
		outcome, err := r.takeStep(crew, began, ctx.Err() != nil)
		if err != nil {
			return err
		}
		// A step is recorded whole, so that stopping cannot change what a resumed run does.
		if err := r.record(context.WithoutCancel(ctx), outcome, before); err != nil {
			return err
		}
		if outcome.stop || r.done() >= 1 || r.seconds-savedAt >= saveInterval {
			if err := r.save(); err != nil {
				return err
			}
			savedAt = r.seconds
		}
		if r.options.Report != nil && r.options.Cluster.Rank() == 0 {
			r.options.Report(r.progress())
		}
		if outcome.stop && r.done() < 1 {
			return stopped(ctx)
		}
	}
	return nil
}

// stopped is the error of a run that was asked to stop, here or on another rank.
func stopped(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return context.Canceled
}

func (r *run) progress() Progress {
	p := Progress{Metric: r.latest, Done: r.done()}
	p.Step, p.Seconds = r.step, r.seconds
	if p.Done > 0 {
		p.Left = time.Duration(r.seconds * (1 - p.Done) / p.Done * float64(time.Second))
	}
	return p
}
