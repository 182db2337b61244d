package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// Solutions is an exact solver.
type Solutions func(context.Context, graph.Board) iter.Seq2[graph.Board, error]

// Solver solves puzzles one at a time.
type Solver struct {
	options  Options
	settings Settings
	network  Network
	// steering is Rollout or Branch, or empty if no network runs.
	steering Engine
	stream   Solutions
}

// New returns a solver. It calls open if the engine needs a network, and stream
// is the engine of that name; open may be nil where there is no model.
func New(options Options, open func() (Network, error), stream Solutions) (s *Solver, err error) {
	options.Engine = cmp.Or(options.Engine, Hybrid)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	s = &Solver{options: options, settings: *cmp.Or(options.Settings, new(DefaultSettings())), stream: stream}
	if err := settings.Check(s.settings); err != nil {
		return nil, err
	}
	switch engine := options.Engine; {
	case options.Rounds < 0 || options.Timeout < 0:
		return nil, errors.New("a round budget or a time limit cannot be negative")
	case options.Blind && engine != Rollout:
		return nil, fmt.Errorf("only rollout can run blind: engine %s checks boards as it goes", engine)
	case engine == Search || engine == Stream:
		return s, nil
	case engine != Rollout && engine != Branch && engine != Hybrid:
		return nil, fmt.Errorf("no engine is named %q: there are rollout, branch, hybrid, search and stream", engine)
	case open == nil:
		return nil, fmt.Errorf("engine %s needs a model", engine)
	}

	if s.network, err = open(); err != nil {
		return nil, err
	}
	s.steering = Rollout
	if options.Engine != Rollout && s.network.Blame != nil {
		s.steering = Branch
	} else if options.Engine == Branch {
		return nil, fmt.Errorf("engine branch needs a model that takes guesses, as recurrent does: run this %s with rollout or hybrid", s.network.Name)
	}
	return s, nil
}

// Solve answers a puzzle. What is wrong with a puzzle is told by the result's
// Status; an error means that ctx ended or the model failed.
func (s *Solver) Solve(ctx context.Context, puzzle graph.Board) (Result, error) {
	result := Result{Puzzle: puzzle, Engine: cmp.Or(s.steering, s.options.Engine)}
	if !puzzle.IsZero() {
		result.Variant = puzzle.Graph().Variant()
	}
	if err := puzzle.Check(); err != nil {
		result.Status, result.Error = Invalid, err.Error()
		return result, nil
	}
	if s.steering != "" {
		if err := s.runNetwork(ctx, &result); err != nil || s.options.Engine != Hybrid {
			return result, err
		}
	}
	err := s.runExact(ctx, &result)
	return result, err
}

func (s *Solver) runNetwork(ctx context.Context, result *Result) (err error) {
	if err := s.network.Accepts(result.Puzzle.Graph()); err != nil {
		result.Status, result.Error = Invalid, err.Error()
		return nil
	}
	if s.network.Step != nil {
		err = s.iterate(ctx, result)
	} else {
		err = s.predict(result)
	}
	if result.Prediction.Solves(result.Puzzle) {
		result.Status, result.Solution = Solved, result.Prediction
	} else {
		result.Status, result.Error = GaveUp, fmt.Sprintf("the network had no solution by round %d", result.Rounds)
	}
	return cmp.Or(err, ctx.Err())
}

func (s *Solver) iterate(ctx context.Context, result *Result) error {
	a := s.newAttempt(ctx, result.Puzzle)
	var final *state.State
	if s.steering == Branch {
		final = a.branch()
	} else {
		final = a.rollout()
	}
	result.Prediction, result.Beliefs, result.Rounds = final.Prediction(), final.Beliefs(), a.rounds
	return a.err
}

// predict runs a model that has only one round in it.
func (s *Solver) predict(result *Result) (err error) {
	result.Rounds = 1
	result.Prediction, result.Beliefs, err = s.network.Predict(result.Puzzle)
	if err == nil && s.options.Watch != nil {
		s.options.Watch(Frame{Event: EventRound, Round: 1, Prediction: result.Prediction, Beliefs: result.Beliefs})
	}
	return err
}
