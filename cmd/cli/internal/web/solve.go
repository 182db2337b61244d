package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

type solveRequest struct {
	Puzzle *string      `json:"puzzle"`
	Engine infer.Engine `json:"engine"`
	Rounds int          `json:"rounds"`
	Seed   uint64       `json:"seed"`
}

// answer is the object of "solve --format json".
type answer struct {
	// Puzzle is the text as it was written, where that is no board.
	Puzzle string `json:"puzzle"`
	infer.Result
}

func (s *server) solve(ctx context.Context, request solveRequest) (answer, error) {
	return s.answer(ctx, request, nil)
}

// answer solves the puzzle of a request. It shows the work to watch, unless that is nil.
func (s *server) answer(ctx context.Context, request solveRequest, watch func(infer.Frame)) (answer, error) {
	if request.Puzzle == nil {
		return answer{}, refusef(http.StatusBadRequest, `the request has no "puzzle"`)
	}
	if request.Rounds < 0 || request.Rounds > s.maxRounds {
		return answer{}, refusef(http.StatusBadRequest, "%d rounds: this server allows from 1 to %d", request.Rounds, s.maxRounds)
	}
	text := readText(ctx, *request.Puzzle)
	rounds := cmp.Or(request.Rounds, s.defaultRounds(cmp.Or(text.Puzzle.Graph(), graph.Classic())))
	solver, err := infer.NewSolver(s.model, infer.Options{Engine: request.Engine, Rounds: rounds, Seed: request.Seed, Watch: watch})
	if err != nil {
		return answer{}, refusef(http.StatusBadRequest, "%v", err)
	}
	if text.More {
		return answer{}, refusef(http.StatusBadRequest, `"puzzle" holds several puzzles: send one in each request`)
	}
	if text.Error != "" {
		result, err := solver.Solve(ctx, text.Puzzle) // invalid at once, and names the engine
		result.Error = text.Error
		return answer{text.written, result}, cmp.Or(err, ctx.Err())
	}

	var result infer.Result
	err = s.gate.compute(ctx, func(ctx context.Context) (err error) {
		result, err = solver.Solve(ctx, text.Puzzle)
		return err
	})
	return answer{text.Puzzle.String(), result}, err
}

func (s *server) defaultRounds(g *graph.Graph) int { return min(infer.DefaultRounds(g), s.maxRounds) }
