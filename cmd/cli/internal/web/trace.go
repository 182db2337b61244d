package web

import (
	"context"
	"math"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// eventEnd is the frame that closes every trace. It shows the answer.
const eventEnd infer.Event = "end"

// trace is an answer with the work that led to it.
type trace struct {
	Answer answer.Object `json:"answer"`
	Frames []frame       `json:"frames"`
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
	// Guesses are pairs of cell and digit. A negative digit stands for "not this digit".
	Guesses [][2]int16 `json:"guesses,omitempty"`
	// Guessed and DeadEnds count from the start, dropped frames included.
	Guessed  int `json:"guessed"`
	DeadEnds int `json:"dead_ends"`

	// step is the frame's place in the whole run.
	step int
}

func (s *server) trace(ctx context.Context, request solveRequest) (trace, error) {
	var r recorder
	object, err := s.answer(ctx, request, r.record)
	if err != nil {
		return trace{}, err
	}
	r.record(endOf(object.Result))
	frames := r.frames()
	return trace{object, frames, r.steps - len(frames)}, nil
}

func endOf(result infer.Result) infer.Frame {
	end := infer.Frame{Event: eventEnd, Round: result.Rounds, Prediction: result.Solution}
	if result.Engine == infer.Rollout || result.Engine == infer.Branch {
		end.Prediction, end.Beliefs = result.Prediction, result.Beliefs
	}
	return end
}

func compact(full infer.Frame) frame {
	f := frame{
		Event: full.Event, Round: full.Round, Prediction: full.Prediction,
		Dead: share(float32(full.Dead)), Beliefs: make([]byte, len(full.Beliefs)), Guesses: make([][2]int16, len(full.Guesses)),
	}
	for i, belief := range full.Beliefs {
		f.Beliefs[i] = byte(share(belief)*math.MaxUint8 + 0.5)
	}
	for i, guess := range full.Guesses {
		f.Guesses[i] = [2]int16{guess.Cell, int16(guess.Digit)}
		if guess.Not {
			f.Guesses[i][1] *= -1
		}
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
