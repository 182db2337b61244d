package format

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// A layout is what places a rule on the board: a map, with a label for each
// cell, or a list of cells. A map of regions within a record is applied. Any
// other layout makes its record a bad one.

var (
	errMap   = errors.New("a map of the board, as of regions or cages, is not applied")
	errCells = errors.New("a list of cells or of sums is not applied")

	// termCells matches the value of a term that names cells.
	termCells = regexp.MustCompile(`(?i)^(?:\w+:)?(?:r\d+c\d+)+$`)
	// cellList matches r1c1 r1c2, (1,1) (1,2), A1 A2 A3, and the sums a=17 b=7 c=7 d=28.
	cellList = regexp.MustCompile(`(?i:r\d\d?c\d\d?\W{0,4}r\d\d?c\d)|(?:[(\[]\d\d?, ?\d\d?[)\]]\W{0,4}){2}|` +
		`(?:\b[A-Ia-i][1-9]\b[ ,+-]*){3}|(?:\b[A-Za-z] ?[=:]? ?\d\d?\b[ ,;]*){6}`)
)

func listsCells(text string) bool {
	return strings.ContainsFunc(text, isNumeral) && cellList.MatchString(text)
}

func isInteger(text string) bool { return text != "" && len(text) <= 3 && all(text, isNumeral) }

// isCoordinate reports whether v is an object with a row and a column.
func (v Value) isCoordinate() bool {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(v.Items, func(item Value) bool { return slices.Contains(keys, item.Key) && isInteger(item.Text) })
	}
	return v.object && has("row", "r", "y") && has("col", "column", "c", "x")
}

// listsCells reports whether v is lists of small numbers, or numbers of different cells. A list
// that is as long as the givens or the blanks of the puzzle is taken to be just those.
func (v Value) listsCells(puzzle board) bool {
	if v.Items == nil || v.object {
		return v.isCoordinate()
	}
	numbers := v.texts(nil)
	if len(v.Items) == puzzle.clues() || len(v.Items) == len(puzzle.digits)-puzzle.clues() || slices.ContainsFunc(numbers, func(text string) bool {
		n, err := strconv.Atoi(text)
		return text != "" && (err != nil || n > len(puzzle.digits))
	}) {
		return false
	}
	return v.Items[0].isList() || len(numbers) > 2 && len(slices.Compact(slices.Sorted(slices.Values(numbers)))) == len(numbers)
}

// cellsIn returns the labels of a field that has one for each cell of the puzzle, and otherwise nil.
func (d *draft) cellsIn(text string, v Value) []string {
	n := len(d.puzzle.digits)
	groups := strings.FieldsFunc(text, isRowSeparator)
	for _, cells := range [][]string{v.texts(nil), groups} {
		if len(cells) == n && !slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > 2 && !isCell(cell) && !isOn(cell) && !isOff(cell) }) {
			return cells
		}
	}
	// An id may have as many characters by chance.
	if packed := strings.Join(groups, ""); len(packed) == n && isPacked(groups) && (isLayout(packed) || strings.Count(packed, ".")*3 > n) {
		return strings.Split(packed, "")
	}
	return nil
}

// explains reports whether the cells of v are a board, such as an attempt at the puzzle, or only mark its givens.
func (d *draft) explains(cells []string, v Value) bool {
	puzzle, marksGivens := d.puzzle.digits, true
	for cell := range cells {
		marksGivens = marksGivens && (cells[cell] == cells[0]) == ((puzzle[cell] == 0) == (puzzle[0] == 0))
	}
	b := fieldOf(v).puzzle
	return marksGivens || b.digits != "" && !isLayout(b.cells) && (b == d.solution || b.keeps(d.puzzle) || b.isClashFree())
}

// isLayout reports whether cells are a map of any kind. Unlike digits, labels lie
// beside their equals, both across and down, or they are a few letters on a small board.
func isLayout(cells string) bool {
	size := sizeWith(len(cells))
	if size == 0 || size > graph.MaxSize {
		return false
	}
	var labels, across, down, lettered int
	for cell := range len(cells) {
		label := cells[cell]
		if label <= '0' || label == '_' || label == '?' || label == 'x' || label == 'X' { // a blank
			continue
		}
		labels++
		if label >= 'A' {
			lettered++
		}
		if cell > 0 && label == cells[cell-1] && cell%size > 0 {
			across++
		}
		if cell >= size && label == cells[cell-size] {
			down++
		}
	}
	if labels < graph.MinSize || across == 0 && lettered < labels {
		return false
	}
	kinds := len(slices.Compact(slices.Sorted(slices.Values([]byte(cells)))))
	return kinds > 1 && (down > 0 && across > 0 && (across+down)*5 >= labels*2 || lettered == labels && kinds <= 3 && size <= classicSize)
}

// areLayout is isLayout for labels of any length, such as the numbers of cages.
func areLayout(tokens []string) bool {
	cells := make([]byte, len(tokens))
	var seen []string
	for i, token := range tokens {
		cells[i] = '.'
		if !isBlank(token) {
			if !slices.Contains(seen, token) {
				seen = append(seen, token)
			}
			cells[i] = '1' + byte(slices.Index(seen, token)%200)
		}
	}
	return isLayout(string(cells))
}

// isMap reports whether cells may be a map of regions: a layout without blanks, in which no label is too common.
func isMap(cells string) bool {
	size, equal := sizeWith(len(cells)), 0
	// A region goes on from its corner, which rules out most boards at once.
	if last := len(cells) - 1; size == 0 || size > graph.MaxSize || cells[0] != cells[1] && cells[0] != cells[size] && cells[last] != cells[last-1] && cells[last] != cells[last-size] ||
		strings.ContainsAny(cells, "._-*") || max(strings.Count(cells, "0"), strings.Count(cells, cells[:1])) > size {
		return false
	}
	for cell := range len(cells) {
		if cell%size > 0 && cells[cell] == cells[cell-1] || cell >= size && cells[cell] == cells[cell-size] {
			equal++
		}
	}
	return equal*3 >= len(cells)
}

// addMap takes text for the regions, if it is a map. One of cages is then refused as regions.
func (d *draft) addMap(text string) bool {
	cells := strings.Join(strings.FieldsFunc(text, isRowSeparator), "")
	if isMap(cells) {
		d.terms = append(d.terms, "regions="+cells)
	}
	return isMap(cells)
}

// readMap reads rows of letters that are a map, alone or to the right of a grid.
func (t *text) readMap(l line) bool {
	width := len(newRow(l).symbols())
	if width < graph.MinSize || width > 2*graph.MaxSize || !strings.ContainsFunc(l.text, isLetter) {
		return false
	}
	var whole, right string
	for rows, lines, offset := 0, 1, 0; rows < width && lines <= maxQuotedLines && t.hasArrived(offset); lines++ {
		raw, ok := t.lineAt(offset)
		r := newRow(t.lineOf(raw))
		offset += len(raw) + 1
		if ok && r.filler {
			continue
		} else if !ok || len(r.symbols()) != width {
			break
		}
		rows, whole, right = rows+1, whole+r.symbols(), right+r.symbols()[width/2:]
		alone := rows == width && isLayout(whole)
		if alone || 2*rows == width && isLayout(right) {
			for range lines {
				t.skipLine()
			}
			d := fault(unapplied(errMap)).at(l.number, l.text)
			d.isLayout = alone
			t.emit(d, manyLines)
			return true
		}
	}
	return false
}

func unapplied(layout error) error { return fmt.Errorf("%w: %s", layout, writeTerms) }

// strayLayout returns why d is no record but a layout that stands alone, or nil if it is a record.
func (d draft) strayLayout() error {
	switch {
	case d.named || d.terms != nil || d.solution.exists():
		return nil
	case errors.Is(d.puzzle.err, errCells) && d.puzzle.digits == "":
		return errCells
	case d.isLayout || isLayout(d.puzzle.cells):
		return errMap
	case d.puzzle.digits == "" && len(d.puzzle.cells) < classicCells/2 && listsCells(withoutTerms(d.text)):
		return errCells
	}
	return nil
}

// takeStray deals with a layout between records. Which of the two it is for cannot be
// known, so both are bad. Above the first record, it may be for all of them.
func (t *text) takeStray(d draft, why error) {
	err := fmt.Errorf("line %d may hold its rules, but %w", d.line, unapplied(why))
	if t.last == noRecord {
		t.titles, t.forAll = append(t.titles[:0], fault(unapplied(why)).at(d.line, d.text)), err
		return
	}
	t.forNext = err
	if !t.refuseHeld(err) {
		t.hold(Entry{Line: d.line, Err: fmt.Errorf("the answer above may be wrong, since %w", unapplied(why))})
	}
}

// areCages reports whether rows are lists of numbers of many lengths, as of a sum and its cells, rather than a damaged grid.
func areCages(rows []row) bool {
	lengths := map[int]bool{}
	for _, r := range rows {
		lengths[len(r.groups)] = true
		if slices.ContainsFunc(r.groups, func(group string) bool { return !isInteger(group) }) {
			return false
		}
	}
	return len(lengths) > 2 && len(rows[0].groups) != len(rows) && !slices.ContainsFunc(rows, leavesGaps)
}

// leavesGaps reports whether a row has room for blanks between its numbers, as a list has not.
func leavesGaps(r row) bool {
	return slices.ContainsFunc([]string{",,", ";;", "\t\t", "|", "   "}, func(gap string) bool { return strings.Contains(r.text, gap) })
}
