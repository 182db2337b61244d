package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/search"
)

// quickCount is the highest --max at which puzzles are still quick enough to batch.
const quickCount = 1000

type countOptions struct {
	input   puzzleInput
	max     int
	rating  bool
	timeout time.Duration
	// timeQuickBoards applies the timeout to small classic boards too. By default they
	// have none, since --max bounds their work.
	timeQuickBoards bool
	threads         int
}

func newCountCommand() *cobra.Command {
	o := &countOptions{max: 2, timeout: infer.DefaultTimeout}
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
	durationFlag(cmd, &o.timeout, "timeout",
		"most time for one puzzle; the default applies only above 9x9, to variants and problems, and with --rating")
	threadsFlag(cmd, &o.threads)
	return cmd
}

func (o *countOptions) run(cmd *cobra.Command, files []string) error {
	o.timeQuickBoards = o.rating || cmd.Flags().Changed("timeout")
	records, _, err := o.input.open(cmd, files)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	counts := parallel.Map(ctx, o.threads, batches(ctx, records, !o.rating && o.max <= quickCount), parallel.Shared(o.countBatch))
	all, err := printAnswers(cmd, counts, true)
	return cmp.Or(err, all.outcome())
}

func (o *countOptions) countBatch(ctx context.Context, puzzles []readPuzzle) printout {
	batch := printout{text: make([]byte, 0, 2*len(puzzles))}
	for _, puzzle := range puzzles {
		status, err := infer.Solved, puzzle.err
		if err == nil {
			batch.text, err = o.appendCount(ctx, batch.text, puzzle.Record)
		}
		switch {
		case isBadRecord(err):
			status = infer.Invalid
		case puzzle.err == nil && errors.Is(err, context.DeadlineExceeded):
			status, err = infer.GaveUp, fmt.Errorf("puzzle %d took more than %v; --timeout allows longer", puzzle.number, o.timeout)
		case err != nil:
			batch.err = err
			return batch
		}
		if err != nil {
			batch.text = append(batch.text, status...)
			batch.notes = append(batch.notes, fmt.Sprintf("%s: %v", status, err))
		}
		batch.text = append(batch.text, '\n')
		batch.summary.add(status)
	}
	return batch
}

// appendCount appends a puzzle's count and rating. After an error, the text has what was found until then.
func (o *countOptions) appendCount(ctx context.Context, text []byte, record dataset.Record) ([]byte, error) {
	if o.rating && record.Problem != nil {
		return text, record.Fault(errors.New("only a board has a rating"))
	}
	if o.timeQuickBoards || !isQuick(record) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.timeout)
		defer cancel()
	}
	count, err := search.Count(ctx, record.Task(), o.max)
	if err != nil {
		return text, err
	}
	text = strconv.AppendInt(text, int64(count), 10)
	if !o.rating {
		return text, nil
	}
	text = append(text, ' ')
	rating, err := search.Rating(ctx, record.Puzzle, math.MaxInt)
	if err != nil {
		return text, err
	}
	return strconv.AppendInt(text, int64(rating), 10), nil
}
