package train

import (
	"context"
	"math"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

const validationRounds = 64

// Validation is how the saved weights do on the held-out puzzles.
type Validation struct {
	Engine  infer.Engine `json:"engine"`
	Rounds  int          `json:"rounds"`
	Puzzles int          `json:"puzzles"`
	// CellAccuracy counts blank cells only.
	CellAccuracy   float64 `json:"cell_accuracy"`
	PuzzleAccuracy float64 `json:"puzzle_accuracy"`
}

// validate scores the average weights, each rank on its share of the puzzles.
// It returns nil if none are held out.
func (t *trainer) validate(ctx context.Context, held []dataset.Record) (*Validation, error) {
	if len(held) == 0 {
		return nil, nil
	}
	if _, slow := t.model.(*nn.Recurrent); slow {
		// A short run validates on fewer puzzles, or it would do little else.
		held = held[:min(len(held), max(10, t.options.Steps/20, int(2*t.options.Time.Seconds())))]
	}
	cluster := t.options.Cluster
	share := func(yield func(dataset.Record, error) bool) {
		for i := cluster.Rank(); i < len(held); i += cluster.Ranks() {
			// Marked as rated, a puzzle is spared a rating that nothing here would read.
			if !yield(dataset.Record{Puzzle: held[i].Puzzle, Solution: held[i].Solution, Rated: true}, nil) {
				return
			}
		}
	}
	var report eval.Report
	if cluster.Rank() < len(held) {
		var err error
		report, err = eval.Run(ctx, t.average, share, eval.Options{Engine: infer.Rollout, Rounds: validationRounds, Threads: t.options.Threads})
		if err != nil {
			return nil, err
		}
	}
	counts := []float32{float32(report.Solved), float32(report.BlankCellsCorrect), float32(report.BlankCells)}
	if err := cluster.Sum(counts); err != nil {
		return nil, err
	}
	return &Validation{
		Engine: infer.Rollout, Rounds: validationRounds, Puzzles: len(held),
		PuzzleAccuracy: float64(counts[0]) / float64(len(held)), CellAccuracy: float64(counts[1]) / float64(max(1, counts[2])),
	}, nil
}

// clearlyBelow reports whether v is two standard errors or more under a cell
// accuracy. On so few puzzles a smaller gap is noise, and later weights are the better bet.
func (v *Validation) clearlyBelow(best float64) bool {
	accuracy := v.CellAccuracy
	return best-accuracy > 2*math.Sqrt(accuracy*(1-accuracy)/float64(v.Puzzles))
}
