package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// table reads the rows below a header, down to the next header or the end.
type table struct {
	*Columns
	separator byte
	known     int // how many of the names have a role
	fields    []string
	row       []Value
}

func (t *text) readTable(l line) bool {
	l, _ = t.withQuotedLines(l)
	tb := headerOf(l.text)
	if tb == nil || t.file == nil {
		return false
	}
	for range 1 + strings.Count(l.text, "\n") {
		t.skipLine()
	}
	t.titles = nil
	for raw := range t.lines {
		if !t.takePlain(raw, tb) && !t.takeRow(tb, t.lineOf(raw)) {
			break
		}
	}
	return true
}

// headerOf returns the table that line heads, or nil.
func headerOf(line string) *table {
	for _, separator := range []byte(separators + ": ") {
		names, _ := splitFields(nil, strings.TrimRight(line, separators+" "), separator)
		if len(names) == 0 || strings.IndexByte(line, separator) < 0 {
			continue
		}
		tb := &table{Columns: NewColumns(names), separator: separator, row: make([]Value, len(names))}
		tb.known = len(slices.DeleteFunc(slices.Clone(tb.roles), func(r role) bool { return r == other }))
		// One name is too few where titles have it: with colons or spaces, or as in "Sudoku, easy".
		sure := tb.known > 1 && len(tb.puzzles) == 1 && !slices.Contains(tb.roles, ruleRole)
		if len(names) > 1 && strings.IndexByte(separators, separator) >= 0 {
			sure = tb.known > 1 || tb.hasRules || len(tb.puzzles) > 0 && letters(names[0]) != "sudoku"
		}
		isBoard := func(token string) bool { return isCellMark(rune(token[0])) && isBoardSized(token) }
		if tb.spreads != nil || sure && !slices.ContainsFunc(tokensOf(line), isBoard) {
			return tb
		}
	}
	return nil
}

// isFiller reports whether a line is empty but for separators, is ruled, or is a
// comment rather than a row whose first field starts with #.
func (tb *table) isFiller(l line) bool {
	if isComment(l.trimmed) {
		fields, _ := splitFields(nil, l.text, tb.separator)
		return len(fields) < max(2, len(tb.names)) || slices.ContainsFunc(tokensOf(fields[0]), isBoardSized) ||
			tb.spreads == nil && !slices.ContainsFunc(fields, isBoardSized)
	}
	return strings.Trim(l.text, separators+` "`) == "" || isBorder(l.text) && len(boardsAmong(tokensOf(l.text))) == 0
}

// takeRow reads the next row, or reports false at another header.
func (t *text) takeRow(tb *table, l line) bool {
	if tb.isFiller(l) {
		t.skipLine()
		return true
	}
	l, closed := t.withQuotedLines(l)
	d := tb.readRow(l.text)
	switch {
	case len(l.text) > MaxRecord:
		d = fault(errTooLong)
	case !closed:
		d = fault(errors.New("a quote is opened and not closed"))
	case d.puzzle.err != nil && !d.puzzle.isMeant():
		if next := headerOf(l.text); next != nil && (next.known >= min(2, tb.known) && len(next.puzzles) > 0 || next.spreads != nil) {
			return false
		}
	}
	t.takeRecord(l, d)
	return true
}

// values returns the fields as a row of the header's width.
func (tb *table) values() []Value {
	clear(tb.row)
	for i := range min(len(tb.row), len(tb.fields)) {
		tb.row[i].Text = tb.fields[i]
	}
	return tb.row
}

func (tb *table) readRow(text string) draft {
	tb.fields, _ = splitFields(tb.fields[:0], text, tb.separator)
	width := len(tb.row)
	for len(tb.fields) > width && tb.fields[len(tb.fields)-1] == "" {
		tb.fields = tb.fields[:len(tb.fields)-1]
	}
	if len(tb.fields) == width+1 && tb.roles[0] == puzzleRole && len(tb.fields[0]) < classicSize && all(tb.fields[0], isNumeral) {
		tb.fields = tb.fields[1:] // the row's number, for which R and pandas write no name
	}
	d, _ := tb.read(tb.values())
	// In a short row, a solution may stand where the puzzle should. A long one may hold rules.
	if n := len(tb.fields); (n > width || n < width && (!d.puzzle.hasBlank() || tb.spreads != nil)) && !errors.Is(d.puzzle.err, errSpreadsheet) {
		d.puzzle.err = fmt.Errorf("the row has %s, but the header has %d: name every column, and quote a field that holds %q", words.Count(n, "field"), width, tb.separator)
	}
	return d
}

const (
	separators = ",\t;|"
	// maxQuotedLines is how far a quoted field may run on: enough for a large grid with borders.
	maxQuotedLines = 128
)

// firstOf returns the first of separators that line has, or 0.
func firstOf(line, separators string) byte {
	for _, separator := range []byte(separators) {
		if strings.IndexByte(line, separator) >= 0 {
			return separator
		}
	}
	return 0
}

// splitFields appends the trimmed fields of a row of CSV, and reports whether
// its quotes are closed. Package encoding/csv would lose the rows after a stray quote.
func splitFields(fields []string, row string, separator byte) (_ []string, closed bool) {
	if strings.IndexByte(row, ' ') < 0 && strings.IndexByte(row, '"') < 0 {
		return slices.AppendSeq(fields, strings.SplitSeq(row, string(rune(separator)))), true
	} else if separator == ' ' && !strings.Contains(row, `"`) {
		return append(fields, strings.Fields(row)...), true
	}
	for more := true; more; {
		var quoted, rest string
		if inside, ok := strings.CutPrefix(strings.TrimLeft(row, " "), `"`); ok {
			end := closingQuote(inside)
			if end < 0 {
				return append(fields, inside), false
			}
			quoted, row = strings.ReplaceAll(inside[:end], `""`, `"`), inside[end+1:]
		}
		rest, row, more = strings.Cut(row, string(rune(separator)))
		rest = strings.Trim(rest, " ")
		if rest != "" && strings.Contains(quoted, "\n") {
			return fields, false // that quote opens a field of a later row
		}
		fields = append(fields, quoted+rest)
	}
	return fields, true
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return i
		}
	}
	return -1
}

// withQuotedLines joins to l as many lines as close its quotes, and reports whether they are closed.
func (t *text) withQuotedLines(l line) (line, bool) {
	isClosed := func(row string) bool {
		_, closed := splitFields(nil, row, cmp.Or(firstOf(row[strings.LastIndexByte(row, '"')+1:], separators), firstOf(row, separators)))
		return closed
	}
	if strings.Count(l.text, `"`)%2 == 0 || isClosed(l.text) {
		return l, true
	}
	raw, _ := t.lineAt(0)
	for row, end, lines := l.text, len(raw), 1; lines < maxQuotedLines && end < MaxRecord; lines++ {
		next, ok := t.lineAt(end + 1)
		if !ok {
			break
		}
		row, end = row+"\n"+clean(next), end+1+len(next)
		if strings.Contains(next, `"`) && isClosed(row) {
			return line{l.number, row, row}, true
		}
	}
	return l, false
}
