package train

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// trainer takes steps. It knows nothing of files.
type trainer struct {
	options Options
	recipe  Recipe
	// model is a clone, so that an abandoned step cannot touch the caller's.
	model      nn.Model
	average    nn.Model // the moving average of model, which is what gets saved
	optimizer  *optim.Optimizer
	curriculum curriculum
	pool       *pool // the curriculum, if it is one
	// shared is the gradient followed by the statistics, summed over the ranks in one exchange.
	shared []float32

	step    int
	seconds float64 // of training so far, by rank 0's clock
}

// The indices of a step's statistics, at the end of trainer.shared.
const (
	statLoss = iota
	statBlanks
	statCorrect
	statSeconds
	statStop
	statLength
)

// newTrainer starts at step 0. The turns are those of the pool, if the model gets one.
func newTrainer(model nn.Model, data *puzzles, options Options, recipe Recipe, turns int) (t *trainer, err error) {
	t = &trainer{
		options: options, recipe: recipe, model: model.Clone(), average: model.Clone(),
		shared: make([]float32, len(model.Weights().Data)+statLength),
	}
	sampler := sampler{data, &t.recipe, options.Seed}
	t.curriculum = batches{sampler}
	if iterative, ok := t.model.(nn.Iterative); ok {
		t.pool = &pool{sampler: sampler, model: iterative, slots: make([]*episode, turns*recipe.Batch)}
		t.curriculum = t.pool
	}
	t.optimizer, err = optim.New(t.model.Weights(), recipe.Settings)
	return t, err
}

// done is the share of the budget that is spent.
func (t *trainer) done() float64 {
	if t.options.Steps > 0 {
		return min(1, float64(t.step)/float64(t.options.Steps))
	}
	return min(1, t.seconds/t.options.Time.Seconds())
}

// places returns the range of places in a batch that this rank computes.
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
func (t *trainer) takeStep(ctx context.Context, workers *workers, grace *gracePeriod, began time.Time) (outcome, error) {
	cluster, batch, step := t.options.Cluster, t.recipe.Batch, t.step+1
	gradient, stats := t.shared[:len(t.shared)-statLength], t.shared[len(t.shared)-statLength:]
	from, to := t.places()
	score, err := waitFor(grace, func(ctx context.Context) (nn.Score, error) {
		return workers.run(ctx, t.curriculum.tasks(step, from, to), gradient, 1/float32(batch))
	})
	if err != nil {
		return outcome{}, err
	}

	clear(stats)
	stats[statLoss], stats[statBlanks], stats[statCorrect] = float32(score.Loss), float32(score.Blanks), float32(score.Correct)
	if cluster.Rank() == 0 {
		stats[statSeconds] = float32(time.Since(began).Seconds())
	}
	if ctx.Err() != nil {
		stats[statStop] = 1
	}
	if err := cluster.Sum(t.shared); err != nil {
		return outcome{}, err
	}

	rate := t.recipe.learningRate(step, t.done())
	_, err = waitFor(grace, func(context.Context) (struct{}, error) { return struct{}{}, t.optimizer.Step(gradient, rate, step) })
	if err != nil {
		return outcome{}, fmt.Errorf("step %d: %w", step, err)
	}
	average, keep := t.average.Weights().Data, t.recipe.averageKeep(step)
	kernel.AddScaled(average, average, keep-1)
	kernel.AddScaled(average, t.model.Weights().Data, 1-keep)

	t.step, t.seconds = step, float64(stats[statSeconds])
	score = nn.Score{Loss: float64(stats[statLoss]) / float64(batch), Blanks: int(stats[statBlanks]), Correct: int(stats[statCorrect])}
	return outcome{score, rate, stats[statStop] > 0}, nil
}

// workers spread the tasks of a step over threads. Each task has its own gradient,
// and those are added in order, so the sum does not depend on who did what.
type workers struct {
	// The caller works with learner, and each helper with one of its own.
	learner nn.Learner
	helpers int
	jobs    chan func(nn.Learner)
	done    chan struct{}
	// spare holds the gradients that no task is using. One that was never used is nil.
	spare chan []float32
}

// gradientsPerThread bounds how far the threads may run ahead of a slow task.
const gradientsPerThread = 8

// newWorkers starts the helpers, which stay until Close.
func newWorkers(model nn.Model, threads int) *workers {
	w := &workers{
		learner: model.NewLearner(), helpers: threads - 1,
		jobs: make(chan func(nn.Learner), threads), done: make(chan struct{}, threads), spare: make(chan []float32, gradientsPerThread*threads),
	}
	for range cap(w.spare) {
		w.spare <- nil
	}
	for range w.helpers {
		go w.help(model.NewLearner())
	}
	return w
}

func (w *workers) help(learner nn.Learner) {
	for job := await(w.jobs); job != nil; job = await(w.jobs) {
		job(learner)
		w.done <- struct{}{}
	}
}

// Close ends the helpers.
func (w *workers) Close() { close(w.jobs) }

// await receives from a buffered channel, and polls for a while before it sleeps.
// Waking a thread can take a millisecond, which is a tenth of a step.
func await[T any](c <-chan T) T {
	const pollTime = 3 * time.Millisecond
	for began := time.Now(); len(c) == 0 && time.Since(began) < pollTime; {
		runtime.Gosched()
	}
	return <-c
}

// run sets gradient to share times the sum of the tasks' gradients. When ctx ends it starts no more tasks.
func (w *workers) run(ctx context.Context, tasks []task, gradient []float32, share float32) (nn.Score, error) {
	clear(gradient)
	sum := &orderedSum{gradient: gradient, share: share, results: make([]taskResult, len(tasks)), spare: w.spare}
	work := func(learner nn.Learner) {
		for ctx.Err() == nil {
			i, own, ok := sum.take()
			if !ok {
				return
			}
			score, err := tasks[i](learner, own)
			sum.finish(i, taskResult{own, score, err})
		}
	}
	helping := min(w.helpers, len(tasks)-1)
	for range helping {
		w.jobs <- work
	}
	work(w.learner)
	for range helping {
		await(w.done)
	}
	return sum.score, errors.Join(sum.err, ctx.Err())
}

type taskResult struct {
	gradient []float32
	score    nn.Score
	err      error
}

// orderedSum adds up the results of tasks in their order, each as soon as those before it are in.
type orderedSum struct {
	gradient []float32
	share    float32
	spare    chan []float32

	mutex        sync.Mutex
	results      []taskResult
	taken, added int
	score        nn.Score
	err          error
}

// take returns the next task, and a cleared gradient for it. The gradient comes
// first: otherwise later tasks could hold them all while they wait for this one.
func (s *orderedSum) take() (i int, gradient []float32, ok bool) {
	gradient = <-s.spare
	s.mutex.Lock()
	i = s.taken
	s.taken++
	s.mutex.Unlock()
	if i >= len(s.results) {
		s.spare <- gradient
		return 0, nil, false
	}
	if gradient == nil {
		gradient = make([]float32, len(s.gradient))
	}
	clear(gradient)
	return i, gradient, true
}

// finish takes the result of task i, and adds all those that are now in turn.
func (s *orderedSum) finish(i int, result taskResult) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.results[i] = result; s.added < len(s.results) && s.results[s.added].gradient != nil; s.added++ {
		next := s.results[s.added]
		kernel.AddScaled(s.gradient, next.gradient, s.share)
		s.score.Add(next.score)
		if s.err == nil {
			s.err = next.err
		}
		s.spare <- next.gradient
	}
}
