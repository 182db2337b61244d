package train

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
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

// needs is what decides how much memory a run takes.
type needs struct {
	model  nn.Model
	recipe Recipe
	// These are the bytes of a puzzle's state before any pruning, or of one layer of a pass.
	meanState, largestState float64
	// turns is the number of batches in the pool, or 0 without one.
	turns int
}

func estimateNeeds(model nn.Model, data *puzzles, recipe Recipe) needs {
	n := needs{model: model, recipe: recipe}
	iterative, pooled := model.(nn.Iterative)
	n.meanState, n.largestState = data.measure(func(puzzle graph.Board) int {
		if !pooled {
			return 4 * puzzle.Graph().Cells() * model.Architecture().Hidden
		}
		state, _ := iterative.Start(puzzle).MarshalBinary() // a fault would show when the run is saved
		return len(state)
	})
	if pooled {
		n.turns = recipe.poolTurns(n.meanState)
	}
	return n
}

func (n needs) pool() float64 { return n.meanState * float64(n.turns*n.recipe.Batch) }

// checkSnapshot refuses a pool that would not fit in a checkpoint.
func (n needs) checkSnapshot() error {
	const limit = 1 << 30
	if n.pool() > limit {
		return fmt.Errorf("the puzzles in progress (batch %d) need about %.1f GB of memory, and a checkpoint holds %.1f: lower the batch or the width", n.recipe.Batch, n.pool()/1e9, limit/1e9)
	}
	return nil
}

// workers is the number of threads for which this rank has tasks.
func (o Options) workers(model nn.Model, recipe Recipe) int {
	tasks := recipe.Batch / o.Cluster.Ranks()
	if _, pooled := model.(nn.Iterative); !pooled {
		tasks = (tasks + boardsPerTask - 1) / boardsPerTask
	}
	return min(o.Threads, tasks)
}

// checkMemory refuses a run that would not fit, where the system says how much there is.
func (n needs) checkMemory(o Options) error {
	weights := float64(4 * len(n.model.Weights().Data))
	pool, passes := 0.0, boardsPerTask*max(1, n.model.Architecture().Layers)
	if _, pooled := n.model.(nn.Iterative); pooled {
		pool, passes = copiesOfPool*n.pool(), n.recipe.Rounds
	}
	if o.Cluster.Rank() > 0 || o.Dir == "" {
		pool /= float64(2 * o.Cluster.Ranks())
	}
	workers := o.workers(n.model, n.recipe)
	threads := float64(workers) * (tapePerState*float64(passes)*n.largestState + (gradientsPerThread+3)*weights)
	need := copiesOfWeights*weights + pool + threads
	if free := freeMemory(); need > free {
		return fmt.Errorf("this run needs about %.1f GB of memory, and %.1f GB are free: %.1f for the puzzles in progress (batch %d), and %.1f for the threads (%d); lower the batch, the threads or the width",
			need/1e9, free/1e9, pool/1e9, n.recipe.Batch, threads/1e9, workers)
	}
	return nil
}
