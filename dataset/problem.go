package dataset

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
)

// Problem is an exact cover in a data set.
type Problem struct {
	// Name is the problem's own name or, failing that, its file and line.
	Name string
	// Cover is the problem itself. Its Chosen turns a solution into the file's options.
	// It is nil for a bad record.
	Cover *cover.Problem
	// Solution is nil where the source gives none.
	Solution cover.Solution
	// Colours is the number of colours of a graph, and otherwise 0. A solution then has each
	// vertex's colour, from 0.
	Colours int

	// listing has the source's items and options, to write them as they were.
	listing *problems.Listing
}

// Items returns the names of an option's items, as the source has them. It is nil if that names none.
func (p *Problem) Items(option int) []string { return p.listing.Items(option) }

func problemOf(p problems.Problem) *Problem {
	return &Problem{p.Name, p.Cover, p.Solution, p.Colours, p.Listing}
}

func problemRecord(entry format.Entry, source string) (Record, error) {
	record := Record{Line: entry.Line, Column: entry.Column, source: source, Problem: problemOf(*entry.Problem)}
	record.Problem.Name = cmp.Or(record.Problem.Name, record.place())
	if entry.Err != nil {
		record.Problem = &Problem{Name: record.Problem.Name}
		return record, &RecordError{Name: source, Line: entry.Line, Err: entry.Err}
	}
	return record, nil
}

// Task returns what the record asks to solve: its board or its problem. It is nil for a
// record that has neither.
func (r Record) Task() cover.Puzzle {
	switch {
	case r.Problem != nil && r.Problem.Cover != nil:
		return r.Problem.Cover
	case !r.Puzzle.IsZero():
		return r.Puzzle
	}
	return nil
}

// Answer returns the solution of the record's [Record.Task], or nil if the source gives none.
func (r Record) Answer() cover.Answer {
	switch {
	case r.Problem != nil && r.Problem.Solution != nil:
		return r.Problem.Solution
	case !r.Solution.IsZero():
		return r.Solution
	}
	return nil
}

// place says where the record is in its file.
func (r Record) place() string {
	if r.source == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", r.source, r.Line)
}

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
	form, zipped, err := problemFormOf(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		if !zipped {
			return form.Write(w, problemsOf(records))
		}
		out := gzip.NewWriter(w)
		if err := form.Write(out, problemsOf(records)); err != nil {
			return err
		}
		return out.Close()
	})
}

// CheckProblemFile returns the error with which [WriteProblemFile] would refuse the name of a file.
func CheckProblemFile(path string) error {
	_, _, err := problemFormOf(path)
	return err
}

func problemFormOf(path string) (form problems.Form, zipped bool, err error) {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	if form, err = problems.FormOf(filepath.Ext(name)); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return form, zipped, err
}

func problemsOf(records iter.Seq2[Record, error]) iter.Seq2[problems.Problem, error] {
	return func(yield func(problems.Problem, error) bool) {
		for record, err := range Checked(records) {
			var p problems.Problem
			if err == nil {
				p, err = record.asProblem()
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

func (r Record) asProblem() (problems.Problem, error) {
	switch p := r.Problem; {
	case p == nil && !r.Puzzle.IsZero():
		return problems.OfBoard(r.place(), r.Puzzle, r.Solution)
	case p == nil || p.Cover == nil || p.Cover.Variables()+p.Cover.ExactUnits() == 0:
		return problems.Problem{}, errors.New("a record has no puzzle")
	case p.Solution != nil && !p.Cover.SolvedBy(p.Solution):
		return problems.Problem{}, fmt.Errorf("a record's solution is wrong: %w", p.Cover.Check(p.Solution))
	default:
		return problems.Problem{Name: p.Name, Cover: p.Cover, Solution: p.Solution, Colours: p.Colours, Listing: p.listing}, nil
	}
}
