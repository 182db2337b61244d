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
	solution := textAt(row, c.solution)
	if isAbsent(solution) {
		solution = ""
	}
	return !c.hasRules && c.err == nil && c.spreads == nil && len(c.puzzles) > 0 && e.readPlain(row[c.puzzles[0]].Text, solution)
}

// plainMembers returns the values of a line of JSON that has the keys of c, and only numbers and strings without escapes.
func (c *Columns) plainMembers(line string, row []Value) ([]Value, bool) {
	rest, before := line, "{"
	cut := func(prefix string) (found bool) {
		rest, found = strings.CutPrefix(rest, prefix)
		rest = strings.TrimPrefix(rest, " ")
		return found
	}
	for _, name := range c.names {
		if name == "" || !cut(before) || !cut(`"`+name+`":`) {
			return nil, false
		}
		text := rest[:len(rest)-len(strings.TrimLeft(rest, "-.0123456789"))]
		size := len(text)
		if strings.HasPrefix(rest, "null") {
			text, size = "null", len("null")
		} else if strings.HasPrefix(rest, `"`) {
			text, _, _ = strings.Cut(rest[1:], `"`)
			size = min(len(text)+2, len(rest))
		}
		if size == 0 {
			return nil, false
		}
		row, rest, before = append(row, Value{Key: name, Text: text}), rest[size:], ","
	}
	return row, rest == "}" && strings.IndexByte(line, '\\') < 0
}

// takePlain passes on a row of tb, or else a line like the last ones, and reports whether it has.
func (t *text) takePlain(raw string, tb *table) (ok bool) {
	if t.last != oneLine || t.file == nil || t.file.Variant != "" || t.file.Column != "" || t.noFast ||
		t.forNext != nil || t.forAll != nil || t.heading != nil || len(raw) > MaxRecord || len(raw) == len(t.rest) {
		return false
	}
	e := Entry{Line: t.number}
	if tb != nil {
		tb.fields, ok = splitFields(tb.fields[:0], raw, tb.separator)
		ok = ok && len(tb.fields) == len(tb.row) && e.readPlainRow(tb.Columns, tb.values())
	} else if t.columns != nil && strings.HasPrefix(raw, "{") {
		t.members, ok = t.columns.plainMembers(raw, t.members[:0])
		ok = ok && e.readPlainRow(t.columns, t.members)
	} else if puzzle, solution, paired := strings.Cut(raw, ","); len(puzzle) == t.size*t.size && t.size >= classicSize && paired == t.paired {
		// A puzzle with a 2 or a 3 is no mask.
		ok = !isLayout(puzzle) && (!paired || solution != "" && !isMap(solution) && !isLayout(solution) && strings.ContainsAny(puzzle, "23")) && e.readPlain(puzzle, solution)
		if ok {
			t.run++
		}
	}
	if ok {
		t.rest, t.number = t.rest[len(raw)+1:], t.number+1
		t.hold(e)
	}
	return ok
}
