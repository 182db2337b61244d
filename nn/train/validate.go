package train

import (
	"context"
	"math"
	"runtime"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Validation is how the saved weights do on the puzzles for validation.
type Validation struct {
	Engine  infer.Engine `json:"engine"`
	Rounds  int          `json:"rounds"`
	Puzzles int          `json:"puzzles"`
	// CellAccuracy counts blank cells only.
	CellAccuracy   float64 `json:"cell_accuracy"`
	PuzzleAccuracy float64 `json:"puzzle_accuracy"`
}

// validate scores the average weights, each rank on its share of the puzzles.
// It returns nil if there are none.
func (t *trainer) validate(patience *patience, puzzles *store) (*Validation, error) {
	count := puzzles.len()
	if count == 0 {
		return nil, nil
	}
	if t.pool != nil && t.options.Validation == nil {
		// A short run validates on fewer of its held-out puzzles, or it would do little else.
		count = min(count, max(10, t.options.Steps/20, int(2*t.options.Time.Seconds())))
	}
	cluster := t.options.Cluster
	rank, ranks := cluster.Rank(), cluster.Ranks()
	share := func(yield func(dataset.Record, error) bool) {
		for i := rank; i < count; i += ranks {
			// Marked as rated, a puzzle is spared a rating that nothing here would read.
			if one := puzzles.at(i); !yield(dataset.Record{Puzzle: one.Puzzle, Solution: one.Solution, Rated: true}, nil) {
				return
			}
		}
	}
	report, err := waitFor(patience, func(ctx context.Context) (eval.Report, error) {
		if rank >= count {
			return eval.Report{}, nil
		}
		threads := min(t.options.Threads, runtime.GOMAXPROCS(0))
		return eval.Run(ctx, t.average, share, eval.Options{Engine: infer.Rollout, Rounds: t.recipe.ValidationRounds, Threads: threads})
	})
	if err != nil {
		return nil, err
	}
	counts := []float32{float32(report.Solved), float32(report.BlankCellsCorrect), float32(report.BlankCells)}
	if err := cluster.Sum(counts); err != nil {
		return nil, err
	}
	return &Validation{
		Engine: infer.Rollout, Rounds: t.recipe.ValidationRounds, Puzzles: count,
		PuzzleAccuracy: float64(counts[0]) / float64(count), CellAccuracy: float64(counts[1]) / float64(max(1, counts[2])),
	}, nil
}

// clearlyBelow reports whether v is two standard errors or more under a cell
// accuracy. On so few puzzles a smaller gap is noise, and later weights are the better bet.
func (v *Validation) clearlyBelow(best float64) bool {
	accuracy := v.CellAccuracy
	return best-accuracy > 2*math.Sqrt(accuracy*(1-accuracy)/float64(v.Puzzles))
}
