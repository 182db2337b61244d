package eval

import (
	"context"
	"slices"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/search"
)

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
// Problems have the zero band, and so have large boards without a rating, on which counting would take long.
func rate(ctx context.Context, record dataset.Record) (band, error) {
	if record.Rated {
		return bandOf(RatingFile, record.Rating), nil
	}
	if record.Puzzle.IsZero() || record.Puzzle.Graph().IsLarge() {
		return band{}, nil
	}
	rating, err := search.Rating(ctx, record.Puzzle, int(slices.Max(bandStarts)))
	return bandOf(RatingComputed, float64(rating)), err
}
