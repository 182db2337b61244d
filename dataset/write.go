package dataset

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
	"github.com/sudokugnn/sudokugnn/dataset/internal/writer"
	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
)

// Write writes records as CSV with the header puzzle,solution,clues,rating. A
// missing solution or rating is an empty field. It stops at the first error in
// records and returns it, after writing the whole rows that came before.
//
// Variants have a fifth column, variant. If classic puzzles come first, it
// starts under a second header.
func Write(w io.Writer, records iter.Seq2[Record, error]) error {
	return writer.CSV(w, entriesOf(records))
}

// WriteFile writes records in the form that the extension of path names:
// .parquet, .jsonl, .json, .tsv, .txt or .sdm (a puzzle a line, and nothing
// else), and otherwise the CSV of [Write]. A further .gz compresses the text
// forms. A variant is an error in .txt and .sdm, and in Parquet if the first
// 10,000 records are all classic.
//
// The file appears whole or not at all: after any error, in records too, an
// earlier file at path is as it was. A folder that cannot be written is found
// before the first record is asked for.
func WriteFile(path string, records iter.Seq2[Record, error]) error {
	write, err := writer.For(path, writeParquet)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return writeWhole(path, func(w io.Writer) error { return write(w, entriesOf(records)) })
}

// writeWhole writes a file whole or not at all, and gzips it if its name says so.
func writeWhole(path string, write func(io.Writer) error) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if _, zipped := format.ExtensionOf(path); !zipped {
			return write(w)
		}
		out := gzip.NewWriter(w)
		if err := write(out); err != nil {
			return err // left without its trailer, so that it cannot pass for whole
		}
		return out.Close()
	})
}

func entriesOf(records iter.Seq2[Record, error]) iter.Seq[format.Entry] {
	return func(yield func(format.Entry) bool) {
		for record, err := range records {
			entry := format.Entry{Puzzle: record.Puzzle, Solution: record.Solution, Rating: record.Rating, Rated: record.Rated, Err: err}
			if err == nil && record.Problem != nil {
				entry.Err = errors.New("a problem is no board: write it with WriteProblems")
			}
			if !yield(entry) {
				return
			}
		}
	}
}
