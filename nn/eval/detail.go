package eval

import (
	"cmp"

	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Detail is how an engine did on one puzzle.
type Detail struct {
	// Puzzle is the cells on one line.
	Puzzle string `json:"puzzle"`
	// Variant is its terms, which a classic puzzle lacks.
	Variant string `json:"variant,omitempty"`
	Solved  bool   `json:"solved"`
	// Fallback is set where Hybrid handed the puzzle to exact search.
	Fallback bool `json:"fallback,omitempty"`
	Rounds   int  `json:"rounds"`
	// Prediction is the board that was scored, or empty if an exact engine found none.
	Prediction        string `json:"prediction"`
	BlankCells        int    `json:"blank_cells"`
	BlankCellsCorrect int    `json:"blank_cells_correct"`
	// Rating is the record's own, if it has one.
	Rating *float64 `json:"rating,omitempty"`
}

func (v verdict) detail(engine infer.Engine, score Score) Detail {
	return Detail{
		Puzzle: v.Puzzle.String(), Variant: v.Variant,
		Solved: v.solved(), Fallback: engine == infer.Hybrid && !v.solvedByNetwork(),
		Rounds: v.Rounds, Prediction: cmp.Or(v.Solution, v.Prediction).String(),
		BlankCells: score.BlankCells, BlankCellsCorrect: score.BlankCellsCorrect, Rating: v.rating,
	}
}
