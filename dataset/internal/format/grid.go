package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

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

func textOf(rows []row) string {
	var lines []string
	for _, r := range rows[:min(len(rows), graph.MaxSize)] {
		lines = append(lines, r.text)
	}
	return strings.Join(lines, "\n")
}
