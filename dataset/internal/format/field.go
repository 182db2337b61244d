package format

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// What tables, JSON and Parquet share: records of named fields.

// The names of the fields, the surest first.
var (
	puzzleNames = []string{
		"puzzle", "quiz", "quizzes", "question", "problem", "unsolved", "sudoku", "mission",
		"initial", "board", "grid", "input", "start", "given", "clue",
	}
	solutionNames = []string{"solution", "answer", "solved", "target", "output", "label"}
	ratingNames   = []string{"rating", "difficulty", "difficultyrating", "ser"}
	variantNames  = []string{"variant"}
)

// named returns the indices of the fields that have one of names, the surest
// first. Case, punctuation, a plural and words such as "string" do not count.
func named(fields, names []string) []int {
	var found []int
	ranks := make([]int, len(fields))
	for i, field := range fields {
		if ranks[i] = rank(field, names); ranks[i] >= 0 {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return ranks[a] - ranks[b] })
	return found
}

func rank(field string, names []string) int {
	if len(field) > 40 || strings.ContainsFunc(field, isNumeral) || strings.Contains(field, "#") {
		return -1
	}
	name := letters(field)
	if trimmed := strings.TrimPrefix(name, "sudoku"); len(trimmed) > 1 {
		name = trimmed
	}
	for _, suffix := range []string{"string", "str", "text", "board", "grid"} {
		if name != suffix {
			name = strings.TrimSuffix(name, suffix)
		}
	}
	return max(slices.Index(names, name), slices.Index(names, strings.TrimSuffix(name, "s")))
}

// first returns the first of indices, or -1.
func first(indices []int) int {
	if len(indices) == 0 {
		return -1
	}
	return indices[0]
}

// fieldAt returns a field, or "" if there is none at that index.
func fieldAt(fields []string, at int) string {
	if at < 0 || at >= len(fields) {
		return ""
	}
	return fields[at]
}

var errEmptyField = errors.New("the puzzle field is empty")

// readFields reads a record from the text of its fields, any of which may be empty.
func readFields(puzzle, solution, rating string) Entry {
	puzzle, err := fieldCells(puzzle)
	if err == nil && puzzle == "" {
		err = errEmptyField
	}
	if err != nil {
		return Entry{Err: err}
	}
	solution, err = fieldCells(solution)
	e := decodeFields(puzzle, solution)
	if err != nil {
		e.SolutionErr = err
	}
	e.Rating, e.Rated = ratingOf(rating)
	return e
}

// plainFields is the fast twin of readFields, for the spelling of [graph.Parse].
func plainFields(puzzle, solution, rating string) (e Entry, ok bool) {
	if e.Puzzle, ok = decodePlain(puzzle); ok && solution != "" {
		e.Solution, ok = decodePlain(solution)
	}
	e.Rating, e.Rated = ratingOf(rating)
	return e, ok && !isRounded(puzzle)
}

// decodeFields is decodePair for cells that may have been through a spreadsheet.
func decodeFields(puzzle, solution string) Entry {
	e := decodePair(puzzle, solution)
	if e.Err == nil && isRounded(puzzle) && !e.Solution.Solves(e.Puzzle) {
		return Entry{Err: fmt.Errorf("all but the first 15 digits are 0; %w", errSpreadsheet)}
	}
	return e
}

// fieldCells returns the cells of the one board in a field, which may take any
// form that a file may. A field that stands for "no value" has no cells.
func fieldCells(field string) (string, error) {
	if cells, ok := plainList(field); ok {
		return cells, nil
	}
	if !strings.ContainsAny(field, "\r\n") {
		line := clean(field)
		bare := strings.Trim(line, " \t'\"=")
		switch strings.ToLower(bare) {
		case "", "na", "n/a", "nan", "null", "none":
			return "", nil
		}
		if tokens := tokensOf(bare); len(tokens) == 1 && tokens[0].text == bare || isScientific(bare) {
			return bare, nil
		}
	}
	return textCells(field)
}

// textCells reads a field as if it were a file.
func textCells(field string) (string, error) {
	var entries []Entry
	inner := text{inField: true, yield: func(e Entry) bool {
		entries = append(entries, e)
		return len(entries) < 2
	}}
	err := inner.read(bufio.NewReaderSize(strings.NewReader(field), min(len(field), bufferSize)))
	switch {
	case err != nil:
		return "", err
	case len(entries) > 0 && entries[0].Err != nil:
		return "", entries[0].Err
	case len(entries) != 1:
		return "", fmt.Errorf("the field %.40q does not hold one board: give each puzzle a record of its own", field)
	case !isUsualShape(entries[0].Puzzle):
		return "", errUnusualShape
	}
	return entries[0].Puzzle.String(), nil
}

// ratingOf reads a number, with a decimal point or comma. Words are no rating.
func ratingOf(field string) (float64, bool) {
	if field == "" {
		return 0, false
	}
	rating, err := strconv.ParseFloat(field, 64)
	if err != nil {
		field = strings.Trim(clean(field), " \t'")
		// 1,234 could be either a thousand and more, or one and a bit.
		if whole, part, found := strings.Cut(field, ","); found && len(part) != 3 {
			field = whole + "." + part
		}
		rating, err = strconv.ParseFloat(field, 64)
	}
	if err != nil || math.IsNaN(rating) || math.IsInf(rating, 0) {
		return 0, false
	}
	return rating, true
}

// readNamed reads a record from named values. Where no name is known, a value
// that is a whole board will do. It reports false if nothing may be the puzzle.
func readNamed(names, values []string) (entry Entry, found bool) {
	defer func() { entry.Variant = fieldAt(values, first(named(names, variantNames))) }()
	solution := fieldAt(values, first(named(names, solutionNames)))
	rating := fieldAt(values, first(named(names, ratingNames)))
	candidates := named(names, puzzleNames)
	for _, at := range candidates {
		if entry, ok := plainFields(values[at], solution, rating); ok {
			return entry, true
		}
		if entry := readFields(values[at], solution, rating); entry.Err == nil {
			return entry, true
		}
	}
	if len(candidates) > 0 && names[candidates[0]] != "clues" {
		return readFields(values[candidates[0]], solution, rating), true
	}
	var boards []string
	for at, value := range values {
		if cells, err := fieldCells(value); err == nil && len(cells) > graph.MaxSize && mostlyCells(cells) && rank(names[at], solutionNames) < 0 {
			boards = append(boards, cells)
		}
	}
	if len(boards) == 0 {
		return Entry{}, false
	}
	if cells, err := fieldCells(solution); err == nil {
		boards = append(boards, cells)
	}
	entry, found = new(pairing).readLine(strings.Join(boards, ","))
	entry.Rating, entry.Rated = ratingOf(rating)
	return entry, found
}
