package train

import (
	"errors"
	"runtime"
	"sync/atomic"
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
	results []taskResult
}

type taskResult struct {
	gradient []float32
	score    nn.Score
	err      error
}

// newCrew starts the helpers, which stay until dismiss.
func newCrew(model nn.Model, threads int) *crew {
	c := &crew{
		learner: model.NewLearner(), helpers: threads - 1,
		jobs: make(chan func(nn.Learner), threads), done: make(chan struct{}, threads),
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

// run sets gradient to share times the sum of the tasks' gradients.
func (c *crew) run(tasks []task, gradient []float32, share float32) (score nn.Score, err error) {
	for len(c.results) < len(tasks) {
		c.results = append(c.results, taskResult{gradient: make([]float32, len(gradient))})
	}
	var taken atomic.Int64
	work := func(learner nn.Learner) {
		for i := int(taken.Add(1)) - 1; i < len(tasks); i = int(taken.Add(1)) - 1 {
			result := &c.results[i]
			clear(result.gradient)
			result.score, result.err = tasks[i](learner, result.gradient)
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

	clear(gradient)
	for _, result := range c.results[:len(tasks)] {
		kernel.AddScaled(gradient, result.gradient, share)
		score.Add(result.score)
		err = errors.Join(err, result.err)
	}
	return score, err
}
