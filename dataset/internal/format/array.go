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
	if r := newRow(line{text: first.Text}); isSize(n) && len(r.symbols()) >= n && len(r.symbols()) <= 2*n && r.isRow() {
		drafts := draftsInText(strings.Join(cells, "\n")) // a string for each row
		return append(drafts, draft{})[0], len(drafts) == 1
	}
	bits := 0
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(clean(cell))
		if mark, ok := cellOf(cells[i]); !ok && len(cell) > len("false") {
			return draft{}, false
		} else if mark == '0' || mark == '1' || strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
			bits++
		}
	}
	switch width := len(first.Items); {
	case bits == len(cells) && bits > classicCells && bits != n*n && (sizeWith(bits) == 0 || width > 0):
		return draft{puzzle: board{cells: strings.Repeat(".", classicCells), err: errOneHot}}, true
	case len(cells) == n && n > classicSize+3 && areCells(cells):
		return pairUp(boardsOfCells(cells)), true
	case len(first.texts(nil)) != width || !isSize(width) || n != width && sizeWith(width) > 0:
		return draft{}, false
	}
	b := boardOfCells(cells)
	if odd := slices.IndexFunc(v.Items, func(row Value) bool { return len(row.Items) != n }); odd >= 0 {
		b.plain, b.err = "", fmt.Errorf("row %d of the array has %s, but there are %d rows", odd+1, words.Count(len(v.Items[odd].Items), "cell"), n)
	}
	// Sixteen 4x4 boards have the shape of a 16x16 one, but not its digits.
	small := n > graph.MinSize && sizeWith(n) > 0 && b.err == nil && strings.Trim(b.plain, "."+string(fromOne[:sizeWith(n)])) == ""
	return draft{puzzle: b}, !small || isClashFree(b.plain)
}
