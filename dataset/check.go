package dataset

import (
	"fmt"
	"iter"

	"github.com/sudokugnn/sudokugnn/graph"
)

// RecordError reports one record that cannot be used. The stream goes on after it.
type RecordError struct {
	// Name is the name of the input, if it has one.
	Name string
	// Line is the line of the fault, from 1. It is the row in a Parquet file.
	Line int
	// Text is the record as it was written, cut short if it is very long.
	Text string
	// Err says what is wrong. It is a [*graph.ClashError] where two givens clash.
	Err error
}

func (e *RecordError) Error() string {
	switch {
	case e.Line == 0 && e.Name == "":
		return e.Err.Error()
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	case e.Name == "":
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

func (e *RecordError) Unwrap() error { return e.Err }

// Fault returns the error that blames a record, in its place in its file.
func (r Record) Fault(err error) *RecordError {
	return &RecordError{r.source, r.Line, r.Puzzle.String(), err}
}

// Checked passes records on, and pairs a [*RecordError] with each one whose
// solution is unreadable, is not full, breaks the rules or changes a given. A
// record without a solution passes.
func Checked(records iter.Seq2[Record, error]) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for record, err := range records {
			if err == nil {
				if fault := solutionFault(record); fault != nil {
					err = record.Fault(fmt.Errorf("the solution: %w", fault))
				}
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

func solutionFault(record Record) error {
	if p := record.Problem; p != nil && p.Cover != nil && p.Solution != nil {
		return p.Cover.Check(p.Solution)
	}
	if record.Solution.IsZero() || record.Solution.Solves(record.Puzzle) {
		return record.unreadable
	}
	return whyNoSolution(record.Puzzle, record.Solution)
}

func whyNoSolution(puzzle, solution graph.Board) error {
	g := solution.Graph()
	if g != puzzle.Graph() {
		return fmt.Errorf("it is a %dx%d board, which is not the shape of its puzzle", g.Size(), g.Size())
	}
	for cell := range g.Cells() {
		switch digit, given := solution.At(cell), puzzle.At(cell); {
		case digit == 0:
			return fmt.Errorf("%s is blank", g.CellName(cell))
		case given != 0 && given != digit:
			return fmt.Errorf("%s holds %s, but the puzzle gives %s", g.CellName(cell), g.DigitName(digit), g.DigitName(given))
		}
	}
	// The clash is not wrapped, lest it be taken for one between givens.
	return fmt.Errorf("%s", solution.Check().Error())
}
