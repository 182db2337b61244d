package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// row is a line that may be a row of a grid.
type row struct {
	number int
	text   string
	groups []string // what stands between spaces, bars and commas
	filler bool     // it has no digit, so it is a gap or perhaps a row of blanks
}

// longestRow is more bytes than a row of 100 cells takes, even as numpy.savetxt writes them.
const longestRow = 3000

var (
	// rowComment is a comment after a row, or a rating such as ED=2.3/1.2/1.2.
	rowComment = regexp.MustCompile(`([^\s])[ \t]+(?:#|//|[A-Z]{2,}=|\([A-Za-z]{2}).*`)
	date       = regexp.MustCompile(`^\s*(\d{4}-\d\d-\d\d([ T]\d\d:.*)?|\d\d?/\d\d?/\d{2,4}|\d\d\.\d\d\.20\d\d|\d\d?x\d\d?)[\s,;]*$`)
)

func newRow(l line) row {
	text := l.text[:min(len(l.text), longestRow)]
	if strings.ContainsAny(text, "#/=(") {
		text = rowComment.ReplaceAllString(text, "$1")
	}
	groups := strings.FieldsFunc(text, isRowSeparator)
	return row{l.number, text, groups, len(groups) == 0 || isBorder(text)}
}

func (r row) symbols() string { return strings.Join(r.groups, "") }

// blank returns the mark with which r writes a blank, if it has one.
func (r row) blank() string {
	for _, group := range r.groups {
		if at := strings.IndexAny(group, blankMarks+"0"); at >= 0 && (isBlank(group) || !isCell(group)) {
			return group[at : at+1]
		}
	}
	return ""
}

// isRow tells a row, even a faulty one, from a title or the number above a grid.
func (r row) isRow() bool {
	symbols := r.symbols()
	cells := len(slices.DeleteFunc(slices.Clone(r.groups), func(group string) bool { return !isCell(group) }))
	switch {
	case len(symbols) < graph.MinSize && len(r.text) <= graph.MinSize && count(r.text, isRowSeparator) <= 1,
		len(symbols) != classicSize && date.MatchString(r.text),
		len(r.groups) == 2 && r.groups[0] == r.groups[1] && isInteger(r.groups[0]) && len(symbols) == 4 && symbols[0] != '0': // the size, as in "12 12"
		return false
	case count(symbols, isCellMark)*4 >= len(symbols)*3, cells >= len(r.groups)-2 && cells >= graph.MinSize,
		cells >= max(len(r.groups)-2, min(len(r.groups), 2)) && count(r.text, isRowSeparator) >= classicSize-1:
		return true
	}
	// Rows of large boards have letters, but unlike words they repeat none.
	return len(symbols) <= graph.MaxSize && len(symbols) > classicSize && isPacked(r.groups) && !repeats(symbols) &&
		(r.blank() != "" || symbols == strings.ToUpper(symbols))
}

// follows reports whether r is one more of rows, rather than a title or a record.
func (r row) follows(rows []row) bool {
	if cells, first := r.wideCells(), rows[0].wideCells(); cells != nil && first != nil {
		return judge(cells) != smallPuzzle || len(rows) < len(first)
	}
	if cells := r.smallBoard(); cells != "" {
		// A digit that repeats makes it a board, unless it is a slip in a large grid.
		return !repeats(cells) || len(rows) > 1 && rows[0].smallBoard()+rows[1].smallBoard() == ""
	}
	if len(r.text) > graph.MaxSize {
		if d, ok := lineRecord(r.text); ok && (len(d.puzzle.cells) > graph.MaxSize+1 || d.solution.exists()) {
			return false
		}
	}
	above := rows[len(rows)-1]
	return r.isRow() || !above.filler && slices.EqualFunc(r.groups, above.groups, func(a, b string) bool { return len(a) == len(b) })
}

// smallBoard returns the cells of a line that reads both as a 4x4 or 5x5 board
// and as a row of a 16x16 or 25x25 one, and otherwise "".
func (r row) smallBoard() string {
	if r.filler || len(r.groups) > graph.MaxSize || len(r.text) < graph.MinSize*graph.MinSize {
		return ""
	}
	for _, split := range spellingsOf([]row{r}) {
		cells, err := symbolsOf(split(r))
		if size := sizeWith(len(cells)); err == nil && size > 0 && len(cells) <= graph.MaxSize && strings.Trim(cells, blankMarks+string(fromZero[:size+1])) == "" {
			return cells
		}
	}
	return ""
}

// asRecord reads r as a record of its own.
func (r row) asRecord() draft {
	d := draft{puzzle: boardOf(cmp.Or(r.smallBoard(), r.symbols()))}.at(r.number, r.text)
	if cells := r.wideCells(); cells != nil {
		d.puzzle.err = fmt.Errorf("this row of %d cells is in no whole grid: look for a missing or extra row", len(cells))
	} else if r.smallBoard() == "" {
		d.refuse(fmt.Errorf("%d cells in groups of unequal length: write a board without spaces, or with equal groups", len(d.puzzle.cells)))
	}
	return d
}

// boxWidths returns how many cells lie between the bars of r, or nil unless all size of them are written.
func (r row) boxWidths(size int) (widths []int) {
	if !strings.Contains(r.text, "|") || len(r.groups) != size && len(r.symbols()) != size {
		return nil
	}
	for box := range strings.FieldsFuncSeq(strings.TrimSpace(r.text), func(r rune) bool { return r == '|' }) {
		groups := strings.FieldsFunc(box, isRowSeparator)
		if len(r.groups) != size {
			groups = strings.Split(strings.Join(groups, ""), "")
		}
		widths = append(widths, len(groups))
	}
	return widths
}

var wideGap = regexp.MustCompile(`\s\s+|\t`)

// stacks counts the equal parts into which bars or gaps cut a row of so many cells. It is 1 if they cut none.
func (r row) stacks(size int) int {
	parts := r.groups
	if text := strings.TrimSpace(r.text); strings.Contains(text, "|") {
		return strings.Count(strings.Trim(text, "|"), "|") + 1
	} else if len(parts) == size {
		parts = wideGap.Split(text, -1)
	}
	if len(parts) == size || !isPacked(parts) {
		return 1
	}
	return len(parts)
}
