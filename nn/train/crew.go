package train

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// crew spreads the tasks of a step over threads. Each task has its own gradient,
// and those are added in order, so the sum does not depend on who did what.
type crew struct {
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

// newCrew starts the helpers, which stay until dismiss.
func newCrew(model nn.Model, threads int) *crew {
	c := &crew{
		learner: model.NewLearner(), helpers: threads - 1,
		jobs: make(chan func(nn.Learner), threads), done: make(chan struct{}, threads), spare: make(chan []float32, gradientsPerThread*threads),
	}
	for range cap(c.spare) {
		c.spare <- nil
	}
	for range c.helpers {
		go c.help(model.NewLearner())
	}
	return c
}

func (c *crew) help(learner nn.Learner) {
	for job := await(c.jobs); job != nil; job = await(c.jobs) {
		job(learner)
		c.done <- struct{}{}
	}
}

func (c *crew) dismiss() { close(c.jobs) }

// await receives from a buffered channel, and polls for a while before it sleeps.
// Waking a thread can take a millisecond, which is a tenth of a step.
func await[T any](c <-chan T) T {
	const patience = 3 * time.Millisecond
	for began := time.Now(); len(c) == 0 && time.Since(began) < patience; {
		runtime.Gosched()
	}
	return <-c
}

// run sets gradient to share times the sum of the tasks' gradients. When ctx ends it starts no more tasks.
func (c *crew) run(ctx context.Context, tasks []task, gradient []float32, share float32) (nn.Score, error) {
	clear(gradient)
	sum := &orderedSum{gradient: gradient, share: share, results: make([]taskResult, len(tasks)), spare: c.spare}
	work := func(learner nn.Learner) {
		for ctx.Err() == nil {
			i, own, ok := sum.take()
			if !ok {
				return
			}
			score, err := tasks[i](learner, own)
			sum.hand(i, taskResult{own, score, err})
		}
	}
	helping := min(c.helpers, len(tasks)-1)
	for range helping {
		c.jobs <- work
	}
	work(c.learner)
	for range helping {
		await(c.done)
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

// take returns the next task, and a cleared gradient for it. The gradient is
// taken first, so the task that all others wait for is never without one.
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

func (s *orderedSum) hand(i int, result taskResult) {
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
