package api

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Info is what the page must know before it starts.
type Info struct {
	// Models are the networks that a request may name.
	Models    []string       `json:"models"`
	Engines   []infer.Engine `json:"engines"`
	MaxRounds int            `json:"max_rounds"`
	// Shapes are the sizes that have boxes, and Boxless the prime ones.
	Shapes  []shape `json:"shapes"`
	Boxless []shape `json:"boxless"`
}

// shape is one size of board.
type shape struct {
	Size    int `json:"size"`
	BoxRows int `json:"box_rows"`
	BoxCols int `json:"box_cols"`
}

func (s *Service) info() Info {
	about := Info{Models: []string{}, Engines: []infer.Engine{infer.Hybrid, infer.Rollout, infer.Search, infer.Stream}, MaxRounds: s.MaxRounds}
	for _, model := range []string{"recurrent", "nbp"} {
		if _, err := s.NewSolver(infer.Options{Model: model}); err == nil {
			about.Models = append(about.Models, model)
		}
	}
	if _, err := s.NewSolver(infer.Options{Engine: infer.Branch}); err == nil {
		about.Engines = slices.Insert(about.Engines, 1, infer.Branch)
	}
	for size := graph.MinSize; size <= graph.MaxSize; size++ {
		if g, err := graph.OfSize(size); err == nil {
			rows, cols := g.Box()
			about.Shapes = append(about.Shapes, shape{size, rows, cols})
		} else {
			about.Boxless = append(about.Boxless, shape{Size: size})
		}
	}
	return about
}
