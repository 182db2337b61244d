package format

import (
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// These are the fast twins of the forms, for what large data sets are made of:
// classic puzzles in the spelling of [graph.Parse]. They decline all else.

// readPlain reads a puzzle that has blanks, and its solution, which may be empty.
func (e *Entry) readPlain(puzzle, solution string) bool {
	if len(puzzle) > graph.MaxSize*graph.MaxSize {
		return false
	}
	if strings.IndexByte(puzzle, '0') >= 0 && (len(puzzle) > classicCells || strings.ContainsAny(puzzle, blankMarks) || isRounded(puzzle)) {
		return false
	}
	e.Puzzle, e.Err = graph.Parse(puzzle)
	if e.Err == nil && solution != "" {
		e.Solution, e.Err = graph.Parse(solution)
	}
	return e.Err == nil && e.Puzzle.Clues() < len(puzzle) && (solution == "" || e.Solution.Clues() == len(puzzle) && len(solution) == len(puzzle))
}

// readPlainRow is the twin of [Columns.read], where no other field may be a board or hold rules.
func (e *Entry) readPlainRow(c *Columns, row []Value) bool {
	for i := range row {
		if row[i].Items != nil || len(c.puzzles) > 0 && i != c.puzzles[0] && c.mayHoldRules(i, row[i]) {
			return false
		}
	}
	if rating := textAt(row, c.rating); rating != "" {
		e.Rating, e.Rated = ratingOf(rating)
	}
	return !c.hasRules && c.err == nil && c.spreads == nil && len(c.puzzles) > 0 && e.readPlain(row[c.puzzles[0]].Text, textAt(row, c.solution))
}

// mayBePlain reports whether the next record is below one of one line, and neither an option nor a line above bears on it.
func (t *text) mayBePlain() bool {
	return t.last == oneLine && t.file != nil && t.file.Variant == "" && t.file.Column == "" && !t.noFast &&
		t.forNext == nil && t.forAll == nil && t.heading == nil
}

// takePlainObject passes on a line of JSON Lines, and reports whether it has.
func (t *text) takePlainObject(v Value, s shape) bool {
	e := Entry{Line: v.line}
	ok := s == oneLine && v.object && t.mayBePlain() && e.readPlainRow(t.columnsOf(v), v.Items)
	if ok {
		t.hold(e)
	}
	return ok
}

// takePlain passes on a row of tb, or else "puzzle" or "puzzle,solution" below others like it, and reports whether it has.
func (t *text) takePlain(raw string, tb *table) (ok bool) {
	if !t.mayBePlain() || len(raw) > MaxRecord || len(raw) == len(t.rest) {
		return false
	}
	e := Entry{Line: t.number}
	if tb != nil {
		tb.fields, ok = splitFields(tb.fields[:0], raw, tb.separator)
		ok = ok && len(tb.fields) == len(tb.row) && e.readPlainRow(tb.Columns, tb.values())
	} else if puzzle, solution, paired := strings.Cut(raw, ","); len(puzzle) == t.size*t.size && t.size >= classicSize && paired == t.paired {
		// A puzzle with a 2 or a 3 is no mask.
		ok = !isLayout(puzzle) && (!paired || solution != "" && !isMap(solution) && !isLayout(solution) && (strings.Contains(puzzle, "2") || strings.Contains(puzzle, "3"))) && e.readPlain(puzzle, solution)
	}
	if ok {
		t.rest, t.number, t.run = t.rest[len(raw)+1:], t.number+1, t.run+1
		t.hold(e)
	}
	return ok
}
