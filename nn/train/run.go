// Package train trains a model, and keeps the run in a folder:
//
//	config.json            how the run is set up, with its whole [Recipe]
//	metrics.jsonl          loss and accuracy as it goes
//	events.out.tfevents.*  the same, for TensorBoard
//	trained-on.bin         the puzzles that the weights have seen, for [TrainedOn]
//	best.safetensors       the weights to use
//	last.safetensors       the latest weights, and all that resuming needs
//
// Each file is replaced whole or only appended to, so a run may be killed at any
// moment. Random numbers depend only on the seed and the step, so a resumed run
// ends with the same weights as one left alone.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// run is a trainer with its folder and its metrics.
type run struct {
	*trainer
	options Options
	data    *puzzles
	config  Config
	origin  origin
	// folder is nil where nothing is written.
	folder *folder
	totals runningTotals
	latest Metric

	grownBatch int
	// warnedOfCut is set once the user knows that validations run out of time.
	warnedOfCut bool

	// savedStep is the step of the last save, which may still be under way.
	savedStep int
	saving    sync.WaitGroup
	saveErr   error
	// warnedOfSpare is set while the user knows that a file cannot be replaced.
	warnedOfSpare bool
}

// Run trains a model to the end of the budget, and leaves in it the weights of
// last.safetensors: a moving average over the last steps.
//
// When ctx ends, Run saves the run and returns ctx's error. It does not wait for
// a step that takes most of a second more: the folder then keeps an earlier one,
// which Progress.Step names. If training diverges, the error wraps
// [optim.ErrDiverged] and the folder keeps its earlier checkpoints.
func Run(ctx context.Context, model nn.Model, options Options) (progress Progress, err error) {
	if options.Cluster == nil {
		options.Cluster = alone{}
	}
	options.Threads = parallel.Threads(options.Threads)
	defaults := DefaultRecipe(model)
	if defaults.Batch, err = options.batchForCores(model, defaults.Batch); err != nil {
		return progress, err
	}
	// Bad options are refused before a folder is made for them.
	if err := options.check(model); err != nil {
		return progress, err
	}
	if _, err := options.recipe(model, defaults); err != nil {
		return progress, err
	}
	r := &run{options: options}
	var saved []byte
	if options.Dir != "" && options.Cluster.Rank() == 0 {
		if r.folder, saved, err = openFolder(options); err != nil {
			return progress, err
		}
		defer func() { err = errors.Join(err, r.folder.lock.Unlock()) }()
	}
	if saved, err = options.Cluster.Broadcast(saved); err != nil {
		return progress, err
	}
	grace, release := withGrace(ctx)
	defer release()
	if err := r.prepare(ctx, grace, model, defaults, saved); err != nil {
		return progress, err
	}
	err = r.loop(ctx, grace, model)
	errSave := r.finishSaving()
	if errors.Is(err, optim.ErrDiverged) {
		err = errors.Join(errSave, err)
	} else {
		err = cmp.Or(errSave, err)
	}
	copy(model.Weights().Data, r.average.Weights().Data)
	progress = r.progress()
	switch {
	case errors.Is(err, optim.ErrDiverged):
		err = fmt.Errorf("%w: the last good checkpoint is kept; try a lower learning rate", err)
	case errors.Is(err, context.Canceled):
		err = cmp.Or(ctx.Err(), context.Canceled) // another rank may have been asked to stop
		if options.Dir != "" {
			progress.Step = r.savedStep
		}
	}
	return progress, err
}

// loop takes the steps that are left, and copies the weights into model for each report.
func (r *run) loop(ctx, grace context.Context, model nn.Model) error {
	began := time.Now().Add(-time.Duration(r.seconds * float64(time.Second)))
	savedAt := r.seconds
	for r.done() < 1 {
		before := r.done()
		outcome, err := r.takeStep(ctx, grace, began)
		if err != nil {
			return err
		}
		// A step is saved whole or not at all, so that stopping cannot change what a resumed run does.
		if err := r.record(grace, outcome, before); err != nil {
			return err
		}
		if err := r.saveIfKept(); err != nil {
			return err
		}
		if outcome.stop || r.done() >= 1 || r.seconds-savedAt >= saveInterval.Seconds() {
			if err := r.save(); err != nil {
				return err
			}
			savedAt = r.seconds
		}
		if r.options.Report != nil && r.options.Cluster.Rank() == 0 {
			copy(model.Weights().Data, r.model.Weights().Data)
			r.options.Report(r.progress())
		}
		if outcome.stop && r.done() < 1 {
			return context.Canceled
		}
	}
	return nil
}

func (r *run) progress() Progress {
	p := Progress{Metric: r.latest, Done: r.done(), GrownBatch: r.grownBatch}
	p.Step, p.Seconds = r.step, r.seconds
	if p.Done > 0 {
		p.Left = time.Duration(r.seconds * (1 - p.Done) / p.Done * float64(time.Second))
	}
	return p
}

// graceTime is how long an interrupted run waits for its step to end. A longer step
// is abandoned, and the run then resumes from its last snapshot.
const graceTime = 750 * time.Millisecond

// withGrace returns a context for the work in hand, which ends graceTime after an interrupt.
func withGrace(interrupt context.Context) (grace context.Context, release func()) {
	grace, cancel := context.WithCancel(context.WithoutCancel(interrupt))
	stop := context.AfterFunc(interrupt, func() { time.AfterFunc(graceTime, cancel) })
	return grace, func() { stop(); cancel() }
}

// waitFor returns the result of work, or an error when grace ends: a model's Learn takes no
// context. Work may then still be running, so it must touch nothing that outlives the run.
func waitFor[T any](grace context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-grace.Done():
		return none, grace.Err()
	}
}
