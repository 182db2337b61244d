package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

const (
	stdinArgument = "-"
	stdinName     = "standard input"
)

// recordStream is the records of some inputs, each with its error.
type recordStream = iter.Seq2[dataset.Record, error]

// puzzleInput is the [--puzzle TEXT | FILE... | -] of solve and count.
type puzzleInput struct {
	texts  []string
	reader dataset.Reader
}

func (in *puzzleInput) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&in.texts, "puzzle", nil, "a puzzle as `TEXT`, on one line or as a grid; may be repeated")
	addReaderFlags(cmd, &in.reader)
}

// records returns the puzzles that the command line names, in order. In the
// stream, a *dataset.RecordError is one invalid puzzle, and any other error is
// a failure that ends it.
func (in *puzzleInput) records(cmd *cobra.Command, files []string) (recordStream, error) {
	in.reader.Timeout = timeoutOf(cmd)
	switch hasText := len(in.texts) > 0; {
	case hasText && len(files) > 0:
		return nil, usagef("give --puzzle or files, not both (quote a puzzle that has spaces)")
	case hasText:
		return in.textRecords(cmd.Context()), nil
	case len(files) > 0:
		return in.fileRecords(cmd, files)
	}
	if stdin, ok := cmd.InOrStdin().(io.Writer); ok && isTerminal(stdin) {
		return nil, usagef("no puzzle: give --puzzle TEXT, a file, or - to type puzzles in")
	}
	return in.fileRecords(cmd, []string{stdinArgument})
}

// textRecords chains the texts of --puzzle.
func (in *puzzleInput) textRecords(ctx context.Context) recordStream {
	return chain(in.texts, func(text string) recordStream { return answer.Read(ctx, text, in.reader) })
}

// chain yields the records of one input after another, up to the first failure.
func chain(inputs []string, read func(string) recordStream) recordStream {
	return func(yield func(dataset.Record, error) bool) {
		for _, input := range inputs {
			for record, err := range read(input) {
				if !yield(record, err) || err != nil && !isBadRecord(err) {
					return
				}
			}
		}
	}
}

// fileRecords chains files, of which "-" is standard input. One that is missing
// is found before any is read.
func (in *puzzleInput) fileRecords(cmd *cobra.Command, files []string) (recordStream, error) {
	for _, path := range files {
		if err := checkExists(path); err != nil {
			return nil, err
		}
	}
	return chain(files, func(path string) recordStream { return readPath(cmd, path, in.reader) }), nil
}

func checkExists(path string) error {
	if path == stdinArgument {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case path == "":
		return usagef("the name of a file is empty")
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder: name the files in it", path)
	case err == nil:
		return nil
	case len(path) >= 16 && strings.Trim(path, ".0123456789ABCDEFGHIJKLMNOP_*") == "":
		return usagef("there is no file %q: to give the puzzle itself, put --puzzle before it", path)
	}
	return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
}

// readPath reads one file, or standard input for "-".
func readPath(cmd *cobra.Command, path string, reader dataset.Reader) recordStream {
	reader.Timeout = timeoutOf(cmd)
	records := reader.ReadFile(cmd.Context(), path)
	if path == stdinArgument {
		records = reader.Read(cmd.Context(), cmd.InOrStdin(), stdinName)
	}
	return func(yield func(dataset.Record, error) bool) {
		for record, err := range records {
			if p := record.Problem; p != nil && p.Loops > 0 {
				warnOfLoops(cmd, p)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// warnedOfLoops has each command and graph that was warned of, since a file may be read several times.
var warnedOfLoops sync.Map

func warnOfLoops(cmd *cobra.Command, graph *dataset.Problem) {
	if _, warned := warnedOfLoops.LoadOrStore([2]any{cmd, graph.Name}, nil); !warned {
		warnf(cmd, "%s: left out %s, since no vertex can differ from itself", graph.Name, words.Count(graph.Loops, "loop"))
	}
}

// timeoutOf returns the --timeout of a command, or 0 if it has none.
func timeoutOf(cmd *cobra.Command) (timeout time.Duration) {
	if flag := cmd.Flags().Lookup("timeout"); flag != nil {
		timeout, _ = time.ParseDuration(flag.Value.String())
	}
	return timeout
}

func isBadRecord(err error) bool { return errors.As(err, new(*dataset.RecordError)) }

// checkedInput is the data of train, eval and convert, which stop at a bad record or a
// wrong solution unless --skip-invalid is given.
type checkedInput struct {
	reader      dataset.Reader
	skipInvalid bool
	skipped     int
	first       error // the first fault that was skipped
}

func (in *checkedInput) addFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&in.skipInvalid, "skip-invalid", false, "leave out bad records and wrong solutions, instead of stopping")
	addReaderFlags(cmd, &in.reader)
}

// records yields the good records of files, of which "-" is standard input. Any
// error ends the stream. Each pass over the stream counts the skipped afresh.
func (in *checkedInput) records(cmd *cobra.Command, paths ...string) recordStream {
	all := chain(paths, func(path string) recordStream { return readPath(cmd, path, in.reader) })
	return func(yield func(dataset.Record, error) bool) {
		in.skipped, in.first = 0, nil
		for record, err := range dataset.Checked(all) {
			if err != nil && isBadRecord(err) {
				if in.skipInvalid {
					in.skipped, in.first = in.skipped+1, cmp.Or(in.first, err)
					continue
				}
				err = fmt.Errorf("%w (--skip-invalid leaves such records out)", err)
			}
			if !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// reportSkipped tells standard error how many records were left out, if any were.
func (in *checkedInput) reportSkipped(cmd *cobra.Command) {
	switch {
	case in.skipped == 1:
		cmd.PrintErrf("skipped 1 invalid record: %v\n", in.first)
	case in.skipped > 1:
		cmd.PrintErrf("skipped %d invalid records; the first: %v\n", in.skipped, in.first)
	}
}

var filesOfPuzzles = arguments(1, math.MaxInt, `files of puzzles, or "-"`)
