package train

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// descent is the [method] of a model that has a gradient.
type descent struct {
	// tasks returns this rank's work on a step's batch.
	tasks     func(step int) []task
	optimizer *optim.Optimizer
	batch     int
	workers   *workers
	// shared has the gradient, the loss, the blanks, the correct ones and the [stepStatus].
	shared   []float32
	gradient []float32
}

// newDescent starts threads, which stay until ctx ends.
func newDescent(ctx context.Context, model nn.Model, tasks func(step int) []task, o Options, recipe Recipe) (*descent, error) {
	optimizer, err := optim.New(model.Weights(), recipe.Settings)
	if err != nil {
		return nil, err
	}
	weights := len(model.Weights().Data)
	shared := make([]float32, weights+3+stepStatus)
	return &descent{tasks, optimizer, recipe.Batch, newWorkers(ctx, model, o.workerCount(model, recipe)), shared, shared[:weights]}, nil
}

func (d *descent) work(ctx context.Context, step int) ([]float32, error) {
	score, err := d.workers.run(ctx, d.tasks(step), d.gradient, 1/float32(d.batch))
	copy(d.shared[len(d.gradient):], []float32{float32(score.Loss), float32(score.Blanks), float32(score.Correct)})
	return d.shared, err
}

func (d *descent) update(step int, sum []float32, rate float64) (nn.Score, error) {
	gradient, stats := sum[:len(d.gradient)], sum[len(d.gradient):]
	score := nn.Score{Loss: float64(stats[0]) / float64(d.batch), Blanks: int(stats[1]), Correct: int(stats[2])}
	return score, d.optimizer.Step(gradient, rate, step)
}

func (d *descent) describe(metric *Metric, correct float64) { metric.CellAccuracy = correct }

func (d *descent) floats() [][]float32 { return [][]float32{d.optimizer.Moments()} }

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

// newWorkers starts the helpers, which stay until ctx ends.
func newWorkers(ctx context.Context, model nn.Model, threads int) *workers {
	w := &workers{
		learner: model.NewLearner(), helpers: threads - 1,
		jobs: make(chan func(nn.Learner), threads), done: make(chan struct{}, threads), spare: make(chan []float32, gradientsPerThread*threads),
	}
	for range cap(w.spare) {
		w.spare <- nil
	}
	for range w.helpers {
		go w.help(ctx, model.NewLearner())
	}
	return w
}

func (w *workers) help(ctx context.Context, learner nn.Learner) {
	for job, ok := await(ctx, w.jobs); ok; job, ok = await(ctx, w.jobs) {
		job(learner)
		w.done <- struct{}{}
	}
}

// await is [parallel.Receive] from a buffered channel, and polls for a while before it sleeps.
// Waking a thread can take a millisecond, which is a tenth of a step.
func await[T any](ctx context.Context, c <-chan T) (T, bool) {
	const pollTime = 3 * time.Millisecond
	for began := time.Now(); len(c) == 0 && time.Since(began) < pollTime; {
		runtime.Gosched()
	}
	return parallel.Receive(ctx, c)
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
		await(ctx, w.done)
	}
	if err := ctx.Err(); err != nil {
		return nn.Score{}, err // a helper may still be at work
	}
	return sum.score, sum.err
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
	s.results[i] = result
	for ; s.added < len(s.results) && s.results[s.added].gradient != nil; s.added++ {
		next := s.results[s.added]
		kernel.AddScaled(s.gradient, next.gradient, s.share)
		s.score.Add(next.score)
		s.err = cmp.Or(s.err, next.err)
		s.spare <- next.gradient
	}
}
