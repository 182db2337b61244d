package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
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

// open returns the puzzles that the command line names, in order, and the files that they come from.
// In the stream, a *dataset.RecordError is one invalid puzzle, and any other error is a failure that ends it.
func (in *puzzleInput) open(cmd *cobra.Command, args []string) (_ recordStream, files []string, err error) {
	in.reader.Timeout = timeoutOf(cmd)
	switch hasText := len(in.texts) > 0; {
	case hasText && len(args) > 0:
		return nil, nil, usagef("give --puzzle or files, not both (quote a puzzle that has spaces)")
	case hasText:
		records := chain(in.texts, func(text string) recordStream { return answer.Read(cmd.Context(), text, in.reader) })
		return withWarnings(cmd, records), nil, nil
	case len(args) == 0 && isTerminal(cmd.InOrStdin()):
		return nil, nil, usagef("no puzzle: give --puzzle TEXT, a file, or - to type puzzles in")
	case len(args) == 0:
		args = []string{stdinArgument}
	}
	return readPaths(cmd, in.reader, args...), args, checkFiles(cmd, args)
}

func addReaderFlags(cmd *cobra.Command, reader *dataset.Reader) {
	textFlag(cmd, &reader.Variant, "variant", "string", "the `TERMS` of the rules, such as diagonal, for puzzles that have none of their own", checkTerms)
	coloursFlag(cmd, &reader.Colours, "colour DIMACS graphs with `K` colours")
}

// checkTerms accepts terms that suit a board of some size. It explains faulty ones by their likeliest size.
func checkTerms(terms string) error {
	for size := graph.MinSize; size <= graph.MaxLargeSize; size++ {
		if _, err := graph.NewVariant(size, terms); err == nil {
			return nil
		}
	}
	size := graph.Classic().Size()
	for term := range strings.FieldsSeq(terms) {
		if labels, ok := strings.CutPrefix(term, "regions="); ok {
			size = min(max(int(math.Round(math.Sqrt(float64(len(labels))))), graph.MinSize), graph.MaxSize)
		}
	}
	_, err := graph.NewVariant(size, terms)
	return err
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

// readPaths chains files, of which "-" is standard input.
func readPaths(cmd *cobra.Command, reader dataset.Reader, paths ...string) recordStream {
	reader.Timeout = timeoutOf(cmd)
	records := chain(paths, func(path string) recordStream {
		if path == stdinArgument {
			return reader.Read(cmd.Context(), cmd.InOrStdin(), stdinName)
		}
		return reader.ReadFile(cmd.Context(), path)
	})
	return withWarnings(cmd, records)
}

// withWarnings passes records on, and warns of those that may not be what their input meant.
func withWarnings(cmd *cobra.Command, records recordStream) recordStream {
	return func(yield func(dataset.Record, error) bool) {
		for record, err := range records {
			if p := record.Problem; p != nil && p.Loops > 0 {
				warnOnce(cmd, fmt.Sprintf("%s: left out %s, since no vertex can differ from itself", p.Name, counted(p.Loops, "loop")))
			}
			if record.ProseUnchecked {
				warnOnce(cmd, record.Fault(errProseUnchecked).Error())
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

var errProseUnchecked = errors.New("the setter's words were not checked, since search gave up: a rule that stands only there is not applied")

// warned has each command with each of its warnings, since a file may be read several times.
var warned sync.Map

func warnOnce(cmd *cobra.Command, warning string) {
	if _, before := warned.LoadOrStore([2]any{cmd, warning}, nil); !before {
		warnf(cmd, "%s", warning)
	}
}

// timeoutOf returns the --timeout of a command, or 0 if it has none.
func timeoutOf(cmd *cobra.Command) (timeout time.Duration) {
	if flag := cmd.Flags().Lookup("timeout"); flag != nil {
		timeout, _ = time.ParseDuration(flag.Value.String())
	}
	return timeout
}

func isBadRecord(err error) bool {
	_, isBad := errors.AsType[*dataset.RecordError](err)
	return isBad
}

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
	return func(yield func(dataset.Record, error) bool) {
		in.skipped, in.first = 0, nil
		for record, err := range dataset.Checked(readPaths(cmd, in.reader, paths...)) {
			if in.skipInvalid && isBadRecord(err) {
				in.skip(err)
			} else if !yield(record, adviseSkipping(err)) || err != nil {
				return
			}
		}
	}
}

func (in *checkedInput) skip(err error) {
	in.skipped++
	in.first = cmp.Or(in.first, err)
}

// adviseSkipping adds the way out to the fault of a record.
func adviseSkipping(err error) error {
	if isBadRecord(err) {
		return fmt.Errorf("%w (--skip-invalid leaves such records out)", err)
	}
	return err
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
