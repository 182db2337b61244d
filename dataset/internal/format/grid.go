package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

// Rows are gathered until a gap, and only then cut into grids. If they do not
// come out even they are refused, because a grid that borrowed a row from the
// next would be a puzzle that nobody wrote.

// maxBlockRows bounds the rows that wait for a gap. The usual sizes divide it.
const maxBlockRows = 3600

func (t *text) readGrid(l line) bool {
	switch r := newRow(l); {
	case r.filler && !mayBeBlanks(r, nil):
		t.skipLine()
	case !r.filler && !r.isRow():
		return false
	case t.last == oneLine && !r.filler && r.symbols() == l.text && (boxWidth(len(l.text)) == 0 || len(l.text) > graph.MaxSize):
		t.takeLine(l, r.asRecord())
	default:
		t.takeBlock()
	}
	return true
}

func (t *text) takeBlock() {
	var rows []row
	part, empty, usual, borders := 0, 0, 0, 0 // the first row below empty lines; how many of those, now and before
	for ; len(rows) < maxBlockRows && borders < 2; t.skipLine() {
		raw, ok := t.lineAt(0)
		l := t.lineOf(raw)
		r := newRow(l)
		if ok && (isComment(l.trimmed) || r.filler && !mayBeBlanks(r, rows)) {
			if t.takeGrids(rows, part) {
				return
			}
			empty++
			if r.filler && len(r.groups) > 0 {
				empty, borders = 0, borders+1
			}
			continue
		}
		// Empty lines may part the bands of a grid, if there are as many each time.
		if !ok || len(rows) > 0 && !r.filler && !r.follows(rows) || empty > 0 && usual > 0 && empty != usual {
			break
		}
		if empty > 0 {
			part, usual = len(rows), empty
		}
		rows, empty, borders = append(rows, r), 0, 0
	}
	if t.failure() == nil && !t.takeGrids(rows, part) {
		t.refuseRows(solid(rows))
	}
}

// mayBeBlanks reports whether a filler may be a row of blanks, beside rows that show how they write them.
func mayBeBlanks(filler row, rows []row) bool {
	mark, symbols := filler.blank(), filler.symbols()
	at := len(rows) - 1
	for at >= 0 && (rows[at].filler || rows[at].blank() == "") {
		at--
	}
	switch {
	case symbols == "":
		return at < 0 && (firstOf(filler.text, separators) != 0 || len(filler.text) == classicSize || len(filler.text) == 2*classicSize-1)
	case !isSize(len(symbols)) || len(symbols) > graph.MaxSize && len(filler.groups) != len(symbols) || strings.Trim(symbols, mark) != "":
		return false
	case at < 0:
		return !slices.ContainsFunc(rows, func(r row) bool { return !r.filler })
	}
	return mark == rows[at].blank() && len(filler.groups) == len(rows[at].groups) &&
		(len(symbols) == len(filler.groups) || len(symbols) == len(rows[at].symbols()))
}

// solid returns rows without the fillers that have turned out to be none.
func solid(rows []row) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.filler && !mayBeBlanks(r, rows) })
}

// takeGrids reads rows if they make whole grids, or else those from part on if they do.
func (t *text) takeGrids(rows []row, part int) bool {
	grid := solid(rows)
	drafts := gridsOf(grid)
	if part > 0 && len(drafts) != 1 {
		grid = solid(rows[part:])
		// Two bands of a 4x4 grid may be the last of one and the first of the next.
		if 2*part == len(grid) {
			return false
		}
		drafts = gridsOf(grid)
		if drafts != nil {
			t.refuseRows(solid(rows[:part]))
		}
	}
	if drafts != nil && areSmallBoards(grid) && (len(drafts) > 1 || !drafts[0].puzzle.isClashFree()) {
		t.refuseRows(grid)
		return true
	}
	for _, d := range drafts {
		if areSmallBoards(grid) {
			d = gridFault(grid, 0, fmt.Errorf("these %d rows are either one grid or %[1]d small puzzles: "+
				"write the grid on one line, or put the header puzzle,solution above the puzzles", len(grid)))
		}
		t.emit(d, manyLines)
	}
	return drafts != nil
}

func areSmallBoards(rows []row) bool {
	return !slices.ContainsFunc(rows, func(r row) bool { return r.smallBoard() == "" })
}

// refuseRows deals with rows that make no grid: together if they look like one, and otherwise each as a line.
func (t *text) refuseRows(rows []row) {
	written := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.filler })
	if len(written) > 2 && !areSmallBoards(written) {
		t.emit(whyNoGrid(rows), manyLines)
		return
	}
	for _, r := range written {
		t.size = sizeWith(len(r.smallBoard()))
		t.emit(r.asRecord(), oneLine)
	}
}

// gridsOf reads rows as whole grids, or returns nil if they make none.
func gridsOf(rows []row) (drafts []draft) {
	if len(rows) < graph.MinSize {
		return nil
	}
	// A sheet may go on above or below a 9x9 grid whose other edge is certain. Other empty rows may be spacers.
	isEmpty := func(r row) bool { return len(r.groups) == 0 }
	for len(rows) > classicSize && isEmpty(rows[0]) != isEmpty(rows[len(rows)-1]) {
		if isEmpty(rows[0]) {
			rows = rows[1:]
		} else {
			rows = rows[:len(rows)-1]
		}
	}
	if len(rows) != classicSize && (isEmpty(rows[0]) || isEmpty(rows[len(rows)-1])) {
		return nil
	}
	below := rows
	if isRuler(rows[0]) {
		below = rows[1:]
	}
	for _, grids := range [][]row{withoutLabels(below), rows, below} {
		for _, split := range spellingsOf(grids) {
			size := len(split(grids[0]))
			if isSize(size) && (len(grids) == size || len(grids)%size == 0 && !slices.ContainsFunc(grids, isEmpty)) &&
				!slices.ContainsFunc(grids, func(r row) bool { return len(split(r)) != size }) {
				for grid := range slices.Chunk(grids, size) {
					drafts = append(drafts, gridOf(grid, split))
				}
				return drafts
			}
		}
	}
	return nil
}

func gridOf(rows []row, split spelling) (d draft) {
	var cells []string
	for _, r := range rows {
		cells = append(cells, split(r)...)
	}
	d.puzzle = boardOfCells(cells)
	if len(rows) <= graph.MaxSize && areLayout(cells) {
		d.isLayout = true
		return d.at(rows[0].number, rows[0].text)
	}
	d.markBoxes(rows)
	if stray, ok := errors.AsType[*strayError](d.puzzle.err); ok {
		return gridFault(rows, stray.cell/len(rows), stray)
	} else if d.puzzle.err != nil {
		return gridFault(rows, 0, d.puzzle.err)
	}
	return d.at(rows[0].number, "")
}

// markBoxes takes the shape of the boxes from a grid's bars, or else tall ones from its gaps.
func (d *draft) markBoxes(rows []row) {
	size, first := len(rows), rows[0].boxWidths(len(rows))
	if tall := size / max(boxWidth(size), 1); tall < boxWidth(size) && showsTallBoxes(rows, tall) {
		d.boxes = fmt.Sprintf("boxes=%dx%d", size/tall, tall)
	}
	for i, r := range rows {
		if widths := r.boxWidths(size); first == nil || widths == nil {
			return
		} else if !slices.Equal(widths, first) {
			d.refuse(fmt.Errorf("the bars in row %d of the grid do not line up with those in row 1: "+
				"if they draw regions, leave them out, and give the regions with --variant", i+1))
		}
	}
	if cols := first[0]; cols > 1 && cols < size && slices.Max(first) == cols && cols*len(first) == size {
		d.boxes = fmt.Sprintf("boxes=%dx%d", len(first), cols)
	}
}

// showsTallBoxes reports whether the gaps of a grid part its columns into stacks of that
// width or, where they part no columns, its rows into the bands that go with those.
func showsTallBoxes(rows []row, width int) bool {
	stacks, hasStacks, hasBands := len(rows)/width, true, true
	for i, r := range rows {
		parts := r.stacks(len(rows))
		hasStacks = hasStacks && parts == stacks
		hasBands = hasBands && parts == 1 && (i == 0 || r.number > rows[i-1].number+1 == (i%stacks == 0))
	}
	return hasStacks || hasBands
}

func gridFault(rows []row, at int, err error) draft {
	var lines, cells []string
	for _, r := range rows[:min(len(rows), graph.MaxSize)] {
		lines, cells = append(lines, r.text), append(cells, r.symbols())
	}
	return draft{puzzle: board{cells: strings.Join(cells, ""), count: len(strings.Join(cells, "")), err: err}}.at(rows[at].number, strings.Join(lines, "\n"))
}

// whyNoGrid explains rows that make no whole grids.
func whyNoGrid(rows []row) draft {
	split := spellingsOf(rows)[0]
	width := func(r row) int { return cmp.Or(len(split(r)), len(r.symbols())) }
	size := width(rows[0])
	if slices.ContainsFunc(rows, func(r row) bool { return len(r.groups) == classicSize && arePencilMarks(r.groups) }) {
		return gridFault(rows, 0, errPencilMarks)
	}
	if size > graph.MaxLargeSize+1 {
		return gridFault(rows, 0, fmt.Errorf("the grid has %d cells in a row, but the largest board is %dx%[2]d", size, graph.MaxLargeSize))
	}
	if areCages(rows) {
		return gridFault(rows, 0, unapplied(errCells))
	}
	if odd := slices.IndexFunc(rows, func(r row) bool { return width(r) != size }); odd >= 0 {
		return gridFault(rows, odd, fmt.Errorf("row %d of the grid has %s, but row 1 has %d: write every cell, with . for a blank",
			odd+1, words.Count(width(rows[odd]), "cell"), size))
	}
	return gridFault(rows, 0, fmt.Errorf("the %s of %d cells down to line %d make no whole grids: look for a missing or extra row, "+
		"remove empty rows and columns around a grid, and put an empty line between grids", words.Count(len(rows), "row"), size, rows[len(rows)-1].number))
}
