package infer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// Solver solves puzzles one at a time. Give each goroutine its own; they may share a model.
type Solver struct {
	options Options
	model   nn.Model
	// network is Rollout or Branch, or empty if no network runs.
	network   Engine
	runner    *nn.Runner
	predictor *nn.Predictor
}

// NewSolver returns a solver. The model may be nil for Search and Stream.
func NewSolver(model nn.Model, options Options) (*Solver, error) {
	options.Engine = cmp.Or(options.Engine, Hybrid)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if options.Rounds < 0 || options.Timeout < 0 {
		return nil, errors.New("a round budget or a time limit cannot be negative")
	}
	s := &Solver{options: options, model: model}
	switch options.Engine {
	case Search, Stream:
		return s, nil
	case Rollout, Branch:
		s.network = options.Engine
	case Hybrid:
		s.network = NetworkEngine(model)
	default:
		return nil, fmt.Errorf("no engine is named %q: there are rollout, branch, hybrid, search and stream", options.Engine)
	}

	var err error
	switch model := model.(type) {
	case *nn.Recurrent:
		s.runner = model.NewRunner()
	case *nn.FeedForward:
		if s.network == Branch {
			return nil, fmt.Errorf("engine branch needs a recurrent model: run this %s with rollout or hybrid", model.Architecture().Name)
		}
		s.predictor, err = model.NewPredictor()
	default:
		err = fmt.Errorf("engine %s needs a model", options.Engine)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// NetworkEngine is the best engine that runs on the model alone: Branch for a
// recurrent one, and otherwise Rollout.
func NetworkEngine(model nn.Model) Engine {
	if _, recurrent := model.(*nn.Recurrent); recurrent {
		return Branch
	}
	return Rollout
}

// Solve answers a puzzle. What is wrong with a puzzle is told by the result's
// Status; an error means that ctx ended or the model failed.
func (s *Solver) Solve(ctx context.Context, puzzle graph.Board) (Result, error) {
	result := Result{Puzzle: puzzle, Engine: cmp.Or(s.network, s.options.Engine)}
	if err := puzzle.Check(); err != nil {
		result.Status, result.Error = Invalid, err.Error()
		return result, nil
	}
	if s.network != "" {
		if err := s.runNetwork(ctx, &result); err != nil || s.options.Engine != Hybrid {
			return result, err
		}
	}
	err := s.runExact(ctx, &result)
	return result, err
}

func (s *Solver) runNetwork(ctx context.Context, result *Result) (err error) {
	puzzle := result.Puzzle
	if err := s.model.Accepts(puzzle.Graph()); err != nil {
		result.Status, result.Error = Invalid, err.Error()
		return nil
	}
	if model, recurrent := s.model.(*nn.Recurrent); recurrent {
		a := s.newAttempt(ctx, model, puzzle)
		var final *nn.State
		if s.network == Branch {
			final = a.branch()
		} else {
			final = a.rollout()
		}
		result.Prediction, result.Beliefs, result.Rounds, err = final.Prediction(), final.Beliefs(), a.rounds, ctx.Err()
	} else {
		err = errors.Join(s.predict(result), ctx.Err())
	}

	if result.Prediction.Solves(puzzle) {
		result.Status, result.Solution = Solved, result.Prediction
	} else {
		result.Status, result.Error = GaveUp, fmt.Sprintf("the network had no solution by round %d", result.Rounds)
	}
	return err
}

// predict runs a feed-forward model, which has only one round in it.
func (s *Solver) predict(result *Result) (err error) {
	result.Rounds = 1
	result.Prediction, result.Beliefs, err = s.predictor.Predict(result.Puzzle)
	if err == nil && s.options.Watch != nil {
		s.options.Watch(Frame{Event: EventRound, Round: 1, Prediction: result.Prediction, Beliefs: result.Beliefs})
	}
	return err
}
