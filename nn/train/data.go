package train

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// Source is a stream of puzzles to train on.
type Source struct {
	// Name names the source in errors and checkpoints.
	Name    string
	Records iter.Seq2[dataset.Record, error]
	// Weight is how often this source is drawn from, relative to the others,
	// whatever their lengths. The default is 1.
	Weight float64
}

// puzzles is a training set, held in memory at one byte a cell, with a part held
// out for validation.
type puzzles struct {
	sources     []checkpoints.Source
	stores      []*store // by source
	validation  []dataset.Record
	fingerprint string
}

// One puzzle in validationStride is held out, up to maxValidation in all, where a
// large board counts as several. That is few, because a run validates ten times.
const (
	validationStride = 10
	maxValidation    = 200
)

// load reads the sources, and stops at their first error. Where a record has no
// solution, exact search supplies one, on so many threads (0 for all cores).
func load(ctx context.Context, model nn.Model, threads int, sources []Source) (*puzzles, error) {
	d := new(puzzles)
	digest := sha256.New()
	for _, source := range sources {
		weight := cmp.Or(source.Weight, 1)
		if !(weight > 0) || math.IsInf(weight, 0) {
			return nil, fmt.Errorf("%s: a weight must be a positive number, not %v", source.Name, weight)
		}
		_, _ = digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(weight)))
		kept, read, held := new(store), 0, 0
		for record, err := range withSolutions(ctx, threads, source) {
			if err != nil {
				return nil, err
			}
			g := record.Puzzle.Graph()
			if err := model.Accepts(g); err != nil {
				return nil, &dataset.RecordError{Name: source.Name, Line: record.Line, Text: record.Puzzle.String(), Err: err}
			}
			packed := pack(record.Puzzle, record.Solution)
			_, _ = digest.Write(packed)
			// The second is held out, so that even two puzzles give both parts.
			if read%validationStride == 1 && held*len(sources) < maxValidation {
				d.validation = append(d.validation, record)
				held += max(1, g.Cells()*g.Size()/(81*9))
			} else {
				kept.add(packed)
			}
			read++
		}
		if read == 0 {
			return nil, fmt.Errorf("%s: %w", source.Name, dataset.ErrNoPuzzles)
		}
		d.sources = append(d.sources, checkpoints.Source{Name: source.Name, Puzzles: read, Weight: weight})
		d.stores = append(d.stores, kept)
	}
	d.fingerprint = fmt.Sprintf("%x", digest.Sum(nil)[:16])
	return d, nil
}

// draw picks a training puzzle at random.
func (d *puzzles) draw(rng *rand.Rand) nn.Lesson {
	var total float64
	for _, source := range d.sources {
		total += source.Weight
	}
	i, left := 0, total*rng.Float64()
	for ; i < len(d.sources)-1 && left >= d.sources[i].Weight; i++ {
		left -= d.sources[i].Weight
	}
	return d.stores[i].at(rng.IntN(len(d.stores[i].starts)))
}
