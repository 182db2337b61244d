package train

import (
	"cmp"
	"context"
	"runtime"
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
	// The tasks take turns in the slots. One that waits for a thread is in the queue.
	slots []slot
	queue chan *slot
}

// gradientsPerThread bounds how far the threads may run ahead of a slow task.
const gradientsPerThread = 8

// slot holds a task, and its results once done has a value.
type slot struct {
	task     task
	gradient []float32
	score    nn.Score
	done     chan error
}

func (s *slot) do(learner nn.Learner) {
	var err error
	clear(s.gradient)
	s.score, err = s.task(learner, s.gradient)
	s.done <- err
}

// newWorkers starts the helpers, which stay until ctx ends.
func newWorkers(ctx context.Context, model nn.Model, threads int) *workers {
	slots := gradientsPerThread * threads
	w := &workers{model.NewLearner(), make([]slot, slots), make(chan *slot, slots)}
	for i := range w.slots {
		w.slots[i] = slot{gradient: make([]float32, len(model.Weights().Data)), done: make(chan error, 1)}
	}
	for range threads - 1 {
		go w.help(ctx, model.NewLearner())
	}
	return w
}

func (w *workers) help(ctx context.Context, learner nn.Learner) {
	for s, ok := await(ctx, w.queue); ok; s, ok = await(ctx, w.queue) {
		s.do(learner)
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

// run sets gradient to share times the sum of the tasks' gradients. After an error
// a helper may still be at work, so there can be no further run.
func (w *workers) run(ctx context.Context, tasks []task, gradient []float32, share float32) (score nn.Score, err error) {
	clear(gradient)
	for i, queued := 0, 0; i < len(tasks); i++ {
		for ; queued < min(len(tasks), i+len(w.slots)); queued++ {
			s := &w.slots[queued%len(w.slots)]
			s.task = tasks[queued]
			w.queue <- s
		}
		s := &w.slots[i%len(w.slots)]
		if err := w.finish(ctx, s); err != nil {
			return score, err
		}
		kernel.AddScaled(gradient, s.gradient, share)
		score.Add(s.score)
	}
	return score, nil
}

// finish returns the error of a slot's task, and works on the queue while it waits.
func (w *workers) finish(ctx context.Context, s *slot) error {
	for len(s.done) == 0 && len(w.queue) > 0 && ctx.Err() == nil {
		select {
		case next := <-w.queue:
			next.do(w.learner)
		default: // a helper was quicker
		}
	}
	err, _ := await(ctx, s.done)
	return cmp.Or(ctx.Err(), err)
}
