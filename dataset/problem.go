package dataset

import (
	"errors"
	"io"
	"iter"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
)

// Problem is an exact cover in a data set. It has these fields and one method:
//
//	Name     string         // its own name or, failing that, its file and line
//	Cover    *cover.Problem // nil for a bad record; its Chosen turns a solution into the file's options
//	Solution cover.Solution // nil where the source gives none
//	Colours  int            // of a graph, whose solution has each vertex's colour, from 0
//	Loops    int            // the edges from a vertex to itself that a graph's file lists, which are left out
//	Items(option int) []string // the names of an option's items, or nil if the source names none
type Problem = problems.Problem

// WriteProblems writes records as problems in JSON Lines. A board's first options are the
// digits that its cells may hold, and each starts with items such as r1c2 and row1=5.
// It stops at the first error in records and returns it, after writing those before.
func WriteProblems(w io.Writer, records iter.Seq2[Record, error]) error {
	return problems.JSONLines.Write(w, problemsOf(records))
}

// WriteProblemFile is [WriteProblems] in the form that the extension of path names: .jsonl or,
// for a single record, Knuth's .dlx or DIMACS .cnf. A further .gz compresses it. Like
// [WriteFile], it writes the file whole or not at all.
func WriteProblemFile(path string, records iter.Seq2[Record, error]) error {
	form, err := problems.FormOf(path)
	if err != nil {
		return err
	}
	return writeWhole(path, func(w io.Writer) error { return form.Write(w, problemsOf(records)) })
}

// CheckProblemFile returns the error with which [WriteProblemFile] would refuse the name of a file.
func CheckProblemFile(path string) error {
	_, err := problems.FormOf(path)
	return err
}

func problemsOf(records iter.Seq2[Record, error]) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		for record, err := range Checked(records) {
			var p Problem
			if err == nil {
				p, err = record.asProblem()
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

func (r Record) asProblem() (Problem, error) {
	switch p := r.Problem; {
	case p == nil && !r.Puzzle.IsZero():
		return problems.OfBoard(r.place(), r.Puzzle, r.Solution)
	case p == nil || p.Cover == nil || p.Cover.Variables()+p.Cover.ExactUnits() == 0:
		return Problem{}, errors.New("a record has no puzzle")
	default:
		return *p, nil
	}
}
