package format

import (
	"errors"
	"fmt"
	"math"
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
	blanks := !empty && strings.Trim(symbols, symbols[:1]) == "" && isBlankMark(rune(symbols[0]))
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

// arrange finds the layout of a block, and returns the rows that belong to
// grids: without labels, rulers, borders and spacers.
func arrange(block, solid []row) (layout, []row) {
	l := chooseLayout(solid)
	if l.fits < len(solid) {
		if bare := withoutLabels(solid); len(bare) > 1 {
			if labelled := chooseLayout(bare); labelled.fits > l.fits {
				labelled.fits += len(solid) - len(bare)
				return labelled, bare
			}
		}
	}
	if l.fits == 0 {
		return l, solid
	}
	rows := dropRows(block, func(_ int, r row) bool {
		if !r.unsure {
			return false
		}
		_, err := l.cells(r)
		if err != nil || len(r.groups) == 0 {
			return err != nil || slices.ContainsFunc(solid, row.hasBlank)
		}
		return !slices.ContainsFunc(solid, func(other row) bool { return strings.Contains(other.text, r.groups[0][:1]) })
	})
	if len(rows) == l.size+1 && isRuler(rows[0]) {
		return l, rows[1:]
	}
	return l, withoutSpacers(rows, l.size)
}

// dropRows turns some rows into gaps.
func dropRows(rows []row, drop func(int, row) bool) (kept []row) {
	gap := 0
	for i, r := range rows {
		if drop(i, r) {
			gap += r.gap + 1
			continue
		}
		r.gap, gap = r.gap+gap, 0
		kept = append(kept, r)
	}
	return kept
}

// withoutSpacers drops the rows of blanks that lie around and between grids, if
// it is certain which those are.
func withoutSpacers(rows []row, size int) []row {
	if len(rows) <= size {
		return rows
	}
	solid := dropRows(rows, func(_ int, r row) bool { return r.unsure })
	boxRows, _ := graphOf(size).Box()
	if len(solid)%size == 0 && !slices.ContainsFunc(paragraphs(solid), func(n int) bool { return n%boxRows != 0 }) {
		return solid
	}
	before, after := margins(len(rows), func(i int) bool { return rows[i].unsure })
	if start, sure := locate(len(rows), size, before, after); sure {
		return rows[start : start+size]
	}
	spaced := dropRows(rows, func(i int, r row) bool { return i%(size+1) == size && r.unsure })
	mayLead := rows[0].unsure && len(rows)%(size+1) == 0 // the spacers may lie above the grids instead
	if len(spaced)%size == 0 && len(rows)-len(spaced) == len(rows)/(size+1) && !mayLead {
		return spaced
	}
	return rows
}

// paragraphs returns the lengths of the runs of rows between gaps.
func paragraphs(rows []row) (lengths []int) {
	for i, r := range rows {
		if i == 0 || r.gap > 0 {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}

// widestGap returns the last row with the widest gap above it, or 0 if the gaps
// between rows are all alike.
func widestGap(rows []row) (widest int) {
	narrowest := math.MaxInt
	for i := 1; i < len(rows); i++ {
		narrowest = min(narrowest, rows[i].gap)
		if widest == 0 || rows[i].gap >= rows[widest].gap {
			widest = i
		}
	}
	if rows[widest].gap == narrowest {
		return 0
	}
	return widest
}

// read reads one grid from as many rows as it needs.
func (l layout) read(rows []row) Entry {
	var cells strings.Builder
	for i, r := range rows {
		row, err := l.cells(r)
		if errors.Is(err, errPencilMarks) {
			return fault(rows[0].line, textOf(rows), err)
		}
		if err != nil {
			return fault(r.line, textOf(rows), fmt.Errorf("row %d of the grid: %w", i+1, err))
		}
		cells.WriteString(row)
	}
	board, err := decode(cells.String())
	if stray := (*strayError)(nil); errors.As(err, &stray) {
		return fault(rows[stray.cell/l.size].line, textOf(rows), err)
	}
	if err == nil && hasTallBoxes(rows, l.size) {
		cols, height := board.Graph().Box()
		g, _ := graph.New(height, cols)
		board, err = g.Board(board.Digits())
	}
	if err != nil {
		return fault(rows[0].line, textOf(rows), err)
	}
	return Entry{Puzzle: board, Line: rows[0].line}
}

// hasTallBoxes reports whether the bars of a 6x6 or 12x12 grid mark boxes that
// are taller than wide.
func hasTallBoxes(rows []row, size int) bool {
	boxRows, boxCols := graphOf(size).Box()
	return boxRows != boxCols && !slices.ContainsFunc(rows, func(r row) bool {
		return strings.Count(strings.Trim(r.text, " |"), "|") != boxCols-1
	})
}

func heightFault(rows []row, size int) Entry {
	err := fmt.Errorf("the grid has %s, but one that is %d cells wide has %[2]d", plural(len(rows), "row"), size)
	switch {
	case slices.ContainsFunc(rows, func(r row) bool { return arePencilMarks(r.groups) && size == classicSize }):
		err = errPencilMarks
	case len(rows) > size:
		err = fmt.Errorf("the %d rows down to line %d do not make whole grids of %d rows: look for a missing or extra row, "+
			"and put an empty line between grids", len(rows), rows[len(rows)-1].line, size)
	}
	return fault(rows[0].line, textOf(rows), err)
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

func textOf(rows []row) string {
	var lines []string
	for _, r := range rows[:min(len(rows), graph.MaxSize)] {
		lines = append(lines, r.text)
	}
	return strings.Join(lines, "\n")
}
