package train

import (
	"fmt"
	"time"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// trainer takes steps. It knows nothing of files.
type trainer struct {
	options    Options
	model      nn.Model
	average    nn.Model // the moving average of model, which is what gets saved
	optimizer  *nn.Optimizer
	curriculum curriculum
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

func newTrainer(model nn.Model, data *puzzles, options Options) *trainer {
	t := &trainer{
		options: options, model: model, average: model.Clone(), optimizer: nn.NewOptimizer(model.Weights()),
		curriculum: batches{data, options.Seed}, shared: make([]float32, len(model.Weights().Data)+tallyLength),
	}
	if recurrent, ok := model.(*nn.Recurrent); ok {
		t.curriculum = newPool(recurrent, data, options.Seed, options.Batch)
	}
	return t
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
	part := t.options.Batch / cluster.Ranks()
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
func (t *trainer) takeStep(crew *crew, began time.Time, wantStop bool) (outcome, error) {
	cluster, batch, step := t.options.Cluster, t.options.Batch, t.step+1
	gradient, tally := t.shared[:len(t.shared)-tallyLength], t.shared[len(t.shared)-tallyLength:]
	from, to := t.places()
	score, err := crew.run(t.curriculum.tasks(step, from, to), gradient, 1/float32(batch))
	if err != nil {
		return outcome{}, err
	}

	clear(tally)
	tally[tallyLoss], tally[tallyBlanks], tally[tallyCorrect] = float32(score.Loss), float32(score.Blanks), float32(score.Correct)
	if cluster.Rank() == 0 {
		tally[tallySeconds] = float32(time.Since(began).Seconds())
	}
	if wantStop {
		tally[tallyStop] = 1
	}
	if err := cluster.Sum(t.shared); err != nil {
		return outcome{}, err
	}

	rate := learningRate(t.options.Rate, step, t.done())
	if err := t.optimizer.Step(gradient, rate, step); err != nil {
		return outcome{}, fmt.Errorf("step %d: %w", step, err)
	}
	average, keep := t.average.Weights().Data, averageKeep(step)
	kernel.AddScaled(average, average, keep-1)
	kernel.AddScaled(average, t.model.Weights().Data, 1-keep)

	t.step, t.seconds = step, float64(tally[tallySeconds])
	score = nn.Score{Loss: float64(tally[tallyLoss]) / float64(batch), Blanks: int(tally[tallyBlanks]), Correct: int(tally[tallyCorrect])}
	return outcome{score, rate, tally[tallyStop] > 0}, nil
}
