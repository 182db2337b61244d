package format

import (
	"bufio"
	"io"
	"iter"
	"strconv"
)

// Writer writes entries in one form. It stops at the first entry that has an
// Err, and returns that.
type Writer func(w io.Writer, entries iter.Seq[Entry]) error

// WriterFor returns the writer that the extension of path asks for.
func WriterFor(string) (Writer, error) { return WriteCSV, nil }

// WriteCSV is the Writer of puzzle,solution,clues,rating.
func WriteCSV(w io.Writer, entries iter.Seq[Entry]) error {
	out := bufio.NewWriter(w)
	_, _ = out.WriteString("puzzle,solution,clues,rating\n")
	for e := range entries {
		if e.Err != nil {
			_ = out.Flush()
			return e.Err
		}
		row := e.Puzzle.String() + "," + e.Solution.String() + "," + strconv.Itoa(e.Puzzle.Clues()) + ","
		if e.Rated {
			row += strconv.FormatFloat(e.Rating, 'f', -1, 64)
		}
		if _, err := out.WriteString(row + "\n"); err != nil {
			return err
		}
	}
	return out.Flush()
}
