package eval

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// verdict is an engine's result for one puzzle, with what is needed to score it.
type verdict struct {
	infer.Result
	record  dataset.Record
	seconds float64
	// reference is what a wrong prediction is compared with, or nil.
	reference  cover.Solution
	unsolvable bool
	band       band
}

func (v verdict) solvedByNetwork() bool {
	return v.HasSolution() && (v.Engine == infer.Rollout || v.Engine == infer.Branch)
}

// judge runs the engine on a record's puzzle, and only then looks at its solution.
func judge(ctx context.Context, solver *infer.Solver, record dataset.Record, options Options) (verdict, error) {
	began := time.Now()
	result, err := solver.Solve(ctx, record.Task())
	if err != nil {
		return verdict{}, err
	}
	if result.Status == infer.Invalid {
		return verdict{}, options.faultIn(record, errors.New(result.Error))
	}
	result.Beliefs = nil // scoring needs none, and many verdicts may be queued
	v := verdict{Result: result, record: record, seconds: time.Since(began).Seconds(), unsolvable: result.Status == infer.Unsolvable}
	if record.Problem != nil {
		// Most problems have many solutions, so one from search would be no measure of a prediction.
		if v.reference = record.Problem.Solution; v.reference == nil {
			v.reference = result.Values
		}
		return v, nil
	}

	reference := cmp.Or(record.Solution, result.Solution)
	if searched := result.Engine == infer.Search || result.Engine == infer.Stream; reference.IsZero() && !searched {
		if reference, v.unsolvable, err = findReference(ctx, record.Puzzle, options.Timeout); err != nil {
			return verdict{}, err
		}
	}
	v.reference = cellsOf(reference)
	v.band, err = rate(ctx, record)
	return v, err
}

// cellsOf returns the values of a full board's cells, or nil for the zero Board.
func cellsOf(b graph.Board) (values cover.Solution) {
	digits := b.Digits()
	for _, digit := range digits {
		values = append(slices.Grow(values, len(digits)-len(values)), int(digit)-1)
	}
	return values
}

// blanks yields the variables that are scored: those that are neither given nor auxiliary.
func (v verdict) blanks(yield func(int) bool) {
	if v.record.Problem == nil {
		for cell := range v.Puzzle.Graph().Cells() {
			if v.Puzzle.At(cell) == 0 && !yield(cell) {
				return
			}
		}
		return
	}
	p := v.record.Problem.Cover
	for variable := range cover.Variable(p.Variables()) {
		if _, given := p.Given(variable); !given && p.Anchor(variable) == variable && !yield(int(variable)) {
			return
		}
	}
}

func (o Options) faultIn(record dataset.Record, err error) error {
	fault := record.Fault(err)
	fault.Name = cmp.Or(fault.Name, o.Name)
	return fault
}

// findReference returns the zero Board if there is no solution, or if search
// is not quick on the board and has none within the time limit.
func findReference(ctx context.Context, puzzle graph.Board, timeout time.Duration) (reference graph.Board, unsolvable bool, err error) {
	limited := ctx
	if !search.IsQuick(puzzle.Graph()) {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	reference, err = search.Solve(limited, puzzle)
	unsolvable = errors.Is(err, search.ErrUnsolvable)
	if unsolvable || errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return reference, unsolvable, err
}

// RatingSource says where ratings come from.
type RatingSource string

// The sources of ratings.
const (
	// RatingFile is the records' own rating, on whatever scale it has.
	RatingFile RatingSource = "file"
	// RatingComputed is [search.Rating], for records that have none.
	RatingComputed RatingSource = "computed"
	// RatingMixed marks a report with both. No band mixes them.
	RatingMixed RatingSource = "mixed"
)

// bandStarts are fixed, so that bands add up over shards and compare between
// sets. They are fine up to 12 for scales such as Sudoku Explainer's.
var bandStarts = []float64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 20, 50, 100, 200, 500, 1000}

// band is the ratings of one source from bandStarts[index] to the next start.
type band struct {
	source RatingSource
	index  int
}

func bandOf(source RatingSource, rating float64) band {
	index, isStart := slices.BinarySearch(bandStarts, rating)
	if !isStart {
		index = max(index-1, 0)
	}
	return band{source, index}
}

// rate returns the band of a record. It counts no further than the highest band needs.
func rate(ctx context.Context, record dataset.Record) (band, error) {
	if record.Rated {
		return bandOf(RatingFile, record.Rating), nil
	}
	rating, err := search.Rating(ctx, record.Puzzle, int(slices.Max(bandStarts)))
	return bandOf(RatingComputed, float64(rating)), err
}
