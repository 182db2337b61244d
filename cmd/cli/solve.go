package cli

import (
	"cmp"
	"context"
	"iter"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/plots"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

type solveOptions struct {
	input  puzzleInput
	engine engineFlags
	format solveFormat
	style  gridStyle
	steps  bool
	plot   string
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
	pictureFlag(cmd, &o.plot, "plot", "draw the first puzzle's board, shaded by confidence")
	return cmd
}

func (o *solveOptions) run(cmd *cobra.Command, args []string) error {
	if o.steps && !o.engine.usesNetwork() {
		return usagef("--steps shows the rounds of a network, and --engine %s runs none", o.engine.Engine)
	}
	records, files, err := o.input.open(cmd, args)
	if err != nil {
		return err
	}
	if err := checkOutputs(cmd, append(files, o.engine.path), o.plot); err != nil {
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

	o.style = gridStyleFor(cmd.OutOrStdout())
	all, err := printAnswers(cmd, o.answers(cmd, records), !o.steps)
	if err != nil {
		return err
	}
	notable := all.count(infer.Solved) < all.puzzles || all.fallbacks > 0
	if notable && (all.puzzles > 1 || o.format == solveLine) {
		cmd.PrintErrln(all)
	}
	return all.outcome()
}

// answers solves the records on all threads, and yields the answers in order.
func (o *solveOptions) answers(cmd *cobra.Command, records recordStream) iter.Seq[printout] {
	if o.steps {
		return o.answersWithSteps(cmd, records)
	}
	o.engine.Threads = parallel.Threads(o.engine.threads)
	return parallel.Map(cmd.Context(), o.engine.threads, batches(cmd.Context(), records, o.engine.Engine == infer.Search), o.newWorker)
}

// answersWithSteps solves one puzzle at a time, so that its steps come just before its answer.
func (o *solveOptions) answersWithSteps(cmd *cobra.Command, records recordStream) iter.Seq[printout] {
	out := cmd.OutOrStdout()
	if o.format != solveGrid {
		out = screenOf(cmd.ErrOrStderr())
	}
	steps := &stepPrinter{out: out, style: gridStyleFor(out)}
	o.engine.Watch = steps.show
	solve := o.newWorker()
	return func(yield func(printout) bool) {
		for puzzles := range batches(cmd.Context(), records, false) {
			steps.start(puzzles[0].Record)
			batch := solve(cmd.Context(), puzzles)
			batch.err = cmp.Or(batch.err, steps.err)
			if !yield(batch) {
				return
			}
		}
	}
}

// newWorker returns a function that solves batches with a solver of its own.
func (o *solveOptions) newWorker() func(context.Context, []readPuzzle) printout {
	solver, err := infer.NewSolver(o.engine.model, o.engine.Options)
	return func(ctx context.Context, puzzles []readPuzzle) printout {
		batch := printout{text: make([]byte, 0, len(puzzles)*usualBytes[o.format]), err: err}
		for i := 0; i < len(puzzles) && batch.err == nil; i++ {
			batch.err = o.solve(ctx, solver, &puzzles[i], &batch)
		}
		return batch
	}
}

// solve adds the answer to a puzzle to its batch, and draws the first of all for --plot.
func (o *solveOptions) solve(ctx context.Context, solver *infer.Solver, puzzle *readPuzzle, batch *printout) error {
	a, err := answer.To(ctx, solver, puzzle.Record, puzzle.err)
	if err != nil {
		return err
	}
	batch.text, err = o.format.appendAnswer(batch.text, a, puzzle.number, o.style)
	batch.summary.add(a.Status)
	if o.engine.Engine == infer.Hybrid && a.Engine == infer.Search && a.HasSolution() {
		batch.summary.fallbacks++
	}
	if a.Status == infer.Invalid && o.format == solveLine {
		batch.notes = append(batch.notes, "invalid: "+a.Error)
	}
	switch {
	case err != nil || o.plot == "" || puzzle.number > 2:
	case puzzle.number == 2:
		batch.notes = append(batch.notes, "--plot draws only the first puzzle")
	case a.Puzzle.IsZero():
		batch.notes = append(batch.notes, o.plot+" was not written: the first puzzle is no board")
	default:
		return plots.Board(a.Result).Save(o.plot)
	}
	return err
}
