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

// rate returns the band of a record. A tree that is too large to walk, as on a
// nearly empty board, is far into the highest band.
func rate(ctx context.Context, record dataset.Record) (band, error) {
	if record.Rated {
		return bandOf(RatingFile, record.Rating), nil
	}
	limited, cancel := context.WithCancel(context.Background())
	defer cancel()
	rating, err := search.Rating(&pollLimit{limited, cancel, ratingPolls}, record.Puzzle)
	if limited.Err() != nil {
		return band{RatingComputed, len(bandStarts) - 1}, ctx.Err()
	}
	return bandOf(RatingComputed, float64(rating)), err
}

// ratingPolls lets search pass the start of the highest band: it looks at its
// context only once in 64 branch points or more.
const ratingPolls = 32

// pollLimit is a context that ends when it has been asked often enough. Unlike
// a deadline, it ends at the same point of a search on a busy machine.
type pollLimit struct {
	context.Context
	cancel context.CancelFunc
	left   int
}

func (p *pollLimit) Err() error {
	if p.left--; p.left < 0 {
		p.cancel()
	}
	return p.Context.Err()
}
