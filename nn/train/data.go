package train

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
)

// puzzles is what a run trains and validates on, held in memory. A board takes one byte a cell.
type puzzles struct {
	problems   problemList
	sets       []*set // by source
	validation store
	// leftOut counts the puzzles that were meant for validation, but are also trained on.
	leftOut     int
	fingerprint string
	// digests has the [cover.Problem.Digest] of each puzzle of the sources, held out or not.
	digests []uint64
}

// set is the puzzles of one source that are trained on.
type set struct {
	store
	name string
	// weight is the source's, scaled by [puzzles.scaleWeights].
	weight float64
	since  int
	// read counts the held-out puzzles too.
	read int
}

// loader reads the sources of a run.
type loader struct {
	model   nn.Model
	options Options
	recipe  Recipe
	folder  *folder
	// resumed is set if the puzzles have been trained on before, and so cannot be refused now.
	resumed bool
	// fingerprint identifies a run's data: each source's weight and packed puzzles,
	// and then those of the validation file. Stored runs depend on these bytes.
	fingerprint hash.Hash
}

// load reads the sources, and stops at their first error.
func (l loader) load(ctx context.Context) (*puzzles, error) {
	d, o := new(puzzles), l.options
	l.fingerprint = sha256.New()
	holdOut := o.Validation == nil && !o.NoValidation
	var forValidation []packedPuzzle
	for _, source := range o.Sources {
		s, held := &set{name: source.Name, weight: source.weight(), since: source.Since}, 0
		if !(s.weight > 0) || math.IsInf(s.weight, 0) {
			return nil, fmt.Errorf("%s: a weight must be a positive number, not %v", source.Name, s.weight)
		}
		l.fingerprint.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(s.weight)))
		err := l.read(ctx, d, source, func(p packedPuzzle, candidates int) {
			// Holding out starts at the second puzzle, so that a file of two has one for each purpose.
			if holdOut && s.read%l.recipe.HeldOutEvery == 1 && held*len(o.Sources) < l.recipe.MaxHeldOut {
				forValidation = append(forValidation, p)
				held += max(1, candidates/(81*9))
			} else {
				s.add(p.packed)
				d.digests = append(d.digests, p.digest)
			}
			s.read++
		})
		if err != nil {
			return nil, err
		}
		d.sets = append(d.sets, s)
	}
	if o.Validation != nil {
		l.fingerprint.Write([]byte("validation"))
		if err := l.read(ctx, d, *o.Validation, func(p packedPuzzle, _ int) { forValidation = append(forValidation, p) }); err != nil {
			return nil, err
		}
	}
	d.fingerprint = fmt.Sprintf("%x", l.fingerprint.Sum(nil)[:16])
	d.scaleWeights()
	if evolves(l.model.Architecture()) {
		// A validation that stops early should have seen every source.
		slices.SortStableFunc(forValidation, func(a, b packedPuzzle) int { return cmp.Compare(a.digest, b.digest) })
	}
	d.addValidation(forValidation)
	if holdOut {
		for _, p := range forValidation {
			d.digests = append(d.digests, p.digest)
		}
	}
	return d, l.reportOverlap(d)
}

// packedPuzzle is a packed puzzle with its digest.
type packedPuzzle struct {
	packed []byte
	digest uint64
}

// addValidation keeps for validation those puzzles whose digests are not among those so far.
func (d *puzzles) addValidation(offered []packedPuzzle) {
	slices.Sort(d.digests)
	for _, p := range offered {
		if _, found := slices.BinarySearch(d.digests, p.digest); found {
			d.leftOut++
		} else {
			d.validation.add(p.packed)
		}
	}
}

// reportOverlap refuses a new run whose source for validation has only puzzles
// that are trained on, and warns of any other overlap.
func (l loader) reportOverlap(d *puzzles) error {
	if d.leftOut == 0 {
		return nil
	}
	if source := l.options.Validation; source != nil && d.validation.len() == 0 && !l.resumed {
		return fmt.Errorf("%s: every puzzle to validate on is also in the training data: validate on other puzzles, or on none", source.Name)
	}
	l.options.warnf("%d of the %d puzzles for validation are also trained on, so validation leaves them out", d.leftOut, d.leftOut+d.validation.len())
	return nil
}

// scaleWeights brings the largest weight near 1, so that sums neither overflow nor
// underflow. Scaling by a power of two is exact, and so changes no draw.
func (d *puzzles) scaleWeights() {
	largest := 0.0
	for _, s := range d.sets {
		largest = max(largest, s.weight)
	}
	_, exponent := math.Frexp(largest)
	for _, s := range d.sets {
		s.weight = math.Ldexp(s.weight, -exponent)
	}
}

// read hands each puzzle of a source to keep, packed.
func (l loader) read(ctx context.Context, d *puzzles, source Source, keep func(p packedPuzzle, candidates int)) (err error) {
	if source.Records == nil {
		if source.Records, err = l.generated(ctx, source); err != nil {
			return err
		}
	}
	read, searched, full := 0, 0, 0
	for next := range source.load(ctx, l.model, l.options.Threads) {
		if next.err != nil {
			if source.Skip == nil || !errors.As(next.err, new(*dataset.RecordError)) {
				return next.err
			}
			source.Skip(next.err)
			continue
		}
		keep(packedPuzzle{l.pack(d, next), next.digest}, next.candidates)
		read++
		if next.searched {
			searched++
		}
		if next.full {
			full++
		}
		l.options.loading(source, read, searched)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case read == 0:
		return fmt.Errorf("%s: %w", source.Name, dataset.ErrNoPuzzles)
	case full == read && !l.resumed:
		return fmt.Errorf("%s: no board has a blank, so there is nothing to learn or to score: are these the solutions, and not the puzzles?", source.Name)
	case full > 0:
		l.options.warnf("%s: %d of %d boards have no blank, so they teach nothing and count as solved", source.Name, full, read)
	}
	return nil
}

// pack adds a puzzle to the fingerprint and, if it is a problem, to the run's list.
func (l loader) pack(d *puzzles, next loaded) []byte {
	if next.problem == nil {
		l.fingerprint.Write(next.board)
		return next.board
	}
	// A problem's number depends on the other sources, so its hash stands for it.
	l.fingerprint.Write(append(binary.LittleEndian.AppendUint64(nil, next.problem.Hash()), packProblem(0, next.solution)...))
	d.problems = append(d.problems, next.problem)
	return packProblem(len(d.problems)-1, next.solution)
}

// draw picks a training puzzle at random, and its set by weight.
func (d *puzzles) draw(rng *rand.Rand, augment bool) example {
	i, left := 0, d.totalWeight()*rng.Float64()
	for ; i < len(d.sets)-1 && left >= d.sets[i].weight; i++ {
		left -= d.sets[i].weight
	}
	s := d.sets[i]
	index := rng.IntN(s.len())
	if !augment {
		rng = nil
	}
	return s.at(index, d.problems, rng)
}

func (d *puzzles) totalWeight() (total float64) {
	for _, s := range d.sets {
		total += s.weight
	}
	return total
}

// measure estimates the mean and the greatest size of a drawn puzzle, from a few of each set.
func (d *puzzles) measure(size func(puzzle cover.Puzzle) int) (mean, most float64) {
	const sample = 31 // a prime, so that it seldom keeps in step with a pattern in a file
	for _, s := range d.sets {
		n, sum := min(sample, s.len()), 0
		for i := range n {
			one := size(s.at(i*s.len()/n, d.problems, nil).Puzzle)
			sum, most = sum+one, max(most, float64(one))
		}
		mean += s.weight * float64(sum) / float64(n)
	}
	return mean / d.totalWeight(), most
}
