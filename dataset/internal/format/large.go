package format

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

// Above 25x25 a board is written in numbers. Research sets have a header that states the size.
// Without one, a row of 36 or 81 numbers has the shape of a small puzzle, and its numbers decide.

var sizeLine = regexp.MustCompile(`(?i)^"?(order[\s",;]+)?(\d{1,9})[\s",;]*$`)

// readSized reads a board below a header that states its size, and reports whether l starts one.
func (t *text) readSized(l line) bool {
	if len(strings.TrimRight(l.trimmed, separators)) > len(`"order 1000000000"`) {
		return false
	}
	header := sizeLine.FindStringSubmatch(l.trimmed)
	if header == nil {
		return false
	}
	n, _ := strconv.Atoi(header[2])
	if header[1] != "" { // lsencode's Latin square
		d := t.takeRows(n, true)
		d.boxes = "latin"
		t.emit(d, manyLines)
		return true
	}
	// Lloyd and Amos have the side of a box, and then a number that means nothing.
	if n < 2 || n > graph.MaxSize {
		return false
	}
	for i, next := range t.linesAhead(3) {
		numbers := strings.FieldsFunc(next.text, isRowSeparator)
		if i == 1 && (len(numbers) != 1 || len(numbers[0]) >= graph.MinSize*graph.MinSize || !all(numbers[0], isNumeral)) {
			return false
		}
		if size := n * n; i == 2 && (len(numbers) == size || len(numbers) == size*size) && isCell(numbers[0]) {
			t.skipLine()
			t.emit(t.takeRows(size, false).at(l.number, ""), manyLines)
			return true
		}
	}
	return false
}

// takeRows passes a header's last line, and reads the rows of numbers below it.
func (t *text) takeRows(size int, fromZero bool) (d draft) {
	d.line, d.named = t.number, true
	if !isSize(size) {
		d.refuse(fmt.Errorf("the header states a size of %d, but sizes go from %d to %d", size, graph.MinSize, graph.MaxLargeSize))
	}
	var cells []string
	rows := 0
	for t.skipLine(); rows < size; t.skipLine() {
		raw, ok := t.lineAt(0)
		if isComment(raw) {
			continue
		}
		numbers := strings.FieldsFunc(clean(raw), isRowSeparator)
		if !ok || len(numbers) > 0 && (countOf(numbers, isCell)*2 <= len(numbers) || len(numbers) == 1) {
			d.refuse(fmt.Errorf("the header states %d rows, but there are %d: is the file cut short?", size, rows))
			break
		}
		if len(numbers) == size*size {
			rows = size
		} else if len(numbers) > 0 {
			rows++
		}
		if len(numbers) > 0 && len(numbers) != size && len(numbers) != size*size {
			d.refuse(fmt.Errorf("row %d, on line %d, has %s, but the header states %d", rows, t.number, words.Count(len(numbers), "number"), size))
		} else if d.puzzle.err == nil {
			cells = append(cells, numbers...)
		}
	}
	if d.puzzle.err == nil {
		d.puzzle = boardOfNumbers(cells, fromZero)
	}
	if stray, ok := errors.AsType[*strayError](d.puzzle.err); ok && fromZero {
		d.puzzle.err = fmt.Errorf("%w, whose digits in this form count from 0", stray)
	}
	return d
}

// A verdict says what some cells are, which have the shape of both.
type verdict int

const (
	undecided verdict = iota
	smallPuzzle
	largeRow
)

// judge tells a row of a large board, which repeats no number, from a small puzzle, which has none above its size.
func judge(cells []string) verdict {
	size := max(sizeWith(len(cells)), sizeWith(len(cells)/2))
	var seen [graph.MaxLargeSize + 1]bool
	tooLarge, repeated := 0, false
	for _, cell := range cells {
		if n, ok := numberOf(cell); ok && n > 0 {
			if n > size && (size > 0 || n > classicSize) {
				tooLarge++
			}
			repeated, seen[n] = repeated || seen[n], true
		}
	}
	switch {
	case repeated && tooLarge <= 1: // one may be a slip
		return smallPuzzle
	case tooLarge > 0:
		return largeRow
	}
	return undecided
}

// wideCells returns the cells of r if they are as many as a large board's row has, and otherwise nil.
func (r row) wideCells() []string {
	cells := r.groups
	if separator := firstOf(r.text, ",\t;"); separator != 0 && strings.Count(r.text, string(separator)) > len(cells) {
		cells, _ = splitFields(nil, r.text, separator)
	}
	if len(cells) <= graph.MaxSize || countOf(cells, isCell) < len(cells)-2 || len(r.text) == longestRow {
		return nil
	}
	return cells
}

// startsLargeGrid reports whether l is the first row of a large board, or numbers its columns.
// If l leaves that open, the rows below it decide, or a border between them does.
func (t *text) startsLargeGrid(l line) bool {
	if count(l.text[:min(len(l.text), longestRow)], isRowSeparator) < graph.MaxSize {
		return false
	}
	first := newRow(l).wideCells()
	if first == nil || len(first) > 2*graph.MaxLargeSize {
		return false
	}
	ruled := false
	for _, next := range t.linesAhead(2 * len(first)) {
		r := newRow(next)
		cells := r.wideCells()
		if cells == nil && !r.filler {
			break
		}
		ruled = ruled || cells == nil && isBorder(r.text) && strings.Contains(l.text, "|")
		if v := judge(cells); v != undecided && !numbersColumns(r.groups) {
			return v == largeRow
		}
	}
	return ruled || sizeWith(len(first))+sizeWith(len(first)/2) == 0 && !numbersColumns(newRow(l).groups)
}

var columnNames = regexp.MustCompile(`^[\s",;]*(?:[A-Za-z_]+ ?\d+[\s",;]*){26,}$`)

// namesLargeColumns reports whether l names the columns of a large board below it, as R does with V1 to V36.
func (t *text) namesLargeColumns(l line) bool {
	if t.last != noRecord || !columnNames.MatchString(l.text) {
		return false
	}
	for i, next := range t.linesAhead(2) {
		if i == 1 {
			return judge(newRow(next).wideCells()) == largeRow
		}
	}
	return false
}

// numbersColumns reports whether the numbers among some tokens rise, as those of a header do.
func numbersColumns(tokens []string) bool {
	last := -1
	for _, token := range tokens {
		if n, ok := numberOf(token); ok && n <= last {
			return false
		} else if ok {
			last = n
		}
	}
	return len(tokens) > graph.MaxSize
}

// cutLargeBoards takes the fields of a line that each hold a large board.
func cutLargeBoards(line string) (boards []board, rest string) {
	if len(line) <= graph.MaxSize*graph.MaxSize*2 {
		return nil, line
	}
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(fieldEnds+`"`, r) }) {
		if cells := strings.Fields(field); sizeWith(len(cells)) > graph.MaxSize {
			boards = append(boards, boardOfCells(cells))
		} else {
			rest += field + ","
		}
	}
	if boards == nil {
		return nil, line
	}
	return boards, rest
}
