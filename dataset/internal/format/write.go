package format

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Writer writes entries in one form. It stops at the first entry that has an
// Err, and returns that.
type Writer func(w io.Writer, entries iter.Seq[Entry]) error

// WriterFor returns the writer that the extension of path asks for.
func WriterFor(path string) (Writer, error) {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	write := WriteCSV
	switch extension := filepath.Ext(name); extension {
	case ".parquet", ".pq":
		if zipped {
			return nil, errors.New("a Parquet file is compressed already: leave out .gz")
		}
		return writeParquet, nil
	case ".jsonl", ".ndjson":
		write = textForm{appendEntry: appendJSON}.write
	case ".json":
		write = textForm{head: "[\n", between: ",", tail: "]\n", appendEntry: appendJSON}.write
	case ".tsv", ".tab":
		write = tableForm('\t').write
	case ".txt", ".sdm":
		write = textForm{plain: true, appendEntry: appendLine}.write
	case ".xlsx", ".xls", ".ods", ".npy", ".npz", ".pt", ".pkl", ".h5", ".arrow", ".feather", ".xml",
		".zip", ".tar", ".tgz", ".zst", ".bz2", ".xz", ".pdf", ".png", ".safetensors":
		return nil, fmt.Errorf("%s files are not written: use .csv, .tsv, .jsonl, .json or .txt, with .gz if wanted, or .parquet", extension)
	}
	if !zipped {
		return write, nil
	}
	return func(w io.Writer, entries iter.Seq[Entry]) error {
		out := gzip.NewWriter(w)
		if err := write(out, entries); err != nil {
			return err // left without its trailer, so that it cannot pass for whole
		}
		return out.Close()
	}, nil
}

// WriteCSV is the Writer of puzzle,solution,clues,rating.
func WriteCSV(w io.Writer, entries iter.Seq[Entry]) error { return tableForm(',').write(w, entries) }

// textForm is a form with a line for each entry.
type textForm struct {
	head, between, tail string
	variantHead         string
	plain               bool // it cannot hold a variant
	appendEntry         func(line []byte, e Entry, variants bool) []byte
}

func (f textForm) write(w io.Writer, entries iter.Seq[Entry]) error {
	out := bufio.NewWriter(w)
	var line []byte
	started, variants := false, false
	for e := range entries {
		if !started {
			head := f.head
			if started, variants = true, isVariant(e) && !f.plain; variants && f.variantHead != "" {
				head = f.variantHead
			}
			_, _ = out.WriteString(head) // the error stays in out
		}
		if err := checkWritable(e, variants); err != nil {
			return errors.Join(err, out.Flush())
		}
		line = f.appendEntry(line, e, variants)
		// Each write ends with a line, so a kill leaves no half record in a pipe.
		if len(line) > out.Available() {
			_ = out.Flush()
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
		line = append(line[:0], f.between...)
	}
	if !started {
		_, _ = out.WriteString(f.head)
	}
	_, _ = out.WriteString(f.tail)
	return out.Flush()
}

func tableForm(separator byte) textForm {
	return textForm{
		head:        strings.ReplaceAll("puzzle,solution,clues,rating\n", ",", string(rune(separator))),
		variantHead: strings.ReplaceAll("puzzle,solution,clues,rating,variant\n", ",", string(rune(separator))),
		appendEntry: func(line []byte, e Entry, variants bool) []byte {
			line, _ = e.Puzzle.AppendText(line)
			line, _ = e.Solution.AppendText(append(line, separator))
			line = strconv.AppendInt(append(line, separator), int64(e.Puzzle.Clues()), 10)
			if line = append(line, separator); e.Rated {
				line = appendRating(line, e.Rating)
			}
			if variants {
				line = append(append(line, separator), e.Puzzle.Graph().Variant()...)
			}
			return append(line, '\n')
		},
	}
}

func appendLine(line []byte, e Entry, _ bool) []byte {
	line, _ = e.Puzzle.AppendText(line)
	return append(line, '\n')
}

func appendRating(line []byte, rating float64) []byte {
	return strconv.AppendFloat(line, rating, 'f', -1, 64)
}

var errUnusualShape = errors.New("a board in a field must have the usual boxes")

func isUsualShape(board graph.Board) bool { return board.Graph() == graphOf(board.Graph().Size()) }

func isVariant(e Entry) bool { return !e.Puzzle.IsZero() && e.Puzzle.Graph().Variant() != "" }

// checkWritable refuses an entry that would not read back as it is.
func checkWritable(e Entry, variants bool) error {
	switch {
	case e.Err != nil:
		return e.Err
	case e.Puzzle.IsZero():
		return errors.New("a record has no puzzle")
	case isVariant(e) && !variants:
		return errors.New("there is no column for this record's variant: write CSV, JSON or Parquet, with a variant first")
	case e.Rated && (math.IsNaN(e.Rating) || math.IsInf(e.Rating, 0)):
		return fmt.Errorf("a record has the rating %v", e.Rating)
	}
	return nil
}
