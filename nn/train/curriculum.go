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

// supply is what every curriculum draws on.
type supply struct {
	data   *puzzles
	recipe *Recipe
	seed   uint64
}

// chance returns the random numbers for one place in one step's batch, and a
// seed for its lesson. They depend on nothing else, so neither threads, ranks
// nor resuming change a run.
func (s supply) chance(step, place int) (rng *rand.Rand, lessonSeed uint64) {
	const odd = 0x9e3779b97f4a7c15 // spreads neighbouring places over the generator's cycle
	at := (uint64(step)*MaxBatch + uint64(place)) * odd
	return rand.New(rand.NewPCG(s.seed, at)), rand.NewPCG(s.seed^odd, at).Uint64()
}

// batches gives a model of one pass new puzzles at every step.
type batches struct{ supply }

// boardsPerTask is enough to spread the fixed cost of a pass, and few enough to stay in cache.
const boardsPerTask = 8

func (b batches) tasks(step, from, to int) (tasks []task) {
	for start := from; start < to; start += boardsPerTask {
		tasks = append(tasks, func(learner nn.Learner, gradient []float32) (nn.Score, error) {
			lessons := make([]nn.Lesson, min(boardsPerTask, to-start))
			for i := range lessons {
				rng, seed := b.chance(step, start+i)
				lessons[i] = b.data.draw(rng, b.recipe.Augment)
				lessons[i].Seed = seed
			}
			return learner.Learn(lessons, gradient)
		})
	}
	return tasks
}
