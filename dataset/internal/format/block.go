package format

import (
	"fmt"
	"slices"
	"strings"
)

// Rows are gathered until a gap, and only then cut into grids. If they do not
// come out even they are refused, because a grid that borrowed a row from the
// next would be a puzzle that nobody wrote.

// maxBlockRows bounds the rows that wait for a gap. The usual sizes divide it.
const maxBlockRows = 3600

func (t *text) readGrid(l line) answer {
	switch r := newRow(l); {
	case r.filler && !mayBeBlanks(r, nil):
		t.skipLine()
	case !r.filler && !r.isRow():
		return "it is no row of cells"
	case t.last == oneLine && !r.filler && r.symbols() == l.text && boxWidth(len(l.text)) == 0:
		t.takeLine(l, r.asRecord())
	default:
		t.takeBlock()
	}
	return yes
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
			if empty++; r.filler && len(r.groups) > 0 {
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
	case !isSize(len(symbols)) || strings.Trim(symbols, mark) != "":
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
		if drafts = gridsOf(grid); 2*part == len(grid) {
			return false
		} else if drafts != nil {
			t.refuseRows(solid(rows[:part]))
		}
	}
	if drafts != nil && areSmallBoards(grid) && (len(drafts) > 1 || !isClashFree(drafts[0].puzzle.plain)) {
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
