package train

import (
	"cmp"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
)

// These factors were measured on the built-in models.
const (
	// A round keeps this many times its state for the gradient.
	tapePerState = 16
	// Saving holds a pool this many times: as states, as sections, as a snapshot and as a file.
	copiesOfPool = 4
	// The weights are there for the caller, the trainer and the average, with two
	// moments and a gradient, and each of those again while they are saved.
	copiesOfWeights = 16
)

// stateSizes returns the mean and the greatest bytes of a puzzle's state before any pruning, or of one layer of a pass.
func stateSizes(model nn.Model, data *puzzles) (mean, largest float64) {
	return data.measure(func(puzzle cover.Puzzle) int {
		iterative, pooled := model.(nn.Iterative)
		if !pooled {
			return 4 * puzzle.Problem().Variables() * model.Architecture().Hidden
		}
		state, _ := iterative.Start(puzzle).MarshalBinary() // a fault would show when the run is saved
		return len(state)
	})
}

// fitPool returns the number of batches in the pool of a model with a gradient, or 0 if it
// gets none. It refuses a run that would not fit in memory, or in a checkpoint.
func fitPool(model nn.Model, data *puzzles, o Options, recipe Recipe, earlier *snapshot) (turns int, err error) {
	meanState, largestState := stateSizes(model, data)
	passes := boardsPerTask * max(1, model.Architecture().Layers)
	if _, pooled := model.(nn.Iterative); pooled {
		passes, turns = recipe.Rounds, recipe.poolTurns(meanState)
		if earlier != nil {
			turns = cmp.Or(earlier.Turns, recipe.poolTurns(0))
		}
	}
	pool := meanState * float64(turns*recipe.Batch)
	inMemory := copiesOfPool * pool
	if o.Cluster.Rank() > 0 || o.Dir == "" {
		inMemory /= float64(2 * o.Cluster.Ranks())
	}
	weights, workers := float64(4*len(model.Weights().Data)), o.workerCount(model, recipe)
	threads := float64(workers) * (tapePerState*float64(passes)*largestState + (gradientsPerThread+3)*weights)
	if err := checkFree(copiesOfWeights*weights + inMemory + threads); err != nil {
		return 0, fmt.Errorf("%w: %.1f for the puzzles in progress (batch %d), and %.1f for the threads (%d); lower the batch, the threads or the width",
			err, inMemory/1e9, recipe.Batch, threads/1e9, workers)
	}
	// Trained weights prune most of a state away, but random ones do not.
	const limit = 1 << 30
	if earlier == nil && o.Init == "" && o.Dir != "" && pool > limit {
		return 0, fmt.Errorf("the puzzles in progress (batch %d) need about %.1f GB of memory, and a checkpoint holds %.1f: lower the batch or the width", recipe.Batch, pool/1e9, limit/1e9)
	}
	return turns, nil
}

// workerCount is the number of threads for which this rank has tasks.
func (o Options) workerCount(model nn.Model, recipe Recipe) int {
	tasks := recipe.Batch / o.Cluster.Ranks()
	if _, pooled := model.(nn.Iterative); !pooled {
		tasks = (tasks + boardsPerTask - 1) / boardsPerTask
	}
	return min(o.Threads, tasks)
}

// checkFree refuses a run that would not fit, where the system says how much there is.
func checkFree(need float64) error {
	if free := freeMemory(); need > free {
		return fmt.Errorf("this run needs about %.1f GB of memory, and %.1f GB are free", need/1e9, free/1e9)
	}
	return nil
}
