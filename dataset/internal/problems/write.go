package problems

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// Form is a way to write problems.
type Form struct {
	name   string
	single bool
	write  func(*bufio.Writer, Problem) error
}

// JSONLines has a problem on each line.
var JSONLines = Form{write: writeJSON}

// FormOf returns the form that a file's extension names.
func FormOf(path string) (Form, error) {
	switch extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")); extension {
	case ".jsonl", ".ndjson":
		return JSONLines, nil
	case ".dlx":
		return Form{extension, true, writeDLX}, nil
	case ".cnf":
		return Form{extension, true, writeCNF}, nil
	}
	return Form{}, fmt.Errorf("%s: problems are written as .jsonl, or a single one as .dlx or .cnf, with .gz if wanted", path)
}

// Write stops at the first error in problems, and returns it after writing those before.
func (f Form) Write(w io.Writer, problems iter.Seq2[Problem, error]) error {
	out, written := bufio.NewWriterSize(w, 1<<16), 0
	for p, err := range problems {
		if err == nil && f.single && written > 0 {
			err = fmt.Errorf("a %s file holds one problem, and there are more: write .jsonl", f.name)
		}
		if err == nil {
			err = f.write(out, p)
		}
		if err == nil {
			err = out.Flush()
		}
		if err != nil {
			return err
		}
		written++
	}
	if f.single && written == 0 {
		return fmt.Errorf("a %s file holds one problem, and there is none", f.name)
	}
	return nil
}

// writeComments writes the name and the labels of p on lines that start with a mark.
func writeComments(out *bufio.Writer, mark string, p Problem) {
	for _, text := range []string{p.Name, strings.TrimSuffix(p.labels, ",")} {
		if text != "" {
			fmt.Fprintln(out, mark, strings.ReplaceAll(words.Printable(text), "|", "/"))
		}
	}
}

// maxPairwise is the most options of an item that exclude each other by a clause for each
// pair. Solvers like those best, but their number grows with the square.
const maxPairwise = 32

// writeCNF has variable i+1 for option i. The later variables follow from those, so the
// formula has as many models as the problem has solutions.
func writeCNF(out *bufio.Writer, p Problem) error {
	l, _ := p.listed()
	covering := make([][]int, len(l.items))
	for option, items := range l.options {
		for _, i := range items {
			covering[i] = append(covering[i], option+1)
		}
	}
	clauses := 0
	variables := encode(l, covering, func(...int) { clauses++ })
	writeComments(out, "c", p)
	fmt.Fprintf(out, "c variable i+1 is option i, of %d options\np cnf %d %d\n", len(l.options), variables, clauses)
	encode(l, covering, func(literals ...int) {
		line := out.AvailableBuffer()
		for _, literal := range literals {
			line = append(strconv.AppendInt(line, int64(literal), 10), ' ')
		}
		_, _ = out.Write(append(line, "0\n"...)) // out keeps its first error
	})
	return nil
}

// encode passes on the clauses of every item, and returns the number of variables.
func encode(l *listing, covering [][]int, clause func(literals ...int)) (variables int) {
	variables = len(l.options)
	for i, options := range covering {
		if i < l.primary {
			clause(options...)
		}
		if len(options) <= maxPairwise {
			for n, x := range options {
				for _, y := range options[:n] {
					clause(-y, -x)
				}
			}
			continue
		}
		// A sequential counter: each new variable is true if one of the options so far is.
		before := options[0]
		for _, x := range options[1:] {
			variables++
			clause(-before, -x)
			clause(-before, variables)
			clause(-x, variables)
			clause(before, x, -variables)
			before = variables
		}
	}
	return variables
}
