package infer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Solver solves puzzles one at a time. Give each goroutine its own; they may share a model.
type Solver struct {
	options  Options
	settings Settings
	network  network
	// networkEngine is Rollout or Branch, or empty if no network runs.
	networkEngine Engine
}

// NewSolver returns a solver. The model may be nil for Search and Stream.
func NewSolver(model Model, options Options) (s *Solver, err error) {
	options.Engine = cmp.Or(options.Engine, Hybrid)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	s = &Solver{options: options, settings: *cmp.Or(options.Settings, new(SettingsFor(model)))}
	if err := settings.Check(s.settings); err != nil {
		return nil, err
	}
	switch engine := options.Engine; {
	case options.Checkpoint != "" || options.CheckpointData != nil:
		return nil, errors.New("only lite.New loads a checkpoint: give NewSolver the model from checkpoints.Load")
	case options.Rounds < 0 || options.Timeout < 0:
		return nil, errors.New("a round budget or a time limit cannot be negative")
	case options.Blind && engine != Rollout:
		return nil, fmt.Errorf("only rollout can run blind: engine %s checks answers as it goes", engine)
	case engine == Search || engine == Stream:
		return s, nil
	case engine != Rollout && engine != Branch && engine != Hybrid:
		return nil, fmt.Errorf("no engine is named %q: there are rollout, branch, hybrid, search and stream", engine)
	case model == nil:
		return nil, fmt.Errorf("engine %s needs a model", engine)
	case engine == Branch && NetworkEngine(model) != Branch:
		return nil, errors.New("engine branch needs a model that takes guesses, as recurrent does: run this one with rollout or hybrid")
	}
	if s.networkEngine = options.Engine; options.Engine == Hybrid {
		s.networkEngine = NetworkEngine(model)
	}
	if s.network, err = newNetwork(model); err != nil {
		return nil, err
	}
	return s, nil
}

// Solve answers a board, a [*cover.Problem] or any other puzzle. What is wrong with a
// puzzle is told by the result's Status; an error means that ctx ended or the model failed.
func (s *Solver) Solve(ctx context.Context, puzzle cover.Puzzle) (Result, error) {
	result := Result{Engine: cmp.Or(s.networkEngine, s.options.Engine)}
	if s.isRefused(puzzle, &result) {
		return result, nil
	}
	if s.networkEngine != "" {
		if err := s.runNetwork(ctx, puzzle, &result); err != nil || s.options.Engine != Hybrid {
			return result, err
		}
	}
	err := s.runExact(ctx, puzzle, &result)
	return result, err
}

// isRefused gives the result its board, and its status too if no engine need run.
func (s *Solver) isRefused(puzzle cover.Puzzle, result *Result) bool {
	board, isBoard := puzzle.(graph.Board)
	switch {
	case isBoard || puzzle == nil:
		if result.Puzzle = board; !board.IsZero() {
			result.Variant = board.Graph().Variant()
		}
		if err := board.Check(); err != nil {
			result.Status, result.Error = Invalid, err.Error()
		} else if g := board.Graph(); s.options.Engine == Stream && !g.HasOnlyUnitsAndCages() {
			result.Status, result.Error = Invalid, fmt.Sprintf("engine stream knows only units and cages, and this puzzle is %s: use search", g.Kind())
		} else if err := g.CheckTotal(); err != nil {
			result.Status, result.Engine, result.Error = Unsolvable, Search, err.Error()
		}
	case s.options.Engine == Stream:
		result.Status, result.Error = Invalid, "engine stream takes only boards: use search"
	case puzzle.Problem().HasEmptyUnit():
		result.Status, result.Engine = Unsolvable, Search
	}
	return result.Status != ""
}

func (s *Solver) runNetwork(ctx context.Context, puzzle cover.Puzzle, result *Result) error {
	if err := s.network.Accepts(puzzle); err != nil {
		result.Status, result.Error = Invalid, err.Error()
		return nil
	}
	var final *state.State
	a := s.newAttempt(ctx, puzzle)
	switch {
	case s.network.predictor != nil:
		final = a.predict()
	case s.options.Engine == Hybrid && s.networkEngine == Branch:
		final, result.Engine = a.takeTurns(a.open(a.PruneBelow, 0))
	default:
		final = a.solve(s.networkEngine, a.open(a.PruneBelow, 0))
	}
	result.Rounds, result.Guesses, result.NetworkGuesses, result.Predicted = a.rounds, a.guesses, a.guesses, final.Prediction(nil)
	result.Prediction, result.Beliefs = shown(final)
	switch {
	case a.err != nil || !puzzle.SolvedBy(result.Predicted):
		result.Status, result.Error = GaveUp, fmt.Sprintf("the network had no solution by round %d", result.Rounds)
	case result.Puzzle.IsZero():
		result.Status, result.Values = Solved, result.Predicted
	default:
		result.Status, result.Solution = Solved, result.Prediction
	}
	return cmp.Or(a.err, ctx.Err())
}
