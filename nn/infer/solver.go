package infer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/settings"
)

// Solver solves puzzles one at a time. Give each goroutine its own; they may share a model.
type Solver struct {
	options Options
	// classic is the network for classic boards up to 9x9, and other that for the rest.
	// They differ only where Hybrid has a [Choice], and are nil under an exact engine.
	classic, other *network
}

// NewSolver returns a solver. The model may be nil for Search and Stream.
func NewSolver(model Model, options Options) (*Solver, error) {
	options.Engine = cmp.Or(options.Engine, Hybrid)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if err := options.check(); err != nil {
		return nil, err
	}
	s := &Solver{options: options}
	if options.Engine == Search || options.Engine == Stream {
		return s, nil
	}
	classic, other, err := options.choose(model)
	if err != nil {
		return nil, err
	}
	if s.classic, err = newNetwork(classic, options); err != nil {
		return nil, err
	}
	s.other = s.classic
	if other != nil {
		s.other, err = newNetwork(other, options)
	}
	return s, err
}

func (o Options) check() error {
	switch engine := o.Engine; {
	case o.Checkpoint != "" || o.CheckpointData != nil:
		return errors.New("only lite.New loads a checkpoint: give NewSolver the model from checkpoints.Load")
	case o.Rounds < 0 || o.MaxRounds < 0 || o.Timeout < 0:
		return errors.New("a round budget or a time limit cannot be negative")
	case o.Blind && engine != Rollout:
		return fmt.Errorf("only rollout can run blind: engine %s checks answers as it goes", engine)
	case engine != Rollout && engine != Branch && engine != Hybrid && engine != Search && engine != Stream:
		return fmt.Errorf("no engine is named %q: there are rollout, branch, hybrid, search and stream", engine)
	case o.Settings != nil:
		return settings.Check(*o.Settings)
	}
	return nil
}

// Solve answers a board, a [*cover.Problem] or any other puzzle. What is wrong with a
// puzzle is told by the result's Status; an error means that ctx ended or the model failed.
func (s *Solver) Solve(ctx context.Context, puzzle cover.Puzzle) (_ Result, err error) {
	engine := s.options.Engine
	if s.classic != nil {
		engine = s.classic.engine
	}
	t, result := admit(puzzle, engine)
	if result.Status == "" {
		result, err = s.solve(ctx, t)
	}
	t.addBoards(&result)
	// A board is checked as it is, which spares making it a second time.
	if result.HasSolution() && !result.Solution.Solves(result.Puzzle) && !puzzle.SolvedBy(result.Values) {
		return Result{}, wrongAnswer(result.Engine)
	}
	return result, err
}

func wrongAnswer(engine Engine) error {
	return fmt.Errorf("%s gave an answer that does not solve the puzzle", engine)
}

func (s *Solver) solve(ctx context.Context, t task) (result Result, err error) {
	network := s.other
	if t.smallClassic {
		network = s.classic
	}
	if s.options.Engine == Rollout || s.options.Engine == Branch {
		return network.solve(ctx, t, nil)
	}
	search := beginExact(ctx, t, &s.options)
	defer func() { search.Close() }() // it may have turned to another searcher by then
	if network != nil {
		if result, err = network.solve(ctx, t, turnsFor(search)); err != nil {
			return result, err
		}
	}
	err = search.finish(&result)
	return result, err
}
