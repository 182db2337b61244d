package web

import (
	"context"
	"math/rand/v2"
	"net/http"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

type generateRequest struct {
	Size       int                `json:"size"`
	Difficulty dataset.Difficulty `json:"difficulty"`
	// Seed is drawn at random if it is left out.
	Seed *uint64 `json:"seed"`
}

type generated struct {
	Puzzle   graph.Board `json:"puzzle"`
	Solution graph.Board `json:"solution"`
	Clues    int         `json:"clues"`
	Rating   float64     `json:"rating"`
}

func (s *server) generate(ctx context.Context, request generateRequest) (made generated, err error) {
	options := dataset.GenerateOptions{Count: 1, Size: request.Size, Difficulty: request.Difficulty, Seed: rand.Uint64(), Threads: 1}
	if request.Seed != nil {
		options.Seed = *request.Seed
	}
	if err := options.Check(); err != nil {
		return made, refusef(http.StatusBadRequest, "%v", err)
	}
	err = s.gate.compute(ctx, func(ctx context.Context) error {
		for record, err := range dataset.Generate(ctx, options) {
			if err != nil {
				return err
			}
			made = generated{record.Puzzle, record.Solution, record.Puzzle.Clues(), record.Rating}
		}
		return nil
	})
	return made, err
}
