package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
	"github.com/sudokugnn/sudokugnn/graph"
)

// ErrNoPuzzles is wrapped by the error for an input that holds no record at all.
var ErrNoPuzzles = errors.New("no puzzles found")

// Read yields the records of r, whose form it recognises from the content:
// lines, grids, tables, JSON or Parquet, gzipped or not; or problems in JSON, in Knuth's
// text or as a DIMACS graph. A name that ends in .dlx or .col settles the form. Errors cite name.
//
// A [*RecordError] stands for one bad record, and the stream goes on. Where
// givens break the rules, the record that comes with it has its Puzzle. Any other error
// ends the stream. A file in which nothing reads gives one RecordError. Solutions are handed over as written; see [Checked].
//
// A puzzle is yielded as soon as its last line has arrived, so r may be a pipe
// that waits for the answer. Cancelling ctx does not interrupt a blocked read.
func Read(ctx context.Context, r io.Reader, name string) iter.Seq2[Record, error] {
	return Reader{}.Read(ctx, r, name)
}

// Reader holds the options of reading. The zero Reader is that of [Read].
type Reader struct {
	// Variant is the terms, as [graph.NewVariant] takes them, for the records
	// that have none of their own. They are added to the rules of a link.
	Variant string
	// Colours is the number of colours for a DIMACS graph, which states none.
	// With it, any other problem is a bad record.
	Colours int
	// Column names a column or key whose value each record gets. One that lacks it is a bad record.
	Column string
	// Timeout, if set, bounds the search that checks the prose of each link.
	Timeout time.Duration
}

// Read is the function [Read] with the options of o.
func (o Reader) Read(ctx context.Context, r io.Reader, name string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		empty, stopped := true, false
		options := format.Options{Name: name, Variant: o.Variant, Colours: o.Colours, Column: o.Column, Timeout: o.Timeout, Parquet: readParquet}
		err := format.Read(ctx, r, options, func(entry format.Entry) bool {
			empty, stopped = false, !yield(recordOf(entry, name))
			return !stopped
		})
		if err == nil && empty {
			err = ErrNoPuzzles
		}
		if err != nil && !stopped {
			yield(Record{}, named(name, err))
		}
	}
}

// ReadFile is [Read] for the file at path, which is open only while the stream
// is being read. The stream may be read more than once.
func ReadFile(ctx context.Context, path string) iter.Seq2[Record, error] {
	return Reader{}.ReadFile(ctx, path)
}

// ReadFile is the function [ReadFile] with the options of o.
func (o Reader) ReadFile(ctx context.Context, path string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer file.Close()
		o.Read(ctx, file, path)(yield)
	}
}

func recordOf(entry format.Entry, name string) (Record, error) {
	record := Record{
		Puzzle: entry.Puzzle, Solution: entry.Solution, Rating: entry.Rating, Rated: entry.Rated, Line: entry.Line,
		Column: entry.Column, Prose: entry.Prose, ProseUnchecked: entry.ProseUnchecked, Terms: entry.Terms,
		Problem: entry.Problem, source: name, unreadable: entry.SolutionErr,
	}
	if p := record.Problem; p != nil && p.Name == "" {
		p.Name = record.place()
	}
	if entry.Err != nil {
		return record, &RecordError{name, entry.Line, entry.Text, entry.Err}
	}
	if record.Problem == nil {
		if err := record.Puzzle.Check(); err != nil {
			return record, record.Fault(withLatinHint(record.Puzzle, err))
		}
	}
	return record, nil
}

// withLatinHint adds the way out to the clash of a large board that is a sound Latin square, as printed ones are.
func withLatinHint(puzzle graph.Board, clash error) error {
	if square, err := puzzle.WithVariant("latin"); err == nil && puzzle.Graph().IsLarge() && square.Check() == nil {
		return fmt.Errorf("%w; if it is a Latin square, say so with --variant latin", clash)
	}
	return clash
}

// named puts the name of the input before err, unless err has a path already.
func named(name string, err error) error {
	if name == "" || errors.As(err, new(*os.PathError)) {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}
