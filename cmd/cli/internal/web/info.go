package web

import (
	"net/http"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// info is what the page must know of the server.
type info struct {
	Model     string         `json:"model"`
	Engines   []infer.Engine `json:"engines"`
	MaxRounds int            `json:"max_rounds"`
	Shapes    []shape        `json:"shapes"`
}

// shape is one size of board.
type shape struct {
	Size    int `json:"size"`
	BoxRows int `json:"box_rows"`
	BoxCols int `json:"box_cols"`
	// Rounds is the budget of a request that names none.
	Rounds int `json:"rounds"`
}

func (s *server) info(w http.ResponseWriter, _ *http.Request) {
	about := info{Model: s.model.Architecture().Name, MaxRounds: s.maxRounds}
	for _, engine := range []infer.Engine{infer.Hybrid, infer.Branch, infer.Rollout, infer.Search, infer.Stream} {
		if engine != infer.Branch || infer.NetworkEngine(s.model) == infer.Branch {
			about.Engines = append(about.Engines, engine)
		}
	}
	for size := range graph.MaxSize + 1 {
		if g, err := graph.OfSize(size); err == nil {
			rows, cols := g.Box()
			about.Shapes = append(about.Shapes, shape{size, rows, cols, s.defaultRounds(g)})
		}
	}
	reply(w, http.StatusOK, about)
}
