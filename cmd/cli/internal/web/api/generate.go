package api

import (
	"context"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

type generateRequest struct {
	Size       int                `json:"size"`
	Difficulty dataset.Difficulty `json:"difficulty"`
	Variant    string             `json:"variant"`
	// Seed is drawn at random if it is left out.
	Seed *uint64 `json:"seed"`
}

// Generated is a new puzzle.
type Generated struct {
	Puzzle   graph.Board `json:"puzzle"`
	Variant  string      `json:"variant,omitempty"`
	Solution graph.Board `json:"solution"`
	Clues    int         `json:"clues"`
	Rating   float64     `json:"rating"`
	// AtLeast is set if the count of the rating stopped at its cap.
	AtLeast bool `json:"at_least,omitempty"`
}

func (s *Service) generate(ctx context.Context, request generateRequest) (made Generated, err error) {
	options := dataset.GenerateOptions{
		Count: 1, Size: request.Size, Variant: request.Variant, Difficulty: request.Difficulty, Seed: rand.Uint64(), Threads: 1,
	}
	if request.Seed != nil {
		options.Seed = *request.Seed
	}
	if request.Size > graph.MaxSize {
		return made, badRequestf("%v", tooLarge(request.Size))
	}
	if err := options.Check(); err != nil {
		return made, badRequestf("%v", err)
	}
	err = s.Compute(ctx, func(ctx context.Context) error {
		for record, err := range dataset.Generate(ctx, options) {
			if err != nil {
				return err
			}
			g := record.Puzzle.Graph()
			made = Generated{record.Puzzle, g.Variant(), record.Solution, record.Puzzle.Clues(), record.Rating, int(record.Rating) >= dataset.MaxRating(g)}
		}
		return nil
	})
	return made, err
}
