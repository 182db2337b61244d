package train

import (
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/nn"
)

// task is a part of a step that one thread does. It adds to gradient.
type task func(learner nn.Learner, gradient []float32) (nn.Score, error)

// curriculum decides what a model learns from.
type curriculum interface {
	// tasks returns the work on the places from up to to of a step's batch.
	tasks(step, from, to int) []task
}

// chance returns the random numbers for one place in one step's batch. They
// depend on nothing else, so neither threads, ranks nor resuming change a run.
func chance(seed uint64, step, place int) *rand.Rand {
	const odd = 0x9e3779b97f4a7c15 // spreads neighbouring places over the generator's cycle
	return rand.New(rand.NewPCG(seed, (uint64(step)*MaxBatch+uint64(place))*odd))
}

// batches gives a feed-forward model new puzzles at every step.
type batches struct {
	data *puzzles
	seed uint64
}

// boardsPerTask is enough to spread the fixed cost of a pass, and few enough to stay in cache.
const boardsPerTask = 8

func (b batches) tasks(step, from, to int) (tasks []task) {
	for start := from; start < to; start += boardsPerTask {
		tasks = append(tasks, func(learner nn.Learner, gradient []float32) (nn.Score, error) {
			lessons := make([]nn.Lesson, min(boardsPerTask, to-start))
			for i := range lessons {
				lessons[i] = b.data.draw(chance(b.seed, step, start+i))
			}
			return learner.Learn(lessons, gradient)
		})
	}
	return tasks
}
