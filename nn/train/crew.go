package train

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// crew spreads the tasks of a step over threads. Each task has its own gradient,
// and those are added in order, so the sum does not depend on who did what.
type crew struct {
	learners []nn.Learner
	results  []taskResult
}

type taskResult struct {
	gradient []float32
	score    nn.Score
	err      error
}

func newCrew(model nn.Model, threads int) *crew {
	c := &crew{learners: make([]nn.Learner, threads)}
	for i := range c.learners {
		c.learners[i] = model.NewLearner()
	}
	return c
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
	var others sync.WaitGroup
	for _, learner := range c.learners[1:min(len(c.learners), len(tasks))] {
		others.Go(func() { work(learner) })
	}
	work(c.learners[0])
	others.Wait()

	clear(gradient)
	for _, result := range c.results[:len(tasks)] {
		kernel.AddScaled(gradient, result.gradient, share)
		score.Add(result.score)
		err = errors.Join(err, result.err)
	}
	return score, err
}
