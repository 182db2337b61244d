package infer

import (
	"context"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/engine"
	"github.com/sudokugnn/sudokugnn/search/stream"
)

// Solver solves puzzles one at a time. Give each goroutine its own; they may share a model.
type Solver struct{ engine engine.Solver }

// NewSolver returns a solver. The model may be nil for Search and Stream.
func NewSolver(model nn.Model, options Options) (*Solver, error) {
	var open func() (engine.Network, error)
	if model != nil {
		open = func() (engine.Network, error) { return networkOf(model) }
	}
	solver, err := engine.New(options, open, stream.Solutions)
	if err != nil {
		return nil, err
	}
	return &Solver{*solver}, nil
}

// Solve answers a puzzle. What is wrong with a puzzle is told by the result's
// Status; an error means that ctx ended or the model failed.
func (s *Solver) Solve(ctx context.Context, puzzle graph.Board) (Result, error) {
	return s.engine.Solve(ctx, puzzle)
}

// NetworkEngine is the best engine that runs on the model alone: Branch if it
// is [nn.Guessing], and otherwise Rollout.
func NetworkEngine(model nn.Model) Engine {
	if _, guesses := model.(nn.Guessing); guesses {
		return Branch
	}
	return Rollout
}

// networkOf asks a model what it can do.
func networkOf(model nn.Model) (engine.Network, error) {
	network := engine.Network{Name: model.Architecture().Name, Accepts: model.Accepts}
	if guessing, ok := model.(nn.Guessing); ok {
		judge := guessing.NewJudge()
		network.Blame = judge.Blame
		if foreseer, ok := judge.(nn.Foreseer); ok {
			network.Foresee = foreseer.Foresee
		}
	}
	if iterative, ok := model.(nn.Iterative); ok {
		stepper, err := iterative.NewStepper()
		if err == nil {
			network.Start, network.Step = iterative.Start, stepper.Step
		}
		return network, err
	}
	if onePass, ok := model.(nn.OnePass); ok {
		predictor, err := onePass.NewPredictor()
		network.Predict = predictor.Predict
		return network, err
	}
	return network, fmt.Errorf("model %s cannot predict: it is neither nn.OnePass nor nn.Iterative", network.Name)
}
