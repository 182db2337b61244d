package format

import (
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// These are the fast twins of the forms, for what large data sets are made of:
// classic puzzles in the spelling of [graph.Parse]. They decline all else.

// plainEntry reads a puzzle that has blanks, and its solution, which may be empty.
func plainEntry(puzzle, solution string) (e Entry, ok bool) {
	if strings.IndexByte(puzzle, '0') >= 0 && (len(puzzle) > classicCells || strings.IndexByte(puzzle, '.') >= 0 || isRounded(puzzle)) ||
		strings.IndexByte(solution, '0') >= 0 || strings.IndexByte(solution, '.') >= 0 || solution != "" && len(solution) != len(puzzle) {
		return e, false
	}
	if e.Puzzle, e.Err = graph.Parse(puzzle); e.Err == nil && solution != "" {
		e.Solution, e.Err = graph.Parse(solution)
	}
	return e, e.Err == nil && e.Puzzle.Clues() < len(puzzle)
}

// plainRow is the twin of [Columns.read], where no other field may be a board or hold rules.
func (c *Columns) plainRow(row []Value) (e Entry, ok bool) {
	if c.hasRules || c.spreads != nil || len(c.puzzles) == 0 {
		return e, false
	}
	puzzle := row[c.puzzles[0]].Text
	for i := range row {
		if row[i].Items != nil || c.roles[i] == other && c.mayHoldRules(i, row[i].Text) {
			return e, false
		}
	}
	e, ok = plainEntry(puzzle, textAt(row, c.solution))
	e.Rating, e.Rated = ratingOf(textAt(row, c.rating))
	return e, ok
}

// plainLine is the twin of readLine, for "puzzle" and "puzzle,solution" below others of their size.
func (t *text) plainLine(raw string) (Entry, bool) {
	puzzle, solution, paired := strings.Cut(raw, ",")
	if len(puzzle) != t.size*t.size || t.size < classicSize || paired != t.paired ||
		paired && (solution == "" || isMap(solution) || !strings.ContainsAny(puzzle, "23456789")) {
		return Entry{}, false
	}
	return plainEntry(puzzle, solution)
}

// takePlain passes on the next line as twin reads it, and reports whether it has.
func (t *text) takePlain(raw string, twin func(string) (Entry, bool)) bool {
	if t.last != oneLine || t.file == nil || t.file.Variant != "" || t.noFast || len(raw) > MaxRecord {
		return false
	}
	e, ok := twin(raw)
	if ok {
		e.Line = t.number
		t.skipLine()
		t.run, t.stopped = t.run+1, !t.file.Yield(e)
	}
	return ok
}
