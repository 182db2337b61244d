// Package writer writes puzzles in the text forms, and chooses the form by a file's name.
package writer

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
)

// Writer writes entries in one form. It stops at the first entry that has an
// Err, and returns that.
type Writer func(w io.Writer, entries iter.Seq[format.Entry]) error

// For returns the writer that the extension of path asks for, which may be parquet. It does not gzip.
func For(path string, parquet Writer) (Writer, error) {
	switch extension, zipped := format.ExtensionOf(path); extension {
	case ".parquet", ".pq":
		if zipped {
			return nil, errors.New("a Parquet file is compressed already: leave out .gz")
		}
		return parquet, nil
	case ".jsonl", ".ndjson":
		return textForm{line: jsonLine}.write, nil
	case ".json":
		return textForm{head: "[\n", between: ",", tail: "]\n", line: jsonLine}.write, nil
	case ".tsv", ".tab":
		return tableForm("\t").write, nil
	case ".txt", ".sdm":
		return textForm{classicOnly: true, line: func(e format.Entry, _ bool) string { return e.Puzzle.String() }}.write, nil
	case ".xlsx", ".xls", ".ods", ".npy", ".npz", ".pt", ".pkl", ".h5", ".arrow", ".feather", ".xml",
		".zip", ".tar", ".tgz", ".zst", ".bz2", ".xz", ".pdf", ".png", ".safetensors":
		return nil, fmt.Errorf("%s files are not written: use .csv, .tsv, .jsonl, .json or .txt, with .gz if wanted, or .parquet", extension)
	}
	return CSV, nil
}

// CSV is the Writer of puzzle,solution,clues,rating.
func CSV(w io.Writer, entries iter.Seq[format.Entry]) error { return tableForm(",").write(w, entries) }

// textForm is a form with a line for each entry.
type textForm struct {
	head, between, tail string
	variantHead         string // stands above the first variant, in place of head if that comes first
	classicOnly         bool
	line                func(e format.Entry, variants bool) string
}

func (f textForm) write(w io.Writer, entries iter.Seq[format.Entry]) error {
	out := bufio.NewWriter(w) // which keeps its first error
	line, before, variants := "", f.head, false
	for e := range entries {
		if err := Check(e); err != nil {
			return errors.Join(err, out.Flush())
		}
		if !variants && e.Puzzle.Graph().Variant() != "" {
			before, variants = cmp.Or(f.variantHead, before), true
			if f.classicOnly {
				return errors.New("a file with a puzzle a line cannot hold a variant: write .csv, .tsv, .jsonl, .json or .parquet")
			}
		}
		line, before = before+f.line(e, variants)+"\n", f.between
		// Each write ends with a line, so a kill leaves no half record in a pipe.
		if len(line) > out.Available() {
			_ = out.Flush()
		}
		if _, err := out.WriteString(line); err != nil {
			return err
		}
	}
	if line == "" {
		_, _ = out.WriteString(f.head)
	}
	_, _ = out.WriteString(f.tail)
	return out.Flush()
}

func tableForm(separator string) textForm {
	head := strings.ReplaceAll("puzzle,solution,clues,rating", ",", separator)
	return textForm{head: head + "\n", variantHead: head + separator + "variant\n", line: func(e format.Entry, variants bool) string {
		fields := []string{e.Puzzle.String(), e.Solution.String(), strconv.Itoa(e.Puzzle.Clues()), ""}
		if e.Rated {
			fields[3] = strconv.FormatFloat(e.Rating, 'f', -1, 64)
		}
		if variants {
			fields = append(fields, e.Puzzle.Graph().Variant())
		}
		return strings.Join(fields, separator)
	}}
}

func jsonLine(e format.Entry, variants bool) string {
	text, _ := json.Marshal(struct { // Check has refused the ratings that JSON lacks
		Puzzle   string   `json:"puzzle"`
		Solution *string  `json:"solution"`
		Clues    int      `json:"clues"`
		Rating   *float64 `json:"rating"`
		Variant  *string  `json:"variant,omitempty"`
	}{e.Puzzle.String(), OrNull(e.Solution.String(), !e.Solution.IsZero()), e.Puzzle.Clues(), OrNull(e.Rating, e.Rated), OrNull(e.Puzzle.Graph().Variant(), variants)})
	return string(text)
}

// OrNull returns a field that may be missing.
func OrNull[T string | float64](value T, present bool) *T {
	if !present {
		return nil
	}
	return &value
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
