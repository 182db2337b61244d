package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Options configure [Run]. The zero value is ready to use.
type Options struct {
	// Name names the test set in the report.
	Name string
	// Engine is by default the model's [infer.NetworkEngine], or Rollout if Blind is set.
	Engine infer.Engine
	// Rounds, Timeout, Seed, Settings and Blind are those of [infer.Options]. Timeout
	// also limits the search for a [Reference]. Large boards and problems get a twentieth of it.
	Rounds   int
	Timeout  time.Duration
	Seed     uint64
	Settings *infer.Settings
	Blind    bool
	// Predictions, if set, are scored in place of an engine's answers.
	Predictions *Predictions
	// Threads is by default the number of cores.
	Threads int

	// The next three select the puzzles, in this order.

	// Exclude holds puzzles to leave out, such as a training set. It takes 8 bytes a puzzle. A board matches
	// the problem that it is written as. To compare problems with its boards, it is read a second time.
	Exclude iter.Seq2[dataset.Record, error]
	// Limit, if positive, takes only so many puzzles from the start.
	Limit int
	// Shard takes one part of those.
	Shard dataset.Shard

	// GroupBy names, for the report, the column that the records were read with. Each of its values gets a score.
	GroupBy string
	// TrainedOn, if set, reports whether a puzzle is in the model's training data.
	// Such puzzles stay in the totals, and the report also scores the others apart.
	// It is called on many goroutines.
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

// Run evaluates an engine on records. The model may be nil for Search, Stream and
// Predictions. A bad record or a wrong solution ends the run with an error. So does a
// puzzle that the model cannot take, except under Hybrid.
func Run(ctx context.Context, model infer.Model, records iter.Seq2[dataset.Record, error], options Options) (Report, error) {
	if options.Predictions != nil {
		options.Engine = Outside
	} else if options.Blind {
		options.Engine = cmp.Or(options.Engine, infer.Rollout)
	}
	options.Engine = cmp.Or(options.Engine, infer.NetworkEngine(model))
	options.Timeout = cmp.Or(options.Timeout, infer.DefaultTimeout)
	if err := options.check(model); err != nil {
		return Report{}, err
	}
	selection := &selection{options: options}
	if err := selection.readUnwanted(ctx, false); err != nil {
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
	tally := newTally(options.newReport(model))
	for done := range parallel.Map(ctx, options.Threads, selection.of(ctx, records), options.worker(model)) {
		if done.err != nil {
			return Report{}, done.err
		}
		score := tally.add(done)
		if len(tally.byGroup) > MaxGroups {
			return Report{}, fmt.Errorf("the column %q has more than %d values: group by another", options.GroupBy, MaxGroups)
		}
		if options.Details != nil {
			if err := options.Details(done.detail(options.Engine, score)); err != nil {
				return Report{}, err
			}
		}
		if options.Progress != nil {
			options.Progress(tally.report.Score)
		}
	}
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}

	report := tally.finish()
	if options.Shard.Holds(0) {
		report.Excluded = selection.excluded
	}
	report.Seconds, report.CPUSeconds = time.Since(start).Seconds(), (cpuTime() - startCPU).Seconds()
	report.CPUSecondsPerSolved = ratio(report.CPUSeconds, report.Solved)
	return report, nil
}

func (o *Options) check(model infer.Model) error {
	if o.Limit < 0 {
		return errors.New("a limit on puzzles cannot be negative")
	}
	_, err := o.newSolver(model)
	return cmp.Or(err, o.Shard.Check())
}

// newSolver returns nil where the answers are another program's.
func (o *Options) newSolver(model infer.Model) (*infer.Solver, error) {
	if o.Predictions != nil {
		return nil, nil
	}
	return infer.NewSolver(model, infer.Options{
		Engine: o.Engine, Rounds: o.Rounds, Timeout: o.Timeout, Seed: o.Seed, Settings: o.Settings, Blind: o.Blind,
		Threads: parallel.Threads(o.Threads),
	})
}

// worker returns the constructor that parallel.Map calls on each thread, so that each has its own solver.
func (o *Options) worker(model infer.Model) func() func(context.Context, item) *verdict {
	return func() func(context.Context, item) *verdict {
		solver, err := o.newSolver(model)
		return func(ctx context.Context, next item) *verdict {
			v := &verdict{item: next}
			v.err = cmp.Or(err, v.err)
			if v.err == nil {
				v.err = o.judge(ctx, solver, v)
			}
			return v
		}
	}
}

func (o *Options) newReport(model infer.Model) Report {
	report := Report{Name: o.Name, GroupBy: o.GroupBy, Engine: o.Engine, Seed: o.Seed, Blind: o.Blind}
	report.Kernels, _ = nn.Kernels() // if this fails no model could be made, so none runs
	if o.TrainedOn != nil || isExact(o.Engine) {
		report.TrainedOn = new(0)
	}
	switch {
	case isExact(o.Engine):
	case o.Predictions != nil:
		report.Model, report.Rounds = o.Predictions.Name, 1
	default:
		report.Model, report.Rounds = infer.NameOf(model), o.Rounds
		if report.Model != nn.NBPName {
			report.Settings = cmp.Or(o.Settings, new(infer.SettingsFor(model)))
		}
		if !infer.RunsInRounds(model) {
			report.Rounds = 1
		}
	}
	return report
}
