package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/search/magic"
)

// The values of --method and --format.
const (
	magicBacktrack, magicBrute = "backtrack", "brute"
	magicLine, magicGrid       = "line", "grid"
)

type magicOptions struct {
	order, max, threads    int
	square, method, format string
	count, hopeless, trace bool
}

func newMagicCommand() *cobra.Command {
	o := magicOptions{order: 3, method: magicBacktrack, format: magicLine}
	cmd := &cobra.Command{
		Use:   "magic",
		Short: "Find, complete or count magic squares",
		Long: `Find magic squares: the numbers 1 to n², each once, with every row, every column
and both diagonals adding up alike. Squares are printed as they are found.`,
		Example: `  sudokugnn magic
  sudokugnn magic --order 4 --count
  sudokugnn magic --order 8 --max 1 --format grid
  sudokugnn magic --square "2,_,_/_,_,1/_,_,_"
  sudokugnn magic --square "1,2,_/_,3,_/5,6,4" --hopeless`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := cmd.Flags()
	intFlag(cmd, &o.order, "order", 1, magic.MaxOrder, "rows of the square; --square sets it too")
	flags.StringVar(&o.square, "square", "", `partial square to complete, such as "1,2,_/_,3,_/5,6,4"`)
	choiceFlag(cmd, &o.method, "method", "how to search; brute stops at order 3", magicBacktrack, magicBrute)
	intFlag(cmd, &o.max, "max", 1, math.MaxInt, "stop after this many squares (default: all)")
	choiceFlag(cmd, &o.format, "format", "how to print each square", magicLine, magicGrid)
	flags.BoolVar(&o.count, "count", false, "print only how many squares there are")
	flags.BoolVar(&o.hopeless, "hopeless", false, "print only whether some full line has the wrong sum")
	flags.BoolVar(&o.trace, "trace", false, "print each arrangement that the textbook search visits")
	threadsFlag(cmd, &o.threads)
	return cmd
}

func (o magicOptions) run(cmd *cobra.Command) error {
	if err := o.checkConflicts(cmd); err != nil {
		return err
	}
	start, err := o.start(cmd)
	if err != nil {
		return usageError{err}
	}
	if o.hopeless {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), start.Hopeless())
		return err
	}

	// A failed write must stop a search that may not write again for a long time.
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	bar, buffer := newProgress(cmd.ErrOrStderr()), bufio.NewWriter(cmd.OutOrStdout())
	var out io.Writer = buffer
	if isTerminal(cmd.OutOrStdout()) {
		out = bar.beside(cmd.OutOrStdout())
	}
	var last magic.Progress
	solver := magic.Solver{Threads: o.threads, Report: func(now magic.Progress) {
		if buffer.Flush() != nil {
			stop()
		}
		bar.update(now.Share, func() string { return describeMagic(now) })
		last = now
	}}
	err = o.search(ctx, solver, start, out)
	if errors.Is(err, magic.ErrTooLarge) {
		return usagef("%w; use --method backtrack", err)
	}
	bar.clear()
	err = cmp.Or(buffer.Flush(), err)
	cmd.PrintErrln(describeMagic(last))
	return err
}

func (o magicOptions) checkConflicts(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	var flags string
	switch {
	case o.count && o.hopeless:
		flags = "--count and --hopeless"
	case o.trace && (o.count || o.hopeless):
		flags = "--trace and --count or --hopeless"
	case o.trace && o.method == magicBrute:
		flags = "--trace, which shows backtracking, and --method brute"
	case o.hopeless && (given("method") || given("max")):
		flags = "--hopeless, which does not search, and --method or --max"
	case o.format == magicGrid && (o.count || o.hopeless || o.trace):
		flags = "--format grid and --count, --hopeless or --trace"
	default:
		return nil
	}
	return usagef("%s cannot be used together", flags)
}

// start returns the square to complete.
func (o magicOptions) start(cmd *cobra.Command) (magic.Square, error) {
	if !cmd.Flags().Changed("square") {
		return magic.Empty(o.order)
	}
	square, err := magic.Parse(o.square)
	if err != nil {
		return square, fmt.Errorf("--square: %w", err)
	}
	if cmd.Flags().Changed("order") && o.order != square.Order() {
		return square, fmt.Errorf("--order is %d, but --square has order %d", o.order, square.Order())
	}
	return square, nil
}

func (o magicOptions) search(ctx context.Context, solver magic.Solver, start magic.Square, out io.Writer) (err error) {
	if o.count && o.max == 0 && o.method == magicBacktrack {
		count, err := solver.Count(ctx, start)
		if err == nil {
			_, err = fmt.Fprintln(out, count)
		}
		return err
	}
	squares := solver.Backtrack
	if o.trace {
		squares = solver.Trace
	} else if o.method == magicBrute {
		squares = solver.Brute
	}
	found := 0
	for square, err := range squares(ctx, start) {
		if err == nil && !o.count {
			_, err = io.WriteString(out, o.render(square, found))
		}
		if err != nil {
			return err
		}
		if !o.trace || square.IsMagic() {
			found++
			if found == o.max {
				break
			}
		}
	}
	if o.count {
		_, err = fmt.Fprintln(out, found)
	}
	return err
}

// render formats a square, with its line breaks. others counts the squares printed before it.
func (o magicOptions) render(square magic.Square, others int) string {
	switch {
	case o.trace && square.Hopeless():
		return square.String() + " hopeless\n"
	case o.format == magicLine:
		return square.String() + "\n"
	}
	var grid strings.Builder
	if others > 0 {
		grid.WriteByte('\n')
	}
	n := square.Order()
	width := len(strconv.Itoa(n * n))
	for cell, number := range square.Numbers() {
		end := ' '
		if cell%n == n-1 {
			end = '\n'
		}
		fmt.Fprintf(&grid, "%*d%c", width, number, end)
	}
	return grid.String()
}

func describeMagic(p magic.Progress) string {
	return fmt.Sprintf("arrangements checked: %d, magic squares found: %d", p.Checked, p.Found)
}
