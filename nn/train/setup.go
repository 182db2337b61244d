package train

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/sudokugnn/sudokugnn/nn"
)

// prepare loads the data, and sets the run up: afresh from the defaults recipe, or from a saved snapshot.
func (r *run) prepare(ctx, grace context.Context, model nn.Model, defaults Recipe, saved []byte) (err error) {
	var earlier *snapshot
	if len(saved) > 0 {
		if earlier, err = parseSnapshot(saved); err != nil {
			return err
		}
	}
	recipe, err := r.configure(model, defaults, earlier)
	if err != nil {
		return err
	}
	l := loader{model: model, options: r.options, recipe: recipe, folder: r.folder, resumed: earlier != nil}
	if r.data, err = l.load(ctx); err != nil {
		return err
	}
	r.config.Fingerprint = r.data.fingerprint
	for i, set := range r.data.sets {
		r.config.Data[i].Puzzles = set.read
	}
	if r.folder != nil {
		r.origin = originAt(r.options.Init)
		r.config.InitSHA256 = r.origin.sha256
	}
	if err := r.config.agreeAcross(r.options.Cluster); err != nil {
		return err
	}
	if earlier != nil {
		r.config.InitSHA256 = earlier.Config.InitSHA256
		if err := r.config.continues(earlier.Config); err != nil {
			return err
		}
	}
	if r.trainer, err = newTrainer(ctx, grace, model, r.data, r.options, recipe, earlier); err != nil {
		return err
	}
	if earlier != nil {
		return r.resume(earlier)
	}
	// The snapshot comes first, because the other files can be made again from it.
	if err := cmp.Or(r.save(), r.awaitSave()); err != nil {
		return err
	}
	return r.writeConfigAndLogs(nil)
}

// configure settles the recipe and the configuration. What depends on the puzzles is added later.
func (r *run) configure(model nn.Model, base Recipe, earlier *snapshot) (recipe Recipe, err error) {
	o := &r.options
	if earlier != nil {
		base = earlier.recipe
		was := earlier.Config
		o.Init, o.Preset, o.KeepEvery = cmp.Or(o.Init, was.Init), cmp.Or(o.Preset, was.Preset), cmp.Or(o.KeepEvery, was.KeepEvery)
	}
	if recipe, err = o.recipe(model, base); err != nil {
		return recipe, err
	}
	if r.config, err = newConfig(model, *o, recipe); err != nil {
		return recipe, err
	}
	if earlier != nil {
		return recipe, r.config.continues(earlier.Config)
	}
	if recipe.Batch == base.Batch && o.Batch == 0 && base.Batch != DefaultRecipe(model).Batch {
		r.grownBatch = recipe.Batch
	}
	if unused := recipe.unusedSettings(model); len(unused) > 0 {
		o.warnf("these settings have no effect on the model %s: %s", r.config.Name, strings.Join(unused, ", "))
	}
	if o.Preset != "" && r.folder != nil {
		err = r.folder.writeConfig(r.config) // from here on the run can be resumed
	}
	return recipe, err
}

// resume puts the run where a snapshot was taken, and repairs its folder.
func (r *run) resume(earlier *snapshot) (err error) {
	if err := r.restore(earlier); err != nil {
		return err
	}
	r.totals, r.savedStep = earlier.Totals, earlier.Step
	if earlier.LeftOut != r.data.leftOut {
		r.totals.Best = nil // it was scored on puzzles that are trained on, so no honest score would reach it
	}
	var metrics []Metric
	if r.folder != nil {
		if metrics, err = r.folder.metricsUpTo(r.step, r.options); err != nil {
			return err
		}
	}
	for _, metric := range metrics {
		r.setLatest(metric)
	}
	// Only a run with a time budget stores its seconds. Others take them from rank 0's metrics.
	clock := []float32{float32(r.latest.Seconds)}
	if err := r.options.Cluster.Sum(clock); err != nil {
		return err
	}
	r.seconds = cmp.Or(r.seconds, float64(clock[0]))
	if r.done() >= 1 && !r.config.sameBudget(earlier.Config) {
		return fmt.Errorf("%w: the run to resume is already at step %d, after %.1fs: give a larger budget, or none", ErrOptions, r.step, r.seconds)
	}
	if err := r.repairCheckpoints(); err != nil {
		return err
	}
	return r.writeConfigAndLogs(metrics)
}

// writeConfigAndLogs starts the log with the metrics so far. A finished run keeps its configuration.
func (r *run) writeConfigAndLogs(metrics []Metric) error {
	if r.folder == nil {
		return nil
	}
	if stated, err := ReadConfig(r.folder.dir); err != nil || r.done() < 1 || !stated.sameBudget(r.config) {
		if err := r.folder.writeConfig(r.config); err != nil {
			return err
		}
	}
	if err := r.folder.writeTrainedOn(&r.config.Training, r.data.digests, r.origin); err != nil {
		return err
	}
	return r.folder.startLogs(metrics, r.step, r.done() >= 1)
}
