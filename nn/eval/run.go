package eval

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// Options configure [Run]. The zero value is ready to use.
type Options struct {
	// Name names the test set in the report.
	Name string
	// Engine is by default the model's [infer.NetworkEngine], or Rollout if Blind is set.
	Engine infer.Engine
	// Rounds, Timeout, Seed, Settings and Blind are those of [infer.Options]. Timeout
	// also limits the search for a reference wherever [search.IsQuick] is false.
	Rounds   int
	Timeout  time.Duration
	Seed     uint64
	Settings *infer.Settings
	Blind    bool
	// Threads is by default the number of cores.
	Threads int

	// The next three select the puzzles, in this order.

	// Exclude holds puzzles to leave out, such as a training set. It is read once,
	// and takes 16 bytes a puzzle. Only boards with equal cells and rules match, and equal problems.
	Exclude iter.Seq2[dataset.Record, error]
	// Limit, if positive, takes only so many puzzles from the start.
	Limit int
	// Shard takes one part of those.
	Shard dataset.Shard

	// GroupBy names, for the report, the column that the records were read with. Each of its values gets a score.
	GroupBy string
	// TrainedOn, if set, reports whether a puzzle is in the model's training data.
	// Such puzzles stay in the totals, and the report also scores the others apart.
	TrainedOn func(cover.Puzzle) bool

	// Preview, if set, makes Run check all the records before it solves any, so it
	// reads them twice. Preview gets the number of puzzles to solve. It gets 0 under
	// Search on small classic boards, which are solved about as fast as they are read.
	Preview func(puzzles int)
	// Details, if set, gets each puzzle's result, in order, on Run's goroutine. Its error ends the run.
	Details func(Detail) error
	// Progress, if set, gets the score so far after each puzzle, on Run's goroutine.
	Progress func(Score)
}

// MaxGroups is the most values that the column of Options.GroupBy may have.
const MaxGroups = 10_000

// Run evaluates an engine on records. The model may be nil for Search and
// Stream. A bad record or a wrong solution ends the run with an error. So does a
// puzzle that the model cannot take, except under Hybrid.
func Run(ctx context.Context, model infer.Model, records iter.Seq2[dataset.Record, error], options Options) (Report, error) {
	if options.Blind {
		options.Engine = cmp.Or(options.Engine, infer.Rollout)
	}
	options.Engine = cmp.Or(options.Engine, infer.NetworkEngine(model))
	options.Timeout = cmp.Or(options.Timeout, infer.DefaultTimeout)
	if err := options.check(model); err != nil {
		return Report{}, err
	}
	selection, err := newSelection(ctx, options)
	if err != nil {
		return Report{}, err
	}
	if options.Preview != nil {
		puzzles, err := selection.preview(ctx, model, records)
		if err != nil {
			return Report{}, err
		}
		options.Preview(puzzles)
	}

	start, startCPU := time.Now(), cpuTime()
	tally := newTally(infer.Options{Engine: options.Engine, Rounds: options.Rounds}, options.TrainedOn, options.GroupBy != "")
	for done := range parallel.Map(ctx, options.Threads, selection.of(records), options.worker(model)) {
		if done.err != nil {
			return Report{}, done.err
		}
		score := tally.add(done.verdict)
		if len(tally.byGroup) > MaxGroups {
			return Report{}, fmt.Errorf("the column %q has more than %d values: group by another", options.GroupBy, MaxGroups)
		}
		if options.Details != nil {
			if err := options.Details(done.verdict.detail(options.Engine, score)); err != nil {
				return Report{}, err
			}
		}
		if options.Progress != nil {
			options.Progress(tally.total)
		}
	}
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}

	report := options.newReport(model)
	tally.fill(&report)
	if options.Shard.Holds(0) {
		report.Excluded = selection.excluded
	}
	report.Seconds, report.CPUSeconds = time.Since(start).Seconds(), (cpuTime() - startCPU).Seconds()
	report.CPUSecondsPerSolved = ratio(report.CPUSeconds, report.Solved)
	return report, nil
}

func (o Options) check(model infer.Model) error {
	if o.Limit < 0 {
		return errors.New("a limit on puzzles cannot be negative")
	}
	_, err := o.newSolver(model)
	return cmp.Or(err, o.Shard.Check())
}

func (o Options) newSolver(model infer.Model) (*infer.Solver, error) {
	return infer.NewSolver(model, infer.Options{
		Engine: o.Engine, Rounds: o.Rounds, Timeout: o.Timeout, Seed: o.Seed, Settings: o.Settings, Blind: o.Blind,
	})
}

type outcome struct {
	verdict verdict
	err     error
}

// worker returns the constructor that parallel.Map calls on each thread, so that each has its own solver.
func (o Options) worker(model infer.Model) func() func(context.Context, item) outcome {
	return func() func(context.Context, item) outcome {
		solver, solverErr := o.newSolver(model)
		return func(ctx context.Context, next item) outcome {
			if err := cmp.Or(solverErr, next.err); err != nil {
				return outcome{err: err}
			}
			verdict, err := judge(ctx, solver, next.record, o)
			return outcome{verdict, err}
		}
	}
}

func (o Options) newReport(model infer.Model) Report {
	report := Report{Name: o.Name, GroupBy: o.GroupBy, Engine: o.Engine, Seed: o.Seed, Blind: o.Blind}
	report.Kernels, _ = nn.Kernels() // if this fails no model could be made, so the engine is an exact one
	if o.Engine != infer.Search && o.Engine != infer.Stream {
		report.Model, report.Rounds = nameOf(model), o.Rounds
		report.Settings = cmp.Or(o.Settings, new(infer.SettingsFor(model)))
		if _, inRounds := model.(infer.Iterative); !inRounds {
			report.Rounds = 1
		}
	}
	return report
}

func nameOf(model infer.Model) string {
	switch model := model.(type) {
	case nn.Model:
		return model.Architecture().Name
	case fmt.Stringer:
		return model.String()
	}
	return fmt.Sprintf("%T", model)
}

// selection picks the records that the options ask for.
type selection struct {
	options Options
	// unwanted is sorted. A list takes far less memory than a map of boards would.
	unwanted []digest
	excluded int
}

type digest [16]byte

// identify spells a record's puzzle, and a board's rules. A problem is too long for that, and gets its hash.
func identify(record dataset.Record) (puzzle, variant string) {
	if record.Problem != nil {
		return fmt.Sprintf("problem:%016x", record.Problem.Cover.Hash()), ""
	}
	return record.Puzzle.String(), record.Puzzle.Graph().Variant()
}

func digestOf(record dataset.Record) digest {
	puzzle, variant := identify(record)
	sum := sha256.Sum256([]byte(puzzle + " " + variant))
	return digest(sum[:])
}

func compareDigests(a, b digest) int { return bytes.Compare(a[:], b[:]) }

func newSelection(ctx context.Context, options Options) (*selection, error) {
	s := &selection{options: options}
	if options.Exclude == nil {
		return s, nil
	}
	for record, err := range options.Exclude {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		s.unwanted = append(s.unwanted, digestOf(record))
	}
	slices.SortFunc(s.unwanted, compareDigests)
	return s, nil
}

func (s *selection) excludes(record dataset.Record) bool {
	if len(s.unwanted) == 0 {
		return false
	}
	_, found := slices.BinarySearchFunc(s.unwanted, digestOf(record), compareDigests)
	return found
}

// item is a record, or the error that ends a stream of them.
type item struct {
	record dataset.Record
	err    error
}

// of yields the records to evaluate. It reads no further than the limit.
func (s *selection) of(records iter.Seq2[dataset.Record, error]) iter.Seq[item] {
	return func(yield func(item) bool) {
		kept := 0
		s.excluded = 0
		for record, err := range dataset.Checked(records) {
			switch {
			case err != nil:
				yield(item{err: err})
				return
			case s.excludes(record):
				s.excluded++
			default:
				if s.options.Shard.Holds(kept) && !yield(item{record: record}) {
					return
				}
				if kept++; kept == s.options.Limit {
					return
				}
			}
		}
	}
}

// preview counts the records to evaluate, and finds the first that would end the run.
func (s *selection) preview(ctx context.Context, model infer.Model, records iter.Seq2[dataset.Record, error]) (puzzles int, err error) {
	networkAlone := s.options.Engine == infer.Rollout || s.options.Engine == infer.Branch
	for next := range s.of(records) {
		if err := cmp.Or(next.err, ctx.Err()); err != nil {
			return 0, err
		}
		if puzzles == 0 && s.options.Engine == infer.Search && next.record.Problem == nil && search.IsQuick(next.record.Puzzle.Graph()) {
			return 0, nil // the work would take hardly longer than the reading
		}
		if puzzles++; networkAlone {
			if err := model.Accepts(next.record.Task()); err != nil {
				return 0, s.options.faultIn(next.record, err)
			}
		}
	}
	return puzzles, nil
}
