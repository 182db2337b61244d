// Package lite solves puzzles with recurrent and nbp, for programs that do no more
// than that. It links neither gorgonia nor the readers of puzzle files. The engines,
// their options and their results are those of package [infer].
package lite

import (
	"context"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// These are the types of [infer], so that a small program needs only this package.
type (
	// Options configure a [Solver]. The zero value is Hybrid with the embedded models.
	Options = infer.Options
	// Result is the answer to one puzzle.
	Result = infer.Result
	// Frame is one step of the work on a puzzle, for Options.Watch.
	Frame = infer.Frame
	// Engine is a way to solve puzzles.
	Engine = infer.Engine
	// Status is how solving a puzzle ended.
	Status = infer.Status
)

// The engines and statuses of [infer].
const (
	Rollout = infer.Rollout
	Branch  = infer.Branch
	Hybrid  = infer.Hybrid
	Search  = infer.Search
	Stream  = infer.Stream

	Solved     = infer.Solved
	Multiple   = infer.Multiple
	Unsolvable = infer.Unsolvable
	Invalid    = infer.Invalid
	GaveUp     = infer.GaveUp
)

// Solver solves puzzles. Goroutines may share it.
type Solver struct {
	model   infer.Model
	options Options
	// idle holds the solvers that are not in use, for the sake of their buffers.
	idle sync.Pool
}

// New loads the model and returns a solver.
func New(options Options) (*Solver, error) {
	if _, err := kernel.Tier(); err != nil {
		return nil, err
	}
	model, err := loadModel(options.Checkpoint, options.CheckpointData)
	if err != nil {
		return nil, err
	}
	options.Checkpoint, options.CheckpointData = "", nil
	if options.Settings != nil {
		options.Settings = new(*options.Settings) // solvers are made later too
	}
	if _, err := infer.NewSolver(model, options); err != nil {
		return nil, err
	}
	return &Solver{model: model, options: options}, nil
}

// Solve answers a board, a [*cover.Problem] or any other puzzle. What is wrong with a
// puzzle is told by the result's Status; an error means that ctx ended.
func (s *Solver) Solve(ctx context.Context, puzzle cover.Puzzle) (result Result, err error) {
	solver, ok := s.idle.Get().(*infer.Solver)
	if !ok {
		if solver, err = infer.NewSolver(s.model, s.options); err != nil {
			return result, err
		}
	}
	defer s.idle.Put(solver)
	return solver.Solve(ctx, puzzle)
}
