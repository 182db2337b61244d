package train

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// Source is a stream of puzzles to train on.
type Source struct {
	// Name names the source in errors and checkpoints.
	Name    string
	Records iter.Seq2[dataset.Record, error]
	// Weight is how often this source is drawn from, relative to the others,
	// whatever their lengths. The default is 1.
	Weight float64
	// Generate, in place of Records, has the run make the puzzles, and record how.
	Generate checkpoints.Generation
	// Variant is the terms that Records gives to puzzles without any, for the record.
	Variant string
	// Skip, if set, is told of each bad record or unsolvable puzzle, which is then
	// left out. Otherwise the first one ends the run.
	Skip func(error)
}

func (s Source) weight() float64 { return cmp.Or(s.Weight, 1) }

// errSearchGaveUp is never skipped: what was left out would depend on the machine's speed.
var errSearchGaveUp = fmt.Errorf("search found no solution in %v: give one in the file", infer.DefaultTimeout)

// solved yields the records, each with a checked solution.
func (s Source) solved(ctx context.Context, threads int) iter.Seq2[dataset.Record, error] {
	type item struct {
		record dataset.Record
		err    error
	}
	items := func(yield func(item) bool) {
		for record, err := range s.Records {
			if !yield(item{record, err}) {
				return
			}
		}
	}
	complete := func(ctx context.Context, it item) item {
		if it.err == nil {
			if err := supplySolution(ctx, &it.record); err != nil {
				it.err = s.blame(it.record, err)
			}
		}
		return it
	}
	return func(yield func(dataset.Record, error) bool) {
		for it := range parallel.Map(ctx, threads, items, func() func(context.Context, item) item { return complete }) {
			if s.Skip != nil && errors.As(it.err, new(*dataset.RecordError)) && !errors.Is(it.err, errSearchGaveUp) {
				s.Skip(it.err)
			} else if !yield(it.record, it.err) {
				return
			}
		}
		if ctx.Err() != nil {
			yield(dataset.Record{}, ctx.Err())
		}
	}
}

func (s Source) blame(record dataset.Record, err error) error {
	return &dataset.RecordError{Name: s.Name, Line: record.Line, Text: record.Puzzle.String(), Err: err}
}

func supplySolution(ctx context.Context, record *dataset.Record) (err error) {
	if !record.Solution.IsZero() {
		if !record.Solution.Solves(record.Puzzle) {
			return errors.New("the solution does not solve the puzzle")
		}
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, infer.DefaultTimeout)
	defer cancel()
	record.Solution, err = search.Solve(ctx, record.Puzzle)
	if errors.Is(err, context.DeadlineExceeded) {
		return errSearchGaveUp
	}
	return err
}

func (s Source) generateOptions() dataset.GenerateOptions {
	g := s.Generate
	return dataset.GenerateOptions{
		Count: g.Count, Size: g.Size, Difficulty: dataset.Difficulty(g.Difficulty), MinClues: g.Clues, MaxClues: g.Clues,
		Climbs: g.Climbs, Family: g.Family, Variant: g.Variant, Seed: g.Seed,
	}
}

// checkGenerate refuses bad options, and a size that the model does not take, before any puzzle is made.
func (s Source) checkGenerate(model nn.Model) error {
	if s.Records != nil {
		return nil
	}
	if err := s.generateOptions().Check(); err != nil {
		return err
	}
	if g, err := graph.OfSize(s.Generate.Size); err == nil && s.Generate.Variant == "" {
		return model.Accepts(g.Empty())
	}
	return nil
}

// generate yields a source's puzzles, but for the first skip of them.
func (o Options) generate(ctx context.Context, source Source, skip int) iter.Seq2[dataset.Record, error] {
	options := source.generateOptions()
	options.Threads, options.Skip = o.Threads, skip
	return func(yield func(dataset.Record, error) bool) {
		made := skip
		for record, err := range dataset.Generate(ctx, options) {
			if made++; err == nil && o.Generating != nil {
				o.Generating(source, made)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// puzzles is what a run trains and validates on, held in memory at one byte a cell.
type puzzles struct {
	sets       []*set // by source
	validation store
	// leftOut counts the puzzles that were meant for validation, but are also trained on.
	leftOut     int
	fingerprint string
}

// set is the puzzles of one source that are trained on.
type set struct {
	store
	// weight is the source's, scaled by [puzzles.scaleWeights].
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
	var trained []uint64
	var forValidation []keyedPuzzle
	for _, source := range o.Sources {
		s, held := &set{weight: source.weight()}, 0
		if !(s.weight > 0) || math.IsInf(s.weight, 0) {
			return nil, fmt.Errorf("%s: a weight must be a positive number, not %v", source.Name, s.weight)
		}
		l.digest.startSource(s.weight)
		err := l.read(ctx, source, func(g *graph.Graph, p keyedPuzzle) {
			// Holding out starts at the second puzzle, so that a file of two has one for each purpose.
			if holdOut && s.read%l.recipe.HeldOutEvery == 1 && held*len(o.Sources) < l.recipe.MaxHeldOut {
				forValidation = append(forValidation, p)
				held += max(1, g.Cells()*g.Size()/(81*9))
			} else {
				s.add(p.packed)
				trained = append(trained, p.key)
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
		if err := l.read(ctx, *o.Validation, func(_ *graph.Graph, p keyedPuzzle) { forValidation = append(forValidation, p) }); err != nil {
			return nil, err
		}
	}
	d.fingerprint = l.digest.String()
	d.scaleWeights()
	d.addValidation(forValidation, trained)
	return d, l.reportOverlap(d)
}

// keyedPuzzle is a packed puzzle with its [keyOf].
type keyedPuzzle struct {
	packed []byte
	key    uint64
}

// addValidation keeps for validation those puzzles whose keys are not among the trained.
func (d *puzzles) addValidation(offered []keyedPuzzle, trained []uint64) {
	slices.Sort(trained)
	for _, p := range offered {
		if _, found := slices.BinarySearch(trained, p.key); found {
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
func (l loader) read(ctx context.Context, source Source, keep func(*graph.Graph, keyedPuzzle)) error {
	read, full := 0, 0
	for record, err := range source.solved(ctx, l.options.Threads) {
		if err != nil {
			return err
		}
		g := record.Puzzle.Graph()
		if err := l.model.Accepts(g.Empty()); err != nil {
			return source.blame(record, err)
		}
		packed := pack(record.Puzzle, record.Solution)
		l.digest.Write(packed)
		keep(g, keyedPuzzle{packed, keyOf(record.Puzzle)})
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
func (d *puzzles) draw(rng *rand.Rand, augment bool) example {
	i, left := 0, d.totalWeight()*rng.Float64()
	for ; i < len(d.sets)-1 && left >= d.sets[i].weight; i++ {
		left -= d.sets[i].weight
	}
	lesson := d.sets[i].at(rng.IntN(d.sets[i].len()))
	if augment {
		s := lesson.Puzzle.Graph().RandomSymmetry(rng)
		lesson.Puzzle, lesson.Solution = s.Apply(lesson.Puzzle), s.Apply(lesson.Solution)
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
