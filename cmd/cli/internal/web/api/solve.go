package api

import (
	"cmp"
	"context"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

type solveRequest struct {
	Puzzle *string `json:"puzzle"`
	// Variant is for a puzzle that has none of its own.
	Variant string       `json:"variant"`
	Engine  infer.Engine `json:"engine"`
	Rounds  int          `json:"rounds"`
	Seed    uint64       `json:"seed"`
}

func (s *Service) solve(ctx context.Context, request solveRequest) (answer.Object, error) {
	return s.answer(ctx, request, nil)
}

// answer solves the puzzle of a request. It shows the work to watch, unless that is nil.
func (s *Service) answer(ctx context.Context, request solveRequest, watch func(infer.Frame)) (answer.Object, error) {
	if request.Puzzle == nil {
		return answer.Object{}, badRequestf(`the request has no "puzzle"`)
	}
	if request.Rounds < 0 || request.Rounds > s.MaxRounds {
		return answer.Object{}, badRequestf("%d rounds: this server allows from 1 to %d", request.Rounds, s.MaxRounds)
	}
	first := firstPuzzle(ctx, *request.Puzzle, request.Variant)
	usual := infer.Options{Engine: request.Engine}.Budget(cmp.Or(first.board, graph.Classic().Empty()))
	rounds := cmp.Or(request.Rounds, min(usual, s.MaxRounds))
	solver, err := s.NewSolver(infer.Options{Engine: request.Engine, Rounds: rounds, Seed: request.Seed, Watch: watch})
	if err != nil {
		return answer.Object{}, badRequestf("%v", err)
	}
	if first.more {
		return answer.Object{}, badRequestf(`"puzzle" holds several puzzles: send one in each request`)
	}

	var a answer.Answer
	work := func(ctx context.Context) (err error) {
		a, err = answer.To(ctx, solver, dataset.Record{Puzzle: first.board}, first.err)
		return err
	}
	if first.err != nil {
		err = work(ctx) // invalid at once, so it need not wait for a thread
	} else {
		err = s.Compute(ctx, work)
	}
	return a.Object(), err
}
