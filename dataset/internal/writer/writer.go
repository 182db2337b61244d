// Package writer writes puzzles in the text forms, and chooses the form by a file's name.
package writer

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
)

// Writer writes entries in one form. It stops at the first entry that has an
// Err, and returns that.
type Writer func(w io.Writer, entries iter.Seq[format.Entry]) error

// For returns the writer that the extension of path asks for, which may be parquet.
func For(path string, parquet Writer) (Writer, error) {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	write := CSV
	switch extension := filepath.Ext(name); extension {
	case ".parquet", ".pq":
		if zipped {
			return nil, errors.New("a Parquet file is compressed already: leave out .gz")
		}
		return parquet, nil
	case ".jsonl", ".ndjson":
		write = textForm{appendEntry: appendJSON}.write
	case ".json":
		write = textForm{head: "[\n", between: ",", tail: "]\n", appendEntry: appendJSON}.write
	case ".tsv", ".tab":
		write = tableForm("\t").write
	case ".txt", ".sdm":
		write = textForm{classicOnly: true, appendEntry: appendLine}.write
	case ".xlsx", ".xls", ".ods", ".npy", ".npz", ".pt", ".pkl", ".h5", ".arrow", ".feather", ".xml",
		".zip", ".tar", ".tgz", ".zst", ".bz2", ".xz", ".pdf", ".png", ".safetensors":
		return nil, fmt.Errorf("%s files are not written: use .csv, .tsv, .jsonl, .json or .txt, with .gz if wanted, or .parquet", extension)
	}
	if !zipped {
		return write, nil
	}
	return func(w io.Writer, entries iter.Seq[format.Entry]) error {
		out := gzip.NewWriter(w)
		if err := write(out, entries); err != nil {
			return err // left without its trailer, so that it cannot pass for whole
		}
		return out.Close()
	}, nil
}

// CSV is the Writer of puzzle,solution,clues,rating.
func CSV(w io.Writer, entries iter.Seq[format.Entry]) error { return tableForm(",").write(w, entries) }

// textForm is a form with a line for each entry.
type textForm struct {
	head, between, tail string
	variantHead         string // stands above the first variant, in place of head if that comes first
	classicOnly         bool
	appendEntry         func(line []byte, e format.Entry, variants bool) []byte
}

func (f textForm) write(w io.Writer, entries iter.Seq[format.Entry]) error {
	out := bufio.NewWriter(w) // which keeps its first error
	var line []byte
	before, variants := f.head, false
	for e := range entries {
		if err := Check(e); err != nil {
			return errors.Join(err, out.Flush())
		}
		if !variants && e.Puzzle.Graph().Variant() != "" {
			if before, variants = cmp.Or(f.variantHead, before), true; f.classicOnly {
				return errors.New("a file with a puzzle a line cannot hold a variant: write .csv, .tsv, .jsonl, .json or .parquet")
			}
		}
		line, before = f.appendEntry(append(line[:0], before...), e, variants), f.between
		// Each write ends with a line, so a kill leaves no half record in a pipe.
		if len(line) > out.Available() {
			_ = out.Flush()
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	if line == nil {
		_, _ = out.WriteString(f.head)
	}
	_, _ = out.WriteString(f.tail)
	return out.Flush()
}

func tableForm(separator string) textForm {
	head := strings.ReplaceAll("puzzle,solution,clues,rating", ",", separator)
	return textForm{
		head: head + "\n", variantHead: head + separator + "variant\n",
		appendEntry: func(line []byte, e format.Entry, variants bool) []byte {
			line, _ = e.Puzzle.AppendText(line)
			line, _ = e.Solution.AppendText(append(line, separator...))
			line = strconv.AppendInt(append(line, separator...), int64(e.Puzzle.Clues()), 10)
			if line = append(line, separator...); e.Rated {
				line = strconv.AppendFloat(line, e.Rating, 'f', -1, 64)
			}
			if variants {
				line = append(append(line, separator...), e.Puzzle.Graph().Variant()...)
			}
			return append(line, '\n')
		},
	}
}

func appendLine(line []byte, e format.Entry, _ bool) []byte {
	line, _ = e.Puzzle.AppendText(line)
	return append(line, '\n')
}

func appendJSON(line []byte, e format.Entry, variants bool) []byte {
	line, _ = e.Puzzle.AppendText(append(line, `{"puzzle":"`...))
	if line = append(line, `","solution":`...); e.Solution.IsZero() {
		line = append(line, "null"...)
	} else {
		line, _ = e.Solution.AppendText(append(line, '"'))
		line = append(line, '"')
	}
	line = strconv.AppendInt(append(line, `,"clues":`...), int64(e.Puzzle.Clues()), 10)
	if line = append(line, `,"rating":`...); e.Rated {
		line = strconv.AppendFloat(line, e.Rating, 'f', -1, 64)
	} else {
		line = append(line, "null"...)
	}
	if variants {
		line = strconv.AppendQuote(append(line, `,"variant":`...), e.Puzzle.Graph().Variant())
	}
	return append(line, "}\n"...)
}

// Check refuses an entry that would not read back as it is.
func Check(e format.Entry) error {
	switch {
	case e.Err != nil:
		return e.Err
	case e.Puzzle.IsZero():
		return errors.New("a record has no puzzle")
	case !e.Solution.IsZero() && e.Solution.Graph() != e.Puzzle.Graph():
		return errors.New("a record's solution has another size or other rules than its puzzle")
	case e.Rated && (math.IsNaN(e.Rating) || math.IsInf(e.Rating, 0)):
		return fmt.Errorf("a record has the rating %v", e.Rating)
	}
	return nil
}
