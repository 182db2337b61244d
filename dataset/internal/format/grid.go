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

// gridsOf reads rows as whole grids, or returns nil if they make none.
func gridsOf(rows []row) (drafts []draft) {
	if len(rows) < graph.MinSize {
		return nil
	}
	// Empty rows may be spacers or margins, unless they make up one grid of 9 or lie within one.
	isEmpty := func(r row) bool { return len(r.groups) == 0 }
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
	d.markBoxes(rows)
	if stray, ok := errors.AsType[*strayError](d.puzzle.err); ok {
		return gridFault(rows, stray.cell/len(rows), stray)
	} else if d.puzzle.err != nil {
		return gridFault(rows, 0, d.puzzle.err)
	}
	return d.at(rows[0].number, "")
}

// markBoxes takes the shape of the boxes from the bars of a grid whose blanks are written.
func (d *draft) markBoxes(rows []row) {
	size, first := len(rows), rows[0].boxWidths(len(rows))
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

func gridFault(rows []row, at int, err error) draft {
	var lines, cells []string
	for _, r := range rows[:min(len(rows), graph.MaxSize)] {
		lines, cells = append(lines, r.text), append(cells, r.symbols())
	}
	return draft{puzzle: board{cells: strings.Join(cells, ""), err: err}}.at(rows[at].number, strings.Join(lines, "\n"))
}

// whyNoGrid explains rows that make no whole grids.
func whyNoGrid(rows []row) draft {
	split := spellingsOf(rows)[0]
	width := func(r row) int { return cmp.Or(len(split(r)), len(r.symbols())) }
	size := width(rows[0])
	if slices.ContainsFunc(rows, func(r row) bool { return arePencilMarks(r.groups) }) {
		return gridFault(rows, 0, errPencilMarks)
	}
	if odd := slices.IndexFunc(rows, func(r row) bool { return width(r) != size }); odd >= 0 {
		return gridFault(rows, odd, fmt.Errorf("row %d of the grid has %s, but row 1 has %d: write every cell, with . for a blank",
			odd+1, words.Count(width(rows[odd]), "cell"), size))
	}
	return gridFault(rows, 0, fmt.Errorf("the %s of %d cells down to line %d make no whole grids: look for a missing or extra row, "+
		"remove empty rows and columns around a grid, and put an empty line between grids", words.Count(len(rows), "row"), size, rows[len(rows)-1].number))
}
