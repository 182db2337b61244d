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
	"github.com/sudokugnn/sudokugnn/graph/cover"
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
	// Variant and Colours are those of the reader of Records, for the record.
	Variant string
	Colours int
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
	fault := record.Fault(err)
	fault.Name = s.Name
	return fault
}

func supplySolution(ctx context.Context, record *dataset.Record) (err error) {
	switch p := record.Problem; {
	case record.Task() == nil:
		return errors.New("the record has no puzzle")
	case record.Answer() == nil:
	case p == nil && record.Solution.Solves(record.Puzzle), p != nil && p.Cover.SolvedBy(p.Solution):
		return nil
	default:
		return errors.New("the solution does not solve the puzzle")
	}
	ctx, cancel := context.WithTimeout(ctx, infer.DefaultTimeout)
	defer cancel()
	if record.Problem == nil {
		record.Solution, err = search.Solve(ctx, record.Puzzle)
	} else {
		record.Problem = new(*record.Problem) // the caller's stays as it is
		record.Problem.Solution, err = search.SolveProblem(ctx, record.Problem.Cover)
	}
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

func (s Source) problemOptions() dataset.ProblemOptions {
	g := s.Generate
	options := dataset.ProblemOptions{Kind: dataset.ProblemKind(g.Problem), Count: g.Count, MinSize: g.Size, MaxSize: g.MaxSize, Colours: g.Colours, Seed: g.Seed}
	if g.MaxDensity > 0 {
		options.Density = &dataset.Range{Min: g.MinDensity, Max: g.MaxDensity}
	}
	return options
}

// checkGenerate refuses bad options, and a size that the model does not take, before any puzzle is made.
func (s Source) checkGenerate(model nn.Model) error {
	if s.Records != nil {
		return nil
	}
	if s.Generate.Problem != "" {
		return s.problemOptions().Check()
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
	boards, problems := source.generateOptions(), source.problemOptions()
	boards.Threads, boards.Skip, problems.Skip = o.Threads, skip, skip
	records := dataset.Generate(ctx, boards)
	if problems.Kind != "" {
		records = dataset.GenerateProblems(ctx, problems)
	}
	return func(yield func(dataset.Record, error) bool) {
		made := skip
		for record, err := range records {
			if made++; err == nil && o.Generating != nil {
				o.Generating(source, made)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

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

// add returns the packed puzzle. A problem's number depends on the other sources, so its hash stands for it.
func (f fingerprint) add(e example) []byte {
	packed := e.pack()
	if problem, ok := e.Puzzle.(*cover.Problem); ok {
		f.Write(binary.LittleEndian.AppendUint64(nil, problem.Hash()))
		f.Write(example{Puzzle: problem, Solution: e.Solution}.pack())
	} else {
		f.Write(packed)
	}
	return packed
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
		err := l.read(ctx, d, source, func(e example, p keyedPuzzle) {
			// Holding out starts at the second puzzle, so that a file of two has one for each purpose.
			if holdOut && s.read%l.recipe.HeldOutEvery == 1 && held*len(o.Sources) < l.recipe.MaxHeldOut {
				forValidation = append(forValidation, p)
				held += max(1, cellCandidates(e.Puzzle)/(81*9))
			} else {
				s.add(p.packed)
				trained = append(trained, p.key)
			}
			s.read++
			d.digests = append(d.digests, p.key)
		})
		if err != nil {
			return nil, err
		}
		d.sets = append(d.sets, s)
	}
	if o.Validation != nil {
		l.digest.startValidation()
		if err := l.read(ctx, d, *o.Validation, func(_ example, p keyedPuzzle) { forValidation = append(forValidation, p) }); err != nil {
			return nil, err
		}
	}
	d.fingerprint = l.digest.String()
	d.scaleWeights()
	d.addValidation(forValidation, trained)
	return d, l.reportOverlap(d)
}

// cellCandidates counts the candidates of a board's cells, or all those of a problem.
func cellCandidates(puzzle cover.Puzzle) int {
	if board, ok := puzzle.(graph.Board); ok {
		return board.Graph().Cells() * board.Graph().Size()
	}
	return puzzle.Problem().Candidates()
}

// keyedPuzzle is a packed puzzle with its digest.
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
func (l loader) read(ctx context.Context, d *puzzles, source Source, keep func(example, keyedPuzzle)) error {
	read, full := 0, 0
	for record, err := range source.solved(ctx, l.options.Threads) {
		if err != nil {
			return err
		}
		e := example{record.Task(), record.Answer(), len(d.problems)}
		if err := l.model.Accepts(e.Puzzle); err != nil {
			return source.blame(record, err)
		}
		if record.Problem != nil {
			d.problems = append(d.problems, record.Problem.Cover)
		}
		keep(e, keyedPuzzle{l.digest.add(e), e.Puzzle.Problem().Digest()})
		if read++; record.Problem == nil && !slices.Contains(record.Puzzle.Digits(), 0) {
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
	lesson := d.sets[i].at(rng.IntN(d.sets[i].len()), d.problems)
	if board, ok := lesson.Puzzle.(graph.Board); ok && augment {
		s := board.Graph().RandomSymmetry(rng)
		lesson.Puzzle, lesson.Solution = s.Apply(board), s.Apply(lesson.Solution.(graph.Board))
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
func (d *puzzles) measure(size func(puzzle cover.Puzzle) int) (mean, most float64) {
	const sample = 31 // a prime, so that it seldom keeps in step with a pattern in a file
	for _, s := range d.sets {
		n, sum := min(sample, s.len()), 0
		for i := range n {
			one := size(s.at(i*s.len()/n, d.problems).Puzzle)
			sum, most = sum+one, max(most, float64(one))
		}
		mean += s.weight * float64(sum) / float64(n)
	}
	return mean / d.totalWeight(), most
}
