package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	separators = ",\t;|"
	// maxQuotedLines is how far a quoted field may run on: enough for a ruled 25x25 grid.
	maxQuotedLines = 64
)

// table is what a header says about the rows below it.
type table struct {
	separator        byte
	width            int
	puzzles          []int // the columns that may hold the puzzle; one, once a row has proved it
	variant          int
	solution, rating int  // or -1
	spread           int  // the cells of a board, if each has a column, and otherwise 0
	proved           bool // a row has had its puzzle where the header said
	mayBeTitle       bool // as "Sudoku, easy" is

	quoted     []string // the lines so far of a row with an open quote
	quotedLine int
}

// firstOf returns the first of separators that line has, or 0.
func firstOf(line, separators string) byte {
	for _, separator := range []byte(separators) {
		if strings.IndexByte(line, separator) >= 0 {
			return separator
		}
	}
	return 0
}

func splitFields(line string, separator byte) []string {
	fields, _ := splitQuoted(line, separator)
	return fields
}

// splitQuoted splits a row of CSV into trimmed fields, and reports whether it
// ends inside quotes. Package encoding/csv would lose the rows after a stray quote.
func splitQuoted(line string, separator byte) (fields []string, open bool) {
	if separator == ' ' {
		return strings.Fields(line), false
	}
	for more := true; more; {
		var quoted, rest string
		if inside, ok := strings.CutPrefix(strings.TrimLeft(line, " "), `"`); ok {
			end := closingQuote(inside)
			if end < 0 {
				return append(fields, inside), true
			}
			quoted, line = strings.ReplaceAll(inside[:end], `""`, `"`), inside[end+1:]
		}
		rest, line, more = strings.Cut(line, string(rune(separator)))
		fields = append(fields, strings.Trim(quoted+rest, " "))
	}
	return fields, false
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i:], `""`) {
				return i
			}
			i++
		}
	}
	return -1
}

// headerOf returns the table that line heads, or nil.
func headerOf(line string) *table {
	for _, separator := range []byte(separators + ": ") {
		if strings.IndexByte(line, separator) < 0 {
			continue
		}
		names := splitFields(line, separator)
		tb := &table{
			separator: separator, width: len(names), puzzles: named(names, puzzleNames),
			solution: first(named(names, solutionNames)), rating: first(named(names, ratingNames)),
			variant: first(named(names, variantNames)),
		}
		if tb.findSpread(names) {
			return tb
		}
		// Titles have colons and spaces too, so those need more than one name.
		sure := strings.IndexByte(separators, separator) >= 0 || tb.solution >= 0 || tb.rating >= 0
		tb.mayBeTitle = tb.solution < 0 && tb.rating < 0 && len(named(names, puzzleNames[:1])) == 0
		if len(tb.puzzles) > 0 && sure && !slices.ContainsFunc(tokensOf(line), isData) {
			return tb
		}
	}
	return nil
}

func isData(tok token) bool {
	return len(tok.text) >= classicSize && mostlyCells(tok.text) || isScientific(tok.text)
}

// findSpread looks for a column for each cell, with names such as c1 to c81.
func (tb *table) findSpread(names []string) bool {
	if len(names) < 6*6 {
		return false
	}
	var starts []int
	for start := 0; start < len(names); {
		stem, seen, end := letters(names[start]), map[string]bool{}, start
		for end < len(names) && strings.ContainsFunc(names[end], isNumeral) && letters(names[end]) == stem && !seen[names[end]] {
			seen[names[end]] = true
			end++
		}
		switch run := end - start; {
		case sizeWith(run) > 4 && (tb.spread == 0 || tb.spread == run):
			tb.spread, starts = run, append(starts, start)
		case run == 2*classicCells && tb.spread == 0:
			tb.spread, starts = classicCells, append(starts, start, start+classicCells)
		}
		start = max(end, start+1)
	}
	if len(starts) > 0 {
		tb.puzzles, tb.solution = starts[:1], first(starts[1:])
	}
	return len(starts) > 0
}

// takeHeader starts a table, if line is a header.
func (t *text) takeHeader(line string) bool {
	if t.inField || !mayBeHeader(line) {
		return false
	}
	header := headerOf(line)
	if header != nil {
		t.endGrid()
		t.table = header
	}
	return header != nil
}

// mayBeHeader cheaply rules out rows of grids, and lines that start with a board.
func mayBeHeader(line string) bool {
	const start = 4 * 4
	if len(line) >= start && all(line[:start], isCellMark) {
		return false
	}
	return strings.ContainsFunc(line, isLetter) || strings.Contains(line, "35")
}

// plainRow is the fast twin of readRow, for a row without quotes or spaces
// around its boards.
func (tb *table) plainRow(line string) (Entry, bool) {
	if !tb.proved || tb.variant >= 0 || tb.spread > 0 || tb.quoted != nil || tb.separator == ' ' ||
		line == "" || !isCellMark(rune(line[0])) && !isLetter(rune(line[0])) || strings.IndexByte(line, '"') >= 0 {
		return Entry{}, false
	}
	var puzzle, solution, rating string
	column := 0
	for field := range strings.SplitSeq(line, string(rune(tb.separator))) {
		switch column {
		case tb.puzzles[0]:
			puzzle = field
		case tb.solution:
			solution = field
		case tb.rating:
			rating = field
		}
		column++
	}
	if column < tb.width {
		return Entry{}, false
	}
	entry, ok := plainFields(puzzle, solution, rating)
	return entry, ok && (column == tb.width || !isFull(entry.Puzzle))
}

// readRow reads the fields of a row, with the puzzle in the given column.
func (tb *table) readRow(fields []string, puzzle int) (entry Entry) {
	defer func() { entry.Variant = fieldAt(fields, tb.variant) }()
	if tb.spread == 0 {
		return readFields(fieldAt(fields, puzzle), fieldAt(fields, tb.solution), fieldAt(fields, tb.rating))
	}
	if len(fields) < tb.width || strings.Join(fields[tb.width:], "") != "" {
		return Entry{Err: tb.widthFault(fields)}
	}
	cells := fields[puzzle : puzzle+tb.spread]
	if tb.solution >= 0 {
		cells = slices.Concat(cells, fields[tb.solution:tb.solution+tb.spread])
	}
	entry = readSpread(cells)
	entry.Rating, entry.Rated = ratingOf(fieldAt(fields, tb.rating))
	return entry
}

func (tb *table) widthFault(fields []string) error {
	return fmt.Errorf("the row has %s, but the header has %d", plural(len(fields), "field"), tb.width)
}

// takeTableRow reads a line below a header. It reports false if the line is not
// a row of that table.
func (t *text) takeTableRow(number int, raw string) bool {
	tb := t.table
	fields, open := splitQuoted(raw, tb.separator)
	if open {
		tb.quoted, tb.quotedLine = []string{raw}, number
		return true
	}
	line := clean(raw)
	if strings.Trim(line, separators+` "`) == "" || isBorder(line) && !slices.ContainsFunc(fields, isBoardSized) {
		return true
	}
	// A row with other fields than the header's may have its solution where the puzzle should be.
	aligned := len(fields) == tb.width || tb.spread > 0
	for _, column := range tb.puzzles {
		if entry := tb.readRow(fields, column); entry.Err == nil && (aligned || !isFull(entry.Puzzle)) {
			tb.puzzles, tb.proved = []int{column}, true
			t.emitLine(entry.at(number, raw))
			return true
		}
	}
	return t.takeOddRow(number, line, fields, aligned)
}

// isBoardSized tells the empty board, written in dashes, from a ruled line.
func isBoardSized(field string) bool { return len(field) == classicCells }

// takeOddRow deals with a line that has no puzzle where the header said.
func (t *text) takeOddRow(number int, line string, fields []string, aligned bool) bool {
	tb := t.table
	if t.takeHeader(line) {
		return true
	}
	entry := tb.readRow(fields, tb.puzzles[0])
	loose, isRecord := new(pairing).readLine(line)
	hasPuzzle := isRecord && loose.Err == nil && (!isFull(loose.Puzzle) || !loose.Solution.IsZero() || tb.solution < 0)
	switch r := newRow(number, line); {
	case aligned && (tb.proved || errors.Is(entry.Err, errSpreadsheet)):
	case hasPuzzle && tb.spread == 0:
		entry = loose
	case !aligned && !isRecord && r.looksLikeCells() && r.fitsSomeGrid() && (!tb.proved || len(line) >= classicSize),
		!aligned && !isRecord && !tb.proved && strings.ContainsAny(line, "[{"):
		t.table = nil // the header was only a title, or the table has ended
		return false
	case !isRecord && !r.looksLikeCells() && t.last == noForm && tb.mayBeTitle:
		return false
	case isRecord && loose.Err != nil && !aligned && tb.spread == 0:
		entry = loose
	case entry.Err == nil:
		entry = Entry{Err: tb.widthFault(fields)}
	}
	if label.MatchString(strings.TrimSpace(line)) && !aligned {
		return true
	}
	t.emitLine(entry.at(number, line))
	return true
}

// continueQuote adds a line to a row whose quote is open, if there is one.
func (t *text) continueQuote(line string) bool {
	tb := t.table
	if tb == nil || tb.quoted == nil {
		return false
	}
	tb.quoted = append(tb.quoted, line)
	row := strings.Join(tb.quoted, "\n")
	fields, open := splitQuoted(row, tb.separator)
	switch {
	case !open && len(fields) == tb.width && !tb.isRow(line):
		number := tb.quotedLine
		tb.quoted = nil
		t.emitLine(tb.readRow(fields, tb.puzzles[0]).at(number, row))
	case !open || tb.isRow(line) || len(tb.quoted) > maxQuotedLines || len(row) > MaxRecord:
		t.abandonQuote()
	}
	return true
}

// isRow reports whether line is a good row by itself, and so not part of a field.
func (tb *table) isRow(line string) bool {
	if strings.Count(line, `"`)%2 == 1 && strings.Contains(line+string(rune(tb.separator)), `"`+string(rune(tb.separator))) {
		return false // it closes a quote
	}
	fields := splitFields(line, tb.separator)
	entry := tb.readRow(fields, tb.puzzles[0])
	return len(fields) == tb.width && entry.Err == nil && (entry.Puzzle.Graph().Size() > 4 || tb.solution >= 0)
}

// abandonQuote reports the line with the open quote, and reads those after it afresh.
func (t *text) abandonQuote() {
	lines, number := t.table.quoted, t.table.quotedLine
	t.table.quoted = nil
	t.emitLine(fault(number, lines[0], errors.New("a quote is opened and not closed")))
	for i, line := range lines[1:] {
		t.take(number+1+i, line)
	}
}

func (t *text) endQuote() {
	for t.table != nil && t.table.quoted != nil {
		t.abandonQuote()
	}
}
