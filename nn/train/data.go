package train

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// puzzles is what a run trains and validates on, held in memory at one byte a cell.
type puzzles struct {
	sets        []*set // by source
	validation  store
	fingerprint string
}

// set is the puzzles of one source that are trained on.
type set struct {
	store
	weight float64
	// read counts the held-out puzzles too.
	read int
}

// fingerprint identifies a run's data: each source's weight and packed puzzles,
// and then those of the validation file. Stored runs depend on these bytes.
type fingerprint struct{ hash.Hash }

func newFingerprint() fingerprint { return fingerprint{sha256.New()} }

func (f fingerprint) startSource(weight float64) {
	f.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(weight)))
}

func (f fingerprint) startValidation() { f.Write([]byte("validation")) }

func (f fingerprint) String() string { return fmt.Sprintf("%x", f.Sum(nil)[:16]) }

// loader reads the sources of a run.
type loader struct {
	model   nn.Model
	options Options
	recipe  Recipe
	// resumed is set if the puzzles have been trained on before, and so cannot be refused now.
	resumed bool
	digest  fingerprint
}

// load reads the sources, and stops at their first error.
func (l loader) load(ctx context.Context) (*puzzles, error) {
	d, o := new(puzzles), l.options
	l.digest = newFingerprint()
	holdOut := o.Validation == nil && !o.NoValidation
	for _, source := range o.Sources {
		s, held := &set{weight: source.weight()}, 0
		if !(s.weight > 0) || math.IsInf(s.weight, 0) {
			return nil, fmt.Errorf("%s: a weight must be a positive number, not %v", source.Name, s.weight)
		}
		l.digest.startSource(s.weight)
		err := l.read(ctx, source, func(g *graph.Graph, packed []byte) {
			// The second is held out, so that even two puzzles give both parts.
			if holdOut && s.read%l.recipe.HeldOutEvery == 1 && held*len(o.Sources) < l.recipe.MaxHeldOut {
				d.validation.add(packed)
				held += max(1, g.Cells()*g.Size()/(81*9))
			} else {
				s.add(packed)
			}
			s.read++
		})
		if err != nil {
			return nil, err
		}
		d.sets = append(d.sets, s)
	}
	if o.Validation != nil {
		l.digest.startValidation()
		if err := l.read(ctx, *o.Validation, func(_ *graph.Graph, packed []byte) { d.validation.add(packed) }); err != nil {
			return nil, err
		}
	}
	d.fingerprint = l.digest.String()
	return d, nil
}

// read hands each puzzle of a source to keep, packed.
func (l loader) read(ctx context.Context, source Source, keep func(*graph.Graph, []byte)) error {
	read, full := 0, 0
	for record, err := range source.solved(ctx, l.options.Threads) {
		if err != nil {
			return err
		}
		g := record.Puzzle.Graph()
		if err := l.model.Accepts(g); err != nil {
			return source.blame(record, err)
		}
		packed := pack(record.Puzzle, record.Solution)
		l.digest.Write(packed)
		keep(g, packed)
		if read++; !slices.Contains(record.Puzzle.Digits(), 0) {
			full++
		}
	}
	switch {
	case read == 0:
		return fmt.Errorf("%s: %w", source.Name, dataset.ErrNoPuzzles)
	case full == read && !l.resumed:
		return fmt.Errorf("%s: no board has a blank, so there is nothing to learn or to score: are these the solutions, and not the puzzles?", source.Name)
	case full > 0:
		l.options.warnf("%s: %d of %d boards have no blank, so they teach nothing and count as solved", source.Name, full, read)
	}
	return nil
}

// draw picks a training puzzle at random.
func (d *puzzles) draw(rng *rand.Rand, augment bool) nn.Lesson {
	i, left := 0, d.totalWeight()*rng.Float64()
	for ; i < len(d.sets)-1 && left >= d.sets[i].weight; i++ {
		left -= d.sets[i].weight
	}
	lesson := d.sets[i].at(rng.IntN(d.sets[i].len()))
	if augment {
		s := drawSymmetry(lesson.Puzzle.Graph(), rng)
		lesson.Puzzle, lesson.Solution = s.apply(lesson.Puzzle), s.apply(lesson.Solution)
	}
	return lesson
}

func (d *puzzles) totalWeight() (total float64) {
	for _, s := range d.sets {
		total += s.weight
	}
	return total
}

// measure estimates the mean and the greatest size of a drawn puzzle, from a few of each set.
func (d *puzzles) measure(size func(puzzle graph.Board) int) (mean, most float64) {
	const sample = 31 // a prime, so that it seldom keeps in step with a pattern in a file
	for _, s := range d.sets {
		n, sum := min(sample, s.len()), 0
		for i := range n {
			one := size(s.at(i * s.len() / n).Puzzle)
			sum, most = sum+one, max(most, float64(one))
		}
		mean += s.weight * float64(sum) / float64(n)
	}
	return mean / d.totalWeight(), most
}
