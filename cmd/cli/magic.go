package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/search/magic"
)

type magicMethod string

const (
	magicBacktrack magicMethod = "backtrack"
	magicBrute     magicMethod = "brute"
)

type magicFormat string

const (
	magicLine magicFormat = "line"
	magicGrid magicFormat = "grid"
)

type magicOptions struct {
	order, max, threads    int
	square                 string
	method                 magicMethod
	format                 magicFormat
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
	out := magicOutput{bufio.NewWriter(cmd.OutOrStdout()), newProgress(cmd.ErrOrStderr()), isTerminal(cmd.OutOrStdout())}
	var last magic.Progress
	solver := magic.Solver{Threads: o.threads, Report: func(now magic.Progress) {
		if out.buffer.Flush() != nil {
			stop()
		}
		out.bar.update(now.Share, func() string { return describeMagic(now) })
		last = now
	}}
	err = o.search(ctx, solver, start, out)
	if errors.Is(err, magic.ErrTooLarge) {
		return usagef("%w; use --method backtrack", err)
	}
	out.bar.clear()
	err = cmp.Or(out.buffer.Flush(), err)
	cmd.PrintErrln(describeMagic(last))
	return err
}

func (o magicOptions) checkConflicts(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, conflict := range []struct {
		found bool
		flags string
	}{
		{o.count && o.hopeless, "--count and --hopeless"},
		{o.count && o.trace, "--count and --trace"},
		{o.hopeless && o.trace, "--hopeless and --trace"},
		{o.trace && o.method == magicBrute, "--trace, which shows backtracking, and --method brute"},
		{o.hopeless && given("method"), "--hopeless, which does not search, and --method"},
		{o.hopeless && given("max"), "--hopeless, which does not search, and --max"},
		{o.format == magicGrid && (o.count || o.hopeless || o.trace), "--format grid and --count, --hopeless or --trace"},
	} {
		if conflict.found {
			return usagef("%s cannot be used together", conflict.flags)
		}
	}
	return nil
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

func (o magicOptions) search(ctx context.Context, solver magic.Solver, start magic.Square, out magicOutput) error {
	if o.count && o.max == 0 && o.method == magicBacktrack {
		count, err := solver.Count(ctx, start)
		if err != nil {
			return err
		}
		return out.println(strconv.FormatInt(count, 10))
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
			err = out.println(o.render(square, found))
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
		return out.println(strconv.Itoa(found))
	}
	return nil
}

// magicOutput buffers the results, except on a terminal, which they share with the bar.
type magicOutput struct {
	buffer   *bufio.Writer
	bar      *progress
	terminal bool
}

func (out magicOutput) println(text string) error {
	if out.terminal {
		out.bar.clear()
	}
	if _, err := out.buffer.WriteString(text + "\n"); err != nil || !out.terminal {
		return err
	}
	return out.buffer.Flush()
}

// render formats a square. others counts the squares printed before it.
func (o magicOptions) render(square magic.Square, others int) string {
	switch {
	case o.trace && square.Hopeless():
		return square.String() + " hopeless"
	case o.format == magicLine:
		return square.String()
	case others > 0:
		return "\n" + magicGridOf(square)
	default:
		return magicGridOf(square)
	}
}

func magicGridOf(square magic.Square) string {
	n := square.Order()
	width := len(strconv.Itoa(n * n))
	var grid strings.Builder
	for cell, number := range square.Numbers() {
		end := ' '
		if cell%n == n-1 {
			end = '\n'
		}
		fmt.Fprintf(&grid, "%*d%c", width, number, end)
	}
	return strings.TrimSuffix(grid.String(), "\n")
}

func describeMagic(p magic.Progress) string {
	return fmt.Sprintf("arrangements checked: %d, magic squares found: %d", p.Checked, p.Found)
}
