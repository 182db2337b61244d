package api

import (
	"context"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// solveRequest has the flags of the command solve.
type solveRequest struct {
	Puzzle  *string      `json:"puzzle"`
	Variant string       `json:"variant"`
	Colours int          `json:"colours"`
	Engine  infer.Engine `json:"engine"`
	Model   string       `json:"model"`
	Rounds  int          `json:"rounds"`
	Seed    uint64       `json:"seed"`
}

func (s *Service) solve(ctx context.Context, request solveRequest) (any, error) {
	a, err := s.answer(ctx, request, nil)
	if a.Problem != nil {
		return a.ProblemObject(), err
	}
	return a.Object(), err
}

// answer solves the puzzle of a request. With a recorder, it records the work, and takes only what the page can draw.
func (s *Service) answer(ctx context.Context, request solveRequest, r *recorder) (a answer.Answer, err error) {
	if request.Puzzle == nil {
		return a, badRequestf(`the request has no "puzzle"`)
	}
	if request.Rounds < 0 || request.Rounds > s.MaxRounds {
		return a, badRequestf("%d rounds: this server allows from 1 to %d", request.Rounds, s.MaxRounds)
	}
	options := infer.Options{Engine: request.Engine, Model: request.Model, Rounds: request.Rounds, MaxRounds: s.MaxRounds, Seed: request.Seed}
	if r != nil {
		options.Watch, options.Skip = r.record, r.skip
	}
	solver, err := s.NewSolver(options)
	if err != nil {
		return a, badRequestf("%v", err)
	}
	// Reading is work too: a few lines can state a problem with a million candidates.
	err = s.Compute(ctx, func(ctx context.Context) (err error) {
		first := firstOf(ctx, *request.Puzzle, dataset.Reader{Variant: request.Variant, Colours: request.Colours})
		if first.more {
			return badRequestf(`"puzzle" holds several puzzles: send one in each request`)
		}
		if err := first.checkFitsPage(); err != nil && r != nil {
			return badRequestf("%v", err)
		}
		a, err = answer.To(ctx, solver, first.Record, first.err)
		return err
	})
	return a, err
}
