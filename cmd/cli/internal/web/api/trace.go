package api

import (
	"context"
	"math"
	"time"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// eventEnd is the frame that closes every trace. It shows the answer.
const eventEnd infer.Event = "end"

// proofTime limits the search that the marks of a trace rest on.
const proofTime = time.Second

// Trace is an answer with the work that led to it.
type Trace struct {
	Answer answer.Object `json:"answer"`
	// OnlySolution is set if exact search proves that there is no other. Only then
	// is a digit that differs from it a mistake.
	OnlySolution graph.Board `json:"only_solution"`
	// Exact is the status that exact search gives the puzzle, whatever the engine.
	Exact  infer.Status `json:"exact"`
	Frames []frame      `json:"frames"`
	// Dropped is how many frames thinning left out.
	Dropped int `json:"dropped"`
}

// frame is an [infer.Frame] made small enough to send by the hundred.
type frame struct {
	Event      infer.Event `json:"event"`
	Round      int         `json:"round"`
	Prediction graph.Board `json:"prediction"`
	// Beliefs run from 0 to 255.
	Beliefs []byte  `json:"beliefs,omitempty"`
	Dead    float32 `json:"dead"`
	Broken  int     `json:"broken"`
	// A guess is a cell and a digit; or a cage's first cell, 0 and a set of digits,
	// with bit 0 for the digit 1. The last number is negative for "not this". A guess
	// about a line or a sum is only its first cell and 0.
	Guesses [][]int32 `json:"guesses,omitempty"`
	// Guessed and DeadEnds count from the start, dropped frames included.
	Guessed  int `json:"guessed"`
	DeadEnds int `json:"dead_ends"`

	// step is the frame's place in the whole run.
	step int
}

func (s *Service) trace(ctx context.Context, request solveRequest) (Trace, error) {
	var r recorder
	a, err := s.answer(ctx, request, &r)
	if err != nil {
		return Trace{}, err
	}
	r.record(endOf(a.Result))
	t := Trace{Answer: a.Object(), Frames: r.frames()}
	t.Dropped = r.steps - len(t.Frames)

	exact := a.Result
	if (request.Engine == infer.Rollout || request.Engine == infer.Branch) && a.Status != infer.Invalid {
		exact = s.search(ctx, a.Puzzle)
	}
	t.Exact = exact.Status
	if exact.Unique {
		t.OnlySolution = exact.Solution
	}
	return t, nil
}

// search drops its errors: a trace without marks is better than a busy server's refusal.
func (s *Service) search(ctx context.Context, puzzle graph.Board) (result infer.Result) {
	_ = s.Compute(ctx, func(ctx context.Context) error {
		solver, err := s.NewSolver(infer.Options{Engine: infer.Search, Timeout: proofTime})
		if err == nil {
			result, err = solver.Solve(ctx, puzzle)
		}
		return err
	})
	return result
}

func endOf(result infer.Result) infer.Frame {
	end := infer.Frame{Event: eventEnd, Round: result.Rounds, Prediction: result.Solution}
	if result.Engine == infer.Rollout || result.Engine == infer.Branch {
		end.Prediction, end.Beliefs, end.Broken = result.Prediction, result.Beliefs, result.Broken
	}
	return end
}

func compact(full infer.Frame) frame {
	f := frame{
		Event: full.Event, Round: full.Round, Prediction: full.Prediction, Broken: full.Broken,
		Beliefs: make([]byte, len(full.Beliefs)), Guesses: make([][]int32, len(full.Guesses)),
	}
	if len(full.Guesses) > 0 { // without a guess, none can be wrong
		f.Dead = share(float32(full.Dead))
	}
	for i, belief := range full.Beliefs {
		f.Beliefs[i] = byte(share(belief)*math.MaxUint8 + 0.5)
	}
	for i, made := range full.Guesses {
		guess := full.Prediction.Graph().CandidateOf(made.Candidate)
		numbers := []int32{int32(guess.Cell), int32(guess.Digit)}
		if guess.Digits != 0 {
			numbers = append(numbers, int32(guess.Digits))
		}
		if made.Not {
			numbers[len(numbers)-1] *= -1
		}
		f.Guesses[i] = numbers
	}
	return f
}

// share turns the NaN of a model that has overflowed into 0, which JSON can hold.
func share(p float32) float32 {
	if math.IsNaN(float64(p)) {
		return 0
	}
	return p
}
