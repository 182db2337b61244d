package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

type countOptions struct {
	input   puzzleInput
	max     int
	rating  bool
	timeout time.Duration
	// timeSmallBoards is off by default: counting them always ends, in a time that --max bounds.
	timeSmallBoards bool
	threads         int
}

func newCountCommand() *cobra.Command {
	o := &countOptions{max: 2}
	cmd := &cobra.Command{
		Use:   "count [--puzzle TEXT | FILE... | -]",
		Short: "Count the solutions of puzzles by exact search",
		Long: `Print a line for each puzzle, in the order of the input: its number of solutions,
up to --max, or "invalid", or "gave_up". The exit status is 3 if either word appears.`,
		Example: `  sudokugnn count puzzles.csv
  sudokugnn count --puzzle "................" --max 1000
  sudokugnn count puzzles.csv --rating`,
		RunE: o.run,
	}
	o.input.addFlag(cmd)
	intFlag(cmd, &o.max, "max", 1, math.MaxInt, "stop counting at this many solutions")
	cmd.Flags().BoolVar(&o.rating, "rating", false, "also print each puzzle's rating, after a space")
	cmd.Flags().DurationVar(&o.timeout, "timeout", infer.DefaultTimeout,
		"most time for one puzzle; the default applies only above 9x9 and with --rating")
	threadsFlag(cmd, &o.threads)
	return cmd
}

func (o *countOptions) run(cmd *cobra.Command, files []string) error {
	if o.timeout <= 0 {
		return usagef("--timeout must be more than 0, such as 30s")
	}
	o.timeSmallBoards = o.rating || cmd.Flags().Changed("timeout")
	records, err := o.input.records(cmd, files)
	if err != nil {
		return err
	}
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	bar, sharesScreen := newProgress(cmd.ErrOrStderr()), isTerminal(out)
	defer bar.clear()
	puzzles, unanswered := 0, false
	newWorker := func() func(context.Context, []readPuzzle) countedBatch { return o.countBatch }
	for batch := range parallel.Map(ctx, o.threads, batches(ctx, records, searchBatch), newWorker) {
		if sharesScreen || len(batch.faults) > 0 {
			bar.clear()
		}
		if _, err := out.Write(batch.text); err != nil {
			return err
		}
		for _, fault := range batch.faults {
			cmd.PrintErrln(fault)
			unanswered = true
		}
		if batch.err != nil {
			return batch.err
		}
		puzzles += batch.puzzles
		bar.update(-1, func() string { return counted(puzzles, "puzzle") })
	}
	if unanswered && ctx.Err() == nil {
		return errUnanswered
	}
	return ctx.Err()
}

// countedBatch is the lines for some puzzles, up to the first failure.
type countedBatch struct {
	puzzles int
	text    []byte
	faults  []string // why a line is a word
	err     error
}

func (o *countOptions) countBatch(ctx context.Context, puzzles []readPuzzle) countedBatch {
	batch := countedBatch{puzzles: len(puzzles), text: make([]byte, 0, 2*len(puzzles))}
	for _, puzzle := range puzzles {
		err := puzzle.err
		if err == nil {
			batch.text, err = o.appendCount(ctx, batch.text, puzzle.board)
		}
		switch {
		case err == nil:
		case isBadRecord(err):
			batch.text = append(batch.text, infer.Invalid...)
			batch.faults = append(batch.faults, fmt.Sprintf("%s: %v", infer.Invalid, err))
		case puzzle.err == nil && errors.Is(err, context.DeadlineExceeded):
			batch.text = append(batch.text, infer.GaveUp...)
			batch.faults = append(batch.faults,
				fmt.Sprintf("%s: puzzle %d took more than %v; --timeout allows longer", infer.GaveUp, puzzle.number, o.timeout))
		default:
			batch.err = err
			return batch
		}
		batch.text = append(batch.text, '\n')
	}
	return batch
}

// appendCount appends the numbers of one line, as far as it gets.
func (o *countOptions) appendCount(ctx context.Context, text []byte, puzzle graph.Board) ([]byte, error) {
	if o.timeSmallBoards || puzzle.Graph().Size() > 9 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.timeout)
		defer cancel()
	}
	count, err := search.Count(ctx, puzzle, o.max)
	if err != nil {
		return text, err
	}
	if text = strconv.AppendInt(text, int64(count), 10); !o.rating {
		return text, nil
	}
	text = append(text, ' ')
	rating, err := search.Rating(ctx, puzzle, math.MaxInt)
	if err != nil {
		return text, err
	}
	return strconv.AppendInt(text, int64(rating), 10), nil
}
