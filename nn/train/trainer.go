package train

import (
	"context"
	"fmt"
	"time"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// method is what differs between models in a step: [descent] follows a gradient, and [evolution] needs none.
type method interface {
	// work does this rank's places of a step's batch. It returns numbers that are to be
	// summed over the ranks, as many on each, followed by room for the [stepStatus].
	work(ctx context.Context, step int) ([]float32, error)
	// update changes the model's weights by that sum.
	update(step int, sum []float32, rate float64) (nn.Score, error)
	// describe completes a metric, given the share of the recent steps' scores that was correct.
	describe(metric *Metric, correct float64)

	// floats lists the state that is the same on every rank, for a snapshot to copy out or in.
	floats() [][]float32
}

// The stepStatus travels with the work, so that all ranks make the same decisions after one exchange.
const (
	statusSeconds = iota // by rank 0's clock
	statusStop           // the number of ranks that want to stop
	stepStatus
)

// trainer takes steps. It knows nothing of files.
type trainer struct {
	options Options
	recipe  Recipe
	// model is a clone, so that an abandoned step cannot touch the caller's.
	model   nn.Model
	average nn.Model // the moving average of model, which is what gets saved
	method  method
	// pool has no slots unless a model that runs in rounds follows a gradient.
	pool pool

	step    int
	seconds float64 // of training so far, by rank 0's clock
}

// newTrainer starts at step 0, in the shape of the earlier snapshot if there is one. Its threads end with grace.
func newTrainer(ctx, grace context.Context, model nn.Model, data *puzzles, options Options, recipe Recipe, earlier *snapshot) (t *trainer, err error) {
	t = &trainer{options: options, recipe: recipe, model: model.Clone(), average: model.Clone()}
	part := recipe.Batch / options.Cluster.Ranks()
	from := options.Cluster.Rank() * part
	draws := sampler{data, &t.recipe, options.Seed, from, from + part}
	if evolves(model.Architecture()) {
		t.method, err = newEvolution(ctx, t.model, draws, options)
		return t, err
	}
	turns, err := fitPool(model, data, options, recipe, earlier)
	if err != nil {
		return nil, err
	}
	tasks := draws.newBatch
	if iterative, ok := t.model.(nn.Iterative); ok {
		t.pool = pool{draws, iterative, make([]*episode, turns*recipe.Batch)}
		tasks = t.pool.nextTurn
	}
	t.method, err = newDescent(grace, t.model, tasks, options, recipe)
	return t, err
}

// done is the share of the budget that is spent.
func (t *trainer) done() float64 {
	if t.options.Steps > 0 {
		return min(1, float64(t.step)/float64(t.options.Steps))
	}
	return min(1, t.seconds/t.options.Time.Seconds())
}

// outcome is what all the ranks know after a step.
type outcome struct {
	// score has the mean loss of the batch.
	score nn.Score
	rate  float64
	// stop is set if any rank wants to stop.
	stop bool
}

// takeStep trains on one batch.
func (t *trainer) takeStep(ctx, grace context.Context, began time.Time) (outcome, error) {
	step := t.step + 1
	shared, err := waitFor(grace, func() ([]float32, error) { return t.method.work(grace, step) })
	if err != nil {
		return outcome{}, err
	}

	sum, status := shared[:len(shared)-stepStatus], shared[len(shared)-stepStatus:]
	clear(status)
	if t.options.Cluster.Rank() == 0 {
		status[statusSeconds] = float32(time.Since(began).Seconds())
	}
	if ctx.Err() != nil {
		status[statusStop] = 1
	}
	if err := t.options.Cluster.Sum(shared); err != nil {
		return outcome{}, err
	}

	rate := t.recipe.learningRate(step, t.done())
	score, err := waitFor(grace, func() (nn.Score, error) { return t.method.update(step, sum, rate) })
	if err != nil {
		return outcome{}, fmt.Errorf("step %d: %w", step, err)
	}
	average, keep := t.average.Weights().Data, t.recipe.averageKeep(step)
	kernel.AddScaled(average, average, keep-1)
	kernel.AddScaled(average, t.model.Weights().Data, 1-keep)

	t.step, t.seconds = step, float64(status[statusSeconds])
	return outcome{score, rate, status[statusStop] > 0}, nil
}
