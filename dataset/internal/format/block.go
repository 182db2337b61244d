package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Rows are gathered until a gap (an empty line, a border or a comment) and only
// then cut into grids. If they do not come out even they are refused, because a
// grid that borrowed a row from the next would be a puzzle that nobody wrote.

// maxBlockRows bounds the rows that wait for a gap. Every size divides it.
const maxBlockRows = 3600

// block holds the rows that are not yet known to make a grid.
type block struct {
	rows []row
	gap  int // empty lines and borders since the last row
}

// isOpen reports whether the line above was a row.
func (b *block) isOpen() bool {
	return len(b.rows) > 0 && b.gap == 0 && !b.rows[len(b.rows)-1].unsure
}

// takeFiller takes a line that has no digits: a gap, or perhaps a row of blanks.
func (t *text) takeFiller(number int, line string) bool {
	empty := all(line, isRowSeparator)
	if !empty && (strings.ContainsFunc(line, isNumeral) || !isBorder(line)) {
		return false
	}
	r := newRow(number, line)
	symbols := strings.Join(r.groups, "")
	blanks := !empty && repeatsOneBlank(symbols)
	if blanks && len(r.groups) == 1 && len(symbols) == classicCells && len(t.grid.rows) == 0 {
		return false // the empty board
	}
	// Once a grid has shown how it writes blanks, there is no doubt.
	shown := slices.IndexFunc(t.grid.rows, func(r row) bool { return !r.unsure && r.hasBlank() })
	if blanks {
		r.unsure = r.fitsSomeGrid() && (shown < 0 || strings.Contains(t.grid.rows[shown].text, symbols[:1]))
	} else {
		r.unsure = empty && shown < 0 && (firstOf(line, separators) != 0 || len(line) == classicSize || len(line) == 2*classicSize-1)
	}
	if r.unsure {
		t.takeRow(r)
	} else {
		t.takeGap()
	}
	return true
}

func (t *text) takeGap() {
	if t.grid.gap++; t.grid.gap == 1 {
		t.settle(false)
	}
}

func (t *text) takeRow(r row) {
	b := &t.grid
	r.gap, b.gap = b.gap, 0
	if len(b.rows) == maxBlockRows {
		t.endGrid()
	}
	const longestRow = 2000
	if len(r.text) > longestRow {
		r = newRow(r.line, strings.Repeat("?", graph.MaxSize+1)+r.text[:maxExcerpt])
	}
	b.rows = append(b.rows, r)
}

// takeSmallBoard takes a line that is a 4x4 board or a row of a 16x16 one. A
// digit that repeats tells which; otherwise the lines around it have to.
func (t *text) takeSmallBoard(r row, cells string) {
	amongSmall := t.last == lineForm && t.size == 4 && t.grid.gap == 0
	above := t.grid.rows[max(0, len(t.grid.rows)-len(cells)):]
	if (repeats(cells) || amongSmall) && len(above)-countSmallBoards(above) < 2 {
		t.emitLine(r.asLine())
	} else {
		t.takeRow(r)
	}
}

func countSmallBoards(rows []row) (n int) {
	for _, r := range rows {
		if _, ok := r.asSmallBoard(); ok {
			n++
		}
	}
	return n
}

func (t *text) endGrid() {
	t.settle(true)
	t.grid.gap = 0
}

// settle yields the grids that the block holds. Unless final is set, it keeps
// rows that more rows may yet complete.
func (t *text) settle(final bool) {
	for len(t.grid.rows) > 0 {
		rows := t.grid.rows
		used := t.settleRows(rows, final)
		if used == 0 {
			return
		}
		t.grid.rows = rows[used:]
	}
	t.grid.rows = nil
}

// settleRows returns how many of block it has dealt with.
func (t *text) settleRows(block []row, final bool) int {
	solid := slices.DeleteFunc(slices.Clone(block), func(r row) bool { return r.unsure })
	if len(solid) == 0 {
		if !final && len(block) <= graph.MaxSize {
			return 0
		}
		if l := chooseLayout(block); l.fits != l.size || len(block) != l.size || len(block[0].groups) == 0 {
			return len(block) // borders only
		}
		solid = block
	}
	if 2*countSmallBoards(solid) >= len(solid) {
		if used, done := t.settleSmallBoards(solid, final); done {
			return used * len(block) / len(solid)
		}
	}
	l, rows := arrange(block, solid)
	if 2*l.fits <= len(solid) || len(solid) == 1 {
		if !final && len(solid) < 3 {
			return 0
		}
		if l.fits == 0 || len(rows) != l.size {
			t.refuseRows(solid)
			return len(block)
		}
	}
	boxRows, _ := graphOf(l.size).Box()
	bands := paragraphs(rows)
	banded := len(bands) == l.size/boxRows && !slices.ContainsFunc(bands, func(n int) bool { return n < max(2, boxRows-1) || n > boxRows+1 })
	switch last, widest := bands[len(bands)-1], widestGap(rows); {
	case len(rows) == l.size && len(bands) == l.size && widest%boxRows != 0:
		// Where every row has a gap above it, only a wider one shows a short grid.
		t.emit(heightFault(rows[:widest], l.size), gridForm)
		return max(1, len(block)-len(rows)+widest)
	case len(rows) == l.size, len(rows)%l.size == 0 && !slices.ContainsFunc(bands, func(n int) bool { return n%boxRows != 0 }):
		for grid := range slices.Chunk(rows, l.size) {
			t.emit(l.read(grid), gridForm)
		}
	case len(bands) > 1 && last == 2*bands[0] && len(rows) == l.size+bands[0] && len(slices.Compact(slices.Clone(bands))) == 2:
		// The next grid starts right below the last band of this one.
		t.emit(l.read(rows[:l.size]), gridForm)
		return max(1, len(block)-last/2)
	case len(rows) < l.size && !final && !banded:
		return 0
	case len(rows) > l.size && len(bands) > 1 && !banded && last <= len(block):
		// The rows above the last gap were a short grid, and a new one starts there.
		if short := rows[:len(rows)-last]; slices.ContainsFunc(short, func(r row) bool { return !r.unsure }) {
			t.emit(heightFault(short, l.size), gridForm)
		}
		return max(1, len(block)-last)
	default:
		t.emit(heightFault(rows, l.size), gridForm)
	}
	return len(block)
}

// settleSmallBoards decides between 4x4 boards and the rows of a 16x16 one. It
// reports false for the latter.
func (t *text) settleSmallBoards(rows []row, final bool) (used int, done bool) {
	const size = 16
	var cells strings.Builder
	mayBeGrid := true
	for _, r := range rows {
		row, err := r.written(size)
		mayBeGrid = mayBeGrid && (err == nil || len(r.fields()) == size) && !repeats(row)
		cells.WriteString(row)
	}
	switch {
	case mayBeGrid && len(rows) < size && !final:
		return 0, true
	case mayBeGrid && len(rows)%size == 0 && countSmallBoards(rows) < len(rows):
		return 0, false
	case mayBeGrid && len(rows) == size:
		if board, err := decode(cells.String()); err == nil && board.Check() == nil {
			t.emit(fault(rows[0].line, textOf(rows), errors.New("these 16 lines are either one 16x16 grid or sixteen 4x4 puzzles: "+
				"write the grid on one line, or put the header puzzle,solution above the puzzles")), gridForm)
			return len(rows), true
		}
	}
	for _, r := range rows {
		t.emit(r.asLine(), lineForm)
	}
	return len(rows), true
}

// refuseRows reports rows that make no grid: together if they look like one,
// and otherwise each as a broken line.
func (t *text) refuseRows(rows []row) {
	alike := len(rows) > 3 && !slices.ContainsFunc(rows, func(r row) bool { return len(r.text) > 4*graph.MaxSize }) && t.last != lineForm
	if !alike {
		for _, r := range rows {
			t.emit(r.asLine(), lineForm)
		}
		return
	}
	err := fmt.Errorf("these %d lines make no grid: each row needs the same 4, 6, 9, 12, 16 or 25 cells, with . for a blank", len(rows))
	t.emit(fault(rows[0].line, textOf(rows), err), gridForm)
}
