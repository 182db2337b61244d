// Package lite solves puzzles with a recurrent model, for programs that do no
// more than that. It links neither gorgonia nor the readers of puzzle files, and
// gives the answers of nn/infer, whose engines and forward pass it shares.
package lite

import (
	"context"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/engine"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/search/stream"
)

// Solver solves puzzles. Goroutines may share it.
type Solver struct {
	open func() (*engine.Solver, error)
	// idle holds the engines that are not in use, for the sake of their buffers.
	idle sync.Pool
}

// New loads the model and returns a solver.
func New(options Options) (*Solver, error) {
	if _, err := kernel.Tier(); err != nil {
		return nil, err
	}
	weights, err := loadWeights(options.Checkpoint, options.CheckpointData)
	if err != nil {
		return nil, err
	}
	engineOptions := options.forEngine()
	s := &Solver{open: func() (*engine.Solver, error) {
		return engine.New(engineOptions, func() (engine.Network, error) { return newNetwork(weights), nil }, stream.Solutions)
	}}
	if _, err := s.open(); err != nil {
		return nil, err
	}
	return s, nil
}

// Solve answers a puzzle. What is wrong with a puzzle is told by the result's
// Status; an error means that ctx ended.
func (s *Solver) Solve(ctx context.Context, puzzle graph.Board) (result Result, err error) {
	solver, ok := s.idle.Get().(*engine.Solver)
	if !ok {
		if solver, err = s.open(); err != nil {
			return result, err
		}
	}
	defer s.idle.Put(solver)
	return solver.Solve(ctx, puzzle)
}
