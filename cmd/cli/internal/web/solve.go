package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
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

func (s *server) solve(ctx context.Context, request solveRequest) (answer.Object, error) {
	return s.answer(ctx, request, nil)
}

// answer solves the puzzle of a request. It shows the work to watch, unless that is nil.
func (s *server) answer(ctx context.Context, request solveRequest, watch func(infer.Frame)) (answer.Object, error) {
	if request.Puzzle == nil {
		return answer.Object{}, refusef(http.StatusBadRequest, `the request has no "puzzle"`)
	}
	if request.Rounds < 0 || request.Rounds > s.maxRounds {
		return answer.Object{}, refusef(http.StatusBadRequest, "%d rounds: this server allows from 1 to %d", request.Rounds, s.maxRounds)
	}
	first := firstPuzzle(ctx, *request.Puzzle, request.Variant)
	rounds := cmp.Or(request.Rounds, s.defaultRounds(cmp.Or(first.board.Graph(), graph.Classic())))
	solver, err := infer.NewSolver(s.model, infer.Options{Engine: request.Engine, Rounds: rounds, Seed: request.Seed, Watch: watch})
	if err != nil {
		return answer.Object{}, refusef(http.StatusBadRequest, "%v", err)
	}
	if first.more {
		return answer.Object{}, refusef(http.StatusBadRequest, `"puzzle" holds several puzzles: send one in each request`)
	}

	var a answer.Answer
	work := func(ctx context.Context) (err error) {
		a, err = answer.To(ctx, solver, first.board, first.err)
		return err
	}
	if first.err != nil {
		err = work(ctx) // invalid at once, so it need not wait for a thread
	} else {
		err = s.gate.compute(ctx, work)
	}
	return a.Object(), err
}

func (s *server) defaultRounds(g *graph.Graph) int { return min(infer.DefaultRounds(g), s.maxRounds) }
