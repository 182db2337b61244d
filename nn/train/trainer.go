package train

import (
	"context"
	"fmt"
	"time"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// trainer takes steps. It knows nothing of files.
type trainer struct {
	options Options
	recipe  Recipe
	// model is a clone, so that an abandoned step cannot touch the caller's.
	model      nn.Model
	average    nn.Model // the moving average of model, which is what gets saved
	optimizer  *nn.Optimizer
	curriculum curriculum
	pool       *pool // the curriculum, if it is one
	// shared is the gradient followed by the tally, summed over the ranks in one exchange.
	shared []float32

	step    int
	seconds float64 // of training so far, by rank 0's clock
}

// The places of the tally in trainer.shared.
const (
	tallyLoss = iota
	tallyBlanks
	tallyCorrect
	tallySeconds
	tallyStop
	tallyLength
)

// newTrainer starts at step 0. The turns are those of the pool, if the model gets one.
func newTrainer(model nn.Model, data *puzzles, options Options, recipe Recipe, turns int) (t *trainer, err error) {
	t = &trainer{
		options: options, recipe: recipe, model: model.Clone(), average: model.Clone(),
		shared: make([]float32, len(model.Weights().Data)+tallyLength),
	}
	supply := supply{data, &t.recipe, options.Seed}
	t.curriculum = batches{supply}
	if iterative, ok := t.model.(nn.Iterative); ok {
		t.pool = &pool{supply: supply, model: iterative, slots: make([]*episode, turns*recipe.Batch)}
		t.curriculum = t.pool
	}
	t.optimizer, err = nn.NewOptimizerWith(t.model.Weights(), recipe.OptimizerSettings)
	return t, err
}

// done is the share of the budget that is spent.
func (t *trainer) done() float64 {
	if t.options.Steps > 0 {
		return min(1, float64(t.step)/float64(t.options.Steps))
	}
	return min(1, t.seconds/t.options.Time.Seconds())
}

// places bounds this rank's part of every batch.
func (t *trainer) places() (from, to int) {
	cluster := t.options.Cluster
	part := t.recipe.Batch / cluster.Ranks()
	return cluster.Rank() * part, (cluster.Rank() + 1) * part
}

// outcome is what all the ranks know after a step.
type outcome struct {
	// score has the mean loss of the batch.
	score nn.Score
	rate  float64
	// stop is set if any rank wants to stop.
	stop bool
}

// takeStep trains on one batch. The clock and the wish to stop travel with the
// gradient, so that all ranks make the same decisions.
func (t *trainer) takeStep(ctx context.Context, crew *crew, patience *patience, began time.Time) (outcome, error) {
	cluster, batch, step := t.options.Cluster, t.recipe.Batch, t.step+1
	gradient, tally := t.shared[:len(t.shared)-tallyLength], t.shared[len(t.shared)-tallyLength:]
	from, to := t.places()
	score, err := waitFor(patience, func(ctx context.Context) (nn.Score, error) {
		return crew.run(ctx, t.curriculum.tasks(step, from, to), gradient, 1/float32(batch))
	})
	if err != nil {
		return outcome{}, err
	}

	clear(tally)
	tally[tallyLoss], tally[tallyBlanks], tally[tallyCorrect] = float32(score.Loss), float32(score.Blanks), float32(score.Correct)
	if cluster.Rank() == 0 {
		tally[tallySeconds] = float32(time.Since(began).Seconds())
	}
	if ctx.Err() != nil {
		tally[tallyStop] = 1
	}
	if err := cluster.Sum(t.shared); err != nil {
		return outcome{}, err
	}

	rate := t.recipe.learningRate(step, t.done())
	_, err = waitFor(patience, func(context.Context) (struct{}, error) { return struct{}{}, t.optimizer.Step(gradient, rate, step) })
	if err != nil {
		return outcome{}, fmt.Errorf("step %d: %w", step, err)
	}
	average, keep := t.average.Weights().Data, t.recipe.averageKeep(step)
	kernel.AddScaled(average, average, keep-1)
	kernel.AddScaled(average, t.model.Weights().Data, 1-keep)

	t.step, t.seconds = step, float64(tally[tallySeconds])
	score = nn.Score{Loss: float64(tally[tallyLoss]) / float64(batch), Blanks: int(tally[tallyBlanks]), Correct: int(tally[tallyCorrect])}
	return outcome{score, rate, tally[tallyStop] > 0}, nil
}
