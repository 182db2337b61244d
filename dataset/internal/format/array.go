package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

var errOneHot = errors.New("this is a one-hot array, whose axes may be in any order: write the digits themselves, which " +
	"a.argmax(-1) gives if the last axis starts with a class for blanks, and (a.argmax(-1) + 1) * a.max(-1) if it has none")

// arrayRecord reads a list that is one board, flat or in rows. It reports false
// for any other, such as a batch of those.
func arrayRecord(v Value) (draft, bool) {
	for v.isList() && len(v.Items) == 1 {
		v = v.Items[0]
	}
	if !v.isList() || v.Items[0].object {
		return draft{}, false
	}
	n, first, cells := len(v.Items), v.Items[0], v.texts(make([]string, 0, classicCells))
	if isSize(n) && len(first.Text) >= n && isRowOf(first.Text, n) {
		if drafts := draftsInText(strings.Join(cells, "\n")); len(drafts) == 1 { // a string for each row
			return drafts[0], true
		}
		return draft{}, false
	}
	bits := 0
	for i, cell := range cells {
		if len(cell) != 1 || cell == " " {
			cells[i] = strings.TrimSpace(clean(cell))
		}
		if n, ok := numberOf(cells[i]); !ok && len(cell) > len("false") {
			return draft{}, false
		} else if ok && (n == 0 || n == 1) || !ok && (strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false")) {
			bits++
		}
	}
	width := len(first.Items)
	// A flat list of bits may also be a board that has only ones, but no more of them than its size.
	mayBeBoard := bits == n*n || width == 0 && sizeWith(bits) > 0 && (sizeWith(bits) <= graph.MaxSize || countOf(cells, isOn) <= sizeWith(bits))
	hasRows := len(first.texts(nil)) == width && isSize(width)
	isBatch := n != width && (sizeWith(width) > 0 || width > graph.MaxSize && !isLargeArray(v.Items)) ||
		n > graph.MaxSize && sizeWith(width)+sizeWith(width/2) > 0 && !isLargeArray(v.Items)
	switch {
	case bits == len(cells) && bits > classicCells && !mayBeBoard:
		return draft{puzzle: board{cells: strings.Repeat(".", classicCells), count: classicCells, err: errOneHot}}, true
	case len(cells) == n && n > classicSize+3 && areCells(cells):
		return pairUp(boardsOfCells(cells)), true
	case !hasRows || isBatch:
		return draft{}, false
	}
	b := boardOfCells(cells)
	if odd := slices.IndexFunc(v.Items, func(row Value) bool { return len(row.Items) != n }); odd >= 0 {
		b.digits, b.err = "", fmt.Errorf("row %d of the array has %s, but there are %d rows", odd+1, words.Count(len(v.Items[odd].Items), "cell"), n)
	}
	// Sixteen 4x4 boards have the shape of a 16x16 one, but not its digits.
	small := n > graph.MinSize && n <= graph.MaxSize && sizeWith(n) > 0 && b.err == nil && int(slices.Max([]byte(b.digits))) <= sizeWith(n)
	return draft{puzzle: b}, !small || b.isClashFree()
}

// isRowOf reports whether a string is a row of a board of that size.
func isRowOf(text string, size int) bool {
	r := newRow(line{text: text})
	return len(r.symbols()) >= size && len(r.symbols()) <= 2*size && r.isRow() && (size <= graph.MaxSize || judge(r.groups) != smallPuzzle && len(r.groups) == size)
}

// isLargeArray reports whether lists are the rows of a large board, rather than small puzzles.
func isLargeArray(rows []Value) bool {
	for _, row := range rows {
		if v := judge(row.texts(nil)); v != undecided {
			return v == largeRow
		}
	}
	return false
}
