package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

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
	// Since is the first step at which nbp draws from this source. Some source must have 0.
	Since int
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

// loaded is a record that is ready to be kept, or the reason why it cannot be.
type loaded struct {
	// board is packed already. A problem can be packed only once it has its number.
	board    []byte
	problem  *cover.Problem
	solution cover.Solution

	digest uint64
	// candidates are those of a board's cells, or all those of a problem.
	candidates int
	// searched is set if the solution is not the source's, and full if a board has no blank.
	searched, full bool
	err            error
}

// load yields the source's puzzles in order, each with a checked solution if the model learns from those.
func (s Source) load(ctx context.Context, model nn.Model, threads int) iter.Seq[loaded] {
	type item struct {
		record dataset.Record
		err    error
	}
	// Small classic boards take so little time that they are handed to the threads in batches.
	const batchSize = 256
	batches := func(yield func([]item) bool) {
		var batch []item
		for record, err := range dataset.Checked(s.Records) {
			batch = append(batch, item{record, err})
			if len(batch) == batchSize || err != nil || record.Puzzle.IsZero() || !search.IsQuick(record.Puzzle.Graph()) {
				if !yield(batch) {
					return
				}
				batch = make([]item, 0, len(batch))
			}
		}
		yield(batch)
	}
	prepare := func(ctx context.Context, batch []item) []loaded {
		ctx, cancel := context.WithTimeout(ctx, infer.DefaultTimeout)
		defer cancel()
		all := make([]loaded, len(batch))
		for i, it := range batch {
			if it.err != nil {
				all[i].err = it.err
			} else {
				all[i] = s.loadRecord(ctx, model, it.record)
			}
		}
		return all
	}
	return func(yield func(loaded) bool) {
		for all := range parallel.Map(ctx, threads, batches, parallel.Shared(prepare)) {
			for _, l := range all {
				if !yield(l) {
					return
				}
			}
		}
	}
}

// loadRecord gives a [*dataset.RecordError] only for a fault of the record itself. What
// Skip leaves out must depend neither on the model nor on the machine's speed.
func (s Source) loadRecord(ctx context.Context, model nn.Model, record dataset.Record) loaded {
	blame := func(err error) error {
		fault := record.Fault(err)
		fault.Name = s.Name
		return fault
	}
	puzzle := record.Task()
	if puzzle == nil {
		return loaded{err: blame(errors.New("the record has no puzzle"))}
	}
	if err := model.Accepts(puzzle); err != nil {
		return loaded{err: errors.New(blame(err).Error())}
	}
	load := loadBoard
	if record.Problem != nil && record.Problem.Cover != nil {
		load = loadProblem
	}
	l, err := load(ctx, record, !evolves(model.Architecture()))
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return loaded{err: errors.New(blame(errSearchGaveUp).Error())}
	case err != nil:
		return loaded{err: blame(err)}
	}
	l.digest = puzzle.Problem().Digest()
	return l
}

func loadBoard(ctx context.Context, record dataset.Record, needsSolution bool) (l loaded, err error) {
	puzzle, g := record.Puzzle, record.Puzzle.Graph()
	l = loaded{candidates: g.Cells() * g.Size(), full: puzzle.Clues() == g.Cells()}
	var solution graph.Board
	if needsSolution {
		solution, l.searched = record.Solution, record.Solution.IsZero()
	}
	if l.searched {
		solution, err = search.Solve(ctx, puzzle)
	}
	l.board = packBoard(puzzle, solution)
	return l, err
}

func loadProblem(ctx context.Context, record dataset.Record, needsSolution bool) (l loaded, err error) {
	l = loaded{problem: record.Problem.Cover, candidates: record.Problem.Cover.Candidates()}
	if needsSolution {
		l.solution, l.searched = record.Problem.Solution, record.Problem.Solution == nil
	}
	if l.searched {
		l.solution, err = search.SolveProblem(ctx, l.problem)
	}
	return l, err
}

var errSearchGaveUp = fmt.Errorf("search found no solution in %v: give one in the file, or train nbp, which needs none", infer.DefaultTimeout)

func (s Source) generateOptions() dataset.GenerateOptions {
	g := s.Generate
	return dataset.GenerateOptions{
		Count: g.Count, Size: g.Size, Difficulty: dataset.Difficulty(g.Difficulty), MinClues: g.Clues, MaxClues: max(g.Clues, g.MaxClues),
		Balanced: g.Balanced, Climbs: g.Climbs, Family: g.Family, Variant: g.Variant, Seed: g.Seed,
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

// generate yields the puzzles of Generate, but for the first skip of them.
func (s Source) generate(ctx context.Context, threads, skip int) iter.Seq2[dataset.Record, error] {
	if problems := s.problemOptions(); problems.Kind != "" {
		problems.Skip = skip
		return dataset.GenerateProblems(ctx, problems)
	}
	boards := s.generateOptions()
	boards.Threads, boards.Skip = threads, skip
	return dataset.Generate(ctx, boards)
}
