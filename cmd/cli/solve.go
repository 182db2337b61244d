package cli

import (
	"cmp"
	"context"
	"iter"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

type solveOptions struct {
	input  puzzleInput
	engine engineFlags
	format solveFormat
	steps  bool
	plot   plotFile
}

func newSolveCommand() *cobra.Command {
	o := solveOptions{format: solveGrid}
	o.engine.Engine = infer.Hybrid
	cmd := &cobra.Command{
		Use:   "solve [--puzzle TEXT | FILE... | -]",
		Short: "Solve puzzles with a network, by exact search, or with both",
		Long: `Solve puzzles, and print the answers in the order of the input. By default a
network and exact search take turns, and the output says which answered. Every
answer is checked. The exit status is 3 if some puzzle is left without a solution.`,
		Example: `  sudokugnn solve --puzzle "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
  sudokugnn solve puzzle.txt --steps
  sudokugnn solve puzzles.csv --engine search --format line
  sudokugnn solve large.txt --engine rollout --model nbp
  sudokugnn solve problems.jsonl --format json
  sudokugnn solve graph.col --colours 3
  sudokugnn solve puzzles.csv --engine branch --checkpoint runs/first/best.safetensors --format json`,
		RunE: o.run,
	}
	o.input.addFlag(cmd)
	o.engine.addFlags(cmd, "how to solve")
	choiceFlag(cmd, &o.format, "format", "how to print each answer", solveGrid, solveLine, solveJSON)
	cmd.Flags().BoolVar(&o.steps, "steps", false, "show the board as the network fills it, round by round")
	o.plot.addFlag(cmd, "plot", "draw the first puzzle's board, shaded by confidence")
	return cmd
}

func (o *solveOptions) run(cmd *cobra.Command, files []string) error {
	if o.steps && !o.engine.usesNetwork() {
		return usagef("--steps shows the rounds of a network, and --engine %s runs none", o.engine.Engine)
	}
	records, err := o.input.records(cmd, files)
	if err != nil {
		return err
	}
	if err := checkOutputs(cmd, append(orStdin(cmd, files), o.engine.path), o.plot.path); err != nil {
		return err
	}
	if err := o.engine.open(cmd); err != nil {
		return err
	}
	if o.steps {
		warnOfUnused(cmd, "--steps solves one puzzle at a time", "threads")
	}
	if o.engine.Engine == infer.Rollout || o.engine.Engine == infer.Branch {
		warnOfUnused(cmd, "only --rounds limits a network", "timeout")
	}

	summary := solveSummary{hybrid: o.engine.Engine == infer.Hybrid}
	if err := printAnswers(cmd, o.answers(cmd, records), !o.steps, func(p printout) error {
		for i, result := range p.results {
			if err := o.plot.drawAnswer(cmd, summary.puzzles+i+1, result); err != nil {
				return err
			}
		}
		summary.merge(p.summary)
		return nil
	}); err != nil {
		return err
	}
	if summary.notable() && (summary.puzzles > 1 || o.format == solveLine) {
		cmd.PrintErrln(summary)
	}
	if !summary.allHaveSolutions() {
		return errUnanswered
	}
	return nil
}

// answers solves the records on all threads, and yields the answers in order.
func (o solveOptions) answers(cmd *cobra.Command, records iter.Seq2[dataset.Record, error]) iter.Seq[printout] {
	style := gridStyleFor(cmd.OutOrStdout())
	if o.steps {
		return o.answersWithSteps(cmd, records, style)
	}
	o.engine.Threads = parallel.Threads(o.engine.threads)
	isQuick := neverQuick
	if o.engine.Engine == infer.Search {
		isQuick = search.IsQuick
	}
	return parallel.Map(cmd.Context(), o.engine.threads, batches(cmd.Context(), records, isQuick), func() func(context.Context, []readPuzzle) printout {
		solver, err := infer.NewSolver(o.engine.model, o.engine.Options)
		return func(ctx context.Context, puzzles []readPuzzle) printout {
			if err != nil {
				return printout{err: err}
			}
			return o.solveBatch(ctx, solver, puzzles, style)
		}
	})
}

// answersWithSteps solves one puzzle at a time, so that its steps come just before its answer.
func (o solveOptions) answersWithSteps(cmd *cobra.Command, records iter.Seq2[dataset.Record, error], style gridStyle) iter.Seq[printout] {
	steps := &stepPrinter{out: cmd.OutOrStdout(), style: style}
	if o.format != solveGrid {
		screen := screenOf(cmd.ErrOrStderr())
		steps = &stepPrinter{out: screen, style: gridStyleFor(screen)}
	}
	o.engine.Watch = steps.show
	return func(yield func(printout) bool) {
		solver, err := infer.NewSolver(o.engine.model, o.engine.Options)
		if err != nil {
			yield(printout{err: err})
			return
		}
		for puzzles := range batches(cmd.Context(), records, neverQuick) {
			steps.start(puzzles[0].Record)
			batch := o.solveBatch(cmd.Context(), solver, puzzles, style)
			batch.err = cmp.Or(batch.err, steps.err)
			if !yield(batch) {
				return
			}
		}
	}
}

func (o solveOptions) solveBatch(ctx context.Context, solver *infer.Solver, puzzles []readPuzzle, style gridStyle) printout {
	batch := printout{puzzles: len(puzzles), text: make([]byte, 0, len(puzzles)*lineBytes)}
	for _, puzzle := range puzzles {
		a, err := answer.To(ctx, solver, puzzle.Record, puzzle.err)
		if err == nil {
			batch.text, err = o.format.appendAnswer(batch.text, a, puzzle.number, style)
		}
		if err != nil {
			batch.err = err
			break
		}
		batch.summary.add(&a.Result)
		if puzzle.number <= 2 {
			batch.results = append(batch.results, a.Result)
		}
		if a.Status == infer.Invalid && o.format == solveLine {
			batch.faults = append(batch.faults, "invalid: "+a.Error)
		}
	}
	return batch
}
