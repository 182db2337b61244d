package train

import (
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

// memoryEstimate holds what decides how much memory a run takes.
type memoryEstimate struct {
	model  nn.Model
	recipe Recipe
	// These are the bytes of a puzzle's state before any pruning, or of one layer of a pass.
	meanState, largestState float64
	// turns is the number of batches in the pool, or 0 without one.
	turns int
}

func estimateMemory(model nn.Model, data *puzzles, recipe Recipe) memoryEstimate {
	m := memoryEstimate{model: model, recipe: recipe}
	iterative, pooled := model.(nn.Iterative)
	m.meanState, m.largestState = data.measure(func(puzzle cover.Puzzle) int {
		if !pooled {
			return 4 * puzzle.Problem().Variables() * model.Architecture().Hidden
		}
		state, _ := iterative.Start(puzzle).MarshalBinary() // a fault would show when the run is saved
		return len(state)
	})
	if pooled {
		m.turns = recipe.poolTurns(m.meanState)
	}
	return m
}

func (m memoryEstimate) pool() float64 { return m.meanState * float64(m.turns*m.recipe.Batch) }

// checkSnapshot refuses a pool that would not fit in a checkpoint.
func (m memoryEstimate) checkSnapshot() error {
	const limit = 1 << 30
	if m.pool() > limit {
		return fmt.Errorf("the puzzles in progress (batch %d) need about %.1f GB of memory, and a checkpoint holds %.1f: lower the batch or the width", m.recipe.Batch, m.pool()/1e9, limit/1e9)
	}
	return nil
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
func (m memoryEstimate) checkFree(o Options) error {
	weights := float64(4 * len(m.model.Weights().Data))
	pool, passes := 0.0, boardsPerTask*max(1, m.model.Architecture().Layers)
	if _, pooled := m.model.(nn.Iterative); pooled {
		pool, passes = copiesOfPool*m.pool(), m.recipe.Rounds
	}
	if o.Cluster.Rank() > 0 || o.Dir == "" {
		pool /= float64(2 * o.Cluster.Ranks())
	}
	workers := o.workerCount(m.model, m.recipe)
	threads := float64(workers) * (tapePerState*float64(passes)*m.largestState + (gradientsPerThread+3)*weights)
	need := copiesOfWeights*weights + pool + threads
	if free := freeMemory(); need > free {
		return fmt.Errorf("this run needs about %.1f GB of memory, and %.1f GB are free: %.1f for the puzzles in progress (batch %d), and %.1f for the threads (%d); lower the batch, the threads or the width",
			need/1e9, free/1e9, pool/1e9, m.recipe.Batch, threads/1e9, workers)
	}
	return nil
}
