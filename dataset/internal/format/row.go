package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// row is a line that may be a row of a grid.
type row struct {
	line   int
	text   string
	groups []string // what stands between spaces, bars and commas
	gap    int      // how many empty lines and borders lie just above it
	// unsure marks a line of nothing but dashes, or of nothing but separators,
	// which only its grid can tell from a border.
	unsure bool
}

func isRowSeparator(r rune) bool {
	switch r {
	case ' ', '\t', ',', ';', '|', '!', ':', '/', '"', '\'':
		return true
	}
	return false
}

// rowComment is a comment after a row, or a rating such as ED=2.3/1.2/1.2.
var rowComment = regexp.MustCompile(`([^\s])[ \t]+(?:#|//|[A-Za-z]{2,}=|\([A-Za-z]{2}).*`)

// markedGiven is how solve draws a given among the digits that it found.
var markedGiven = regexp.MustCompile(`\[([1-9A-P])\]`)

func newRow(line int, text string) row {
	if strings.ContainsAny(text, "#/=(") {
		text = rowComment.ReplaceAllString(text, "$1")
	}
	if strings.Contains(text, "[") && strings.Contains(text, "|") {
		text = markedGiven.ReplaceAllString(text, " $1 ")
	}
	return row{line: line, text: text, groups: strings.FieldsFunc(text, isRowSeparator)}
}

// isBorder reports whether line is drawn, rather than written.
func isBorder(line string) bool {
	strokes := count(line, func(r rune) bool { return strings.ContainsRune("-=+_*~", r) })
	corners := count(line, func(r rune) bool { return r == '.' || r == '#' })
	return strokes >= 3 && strokes > corners && strokes+corners+count(line, isRowSeparator) == len(line)
}

// written reads a row in which every cell is written out, blanks included.
func (r row) written(size int) (string, error) {
	if len(r.groups) == size {
		return cellsOf(r.groups)
	}
	cells := strings.Join(r.groups, "")
	boxRows, boxCols := graphOf(size).Box()
	// Groups must be whole boxes, or "12" in a short row would pass for two cells.
	inBoxes := func(width int) bool {
		return !slices.ContainsFunc(r.groups, func(group string) bool { return utf8.RuneCountInString(group)%width != 0 })
	}
	if utf8.RuneCountInString(cells) == size && (inBoxes(boxCols) || inBoxes(boxRows)) {
		return cells, nil
	}
	if len(r.groups) > size/2 {
		return "", widthError{len(r.groups), size}
	}
	return "", widthError{utf8.RuneCountInString(cells), size}
}

type widthError struct{ cells, size int }

func (e widthError) Error() string {
	if e.cells == e.size {
		return "its cells are spaced unevenly"
	}
	return fmt.Sprintf("it has %s, not %d", plural(e.cells, "cell"), e.size)
}

// fields splits a row in which a blank may be an empty field.
func (r row) fields() []string {
	separator := firstOf(r.text, separators)
	if separator != '|' {
		return splitFields(r.text, separator)
	}
	fields := strings.Split(strings.TrimSpace(r.text), "|")
	doubled := strings.HasPrefix(r.text, "||") && strings.HasSuffix(r.text, "||") && !strings.Contains(r.text, "|||")
	if doubled || slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(field, " ") }) {
		fields = slices.DeleteFunc(fields, func(field string) bool { return field == "" }) // the frame, and double bars
	} else if n := len(fields); n > 2 && !slices.Contains(sizes[:], n) && fields[0]+fields[n-1] == "" {
		fields = fields[1 : n-1]
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

// aligned reads a row whose blanks are spaces, by where each digit stands.
func (r row) aligned(size int) (string, error) {
	_, boxCols := graphOf(size).Box()
	boxes, perBox := r.boxes(size/boxCols), boxCols
	if !strings.Contains(r.text, "|") && size == classicSize {
		boxes, perBox = []string{r.text}, size
	}
	cells := ""
	for _, box := range boxes {
		if len(box) == len(boxes[0]) {
			cells += spacedCells(box, perBox)
		}
	}
	if len(cells) != size {
		return "", fmt.Errorf("its digits do not line up in %d columns; write . for each blank", size)
	}
	return cells, nil
}

// boxes returns what lies between the bars of a row that crosses n boxes.
func (r row) boxes(n int) []string {
	boxes := strings.Split(r.text, "|")
	switch {
	case len(boxes) == n+2 && strings.TrimSpace(boxes[0]+boxes[n+1]) == "":
		return boxes[1 : n+1]
	case len(boxes) == n && n > 2:
		// Without a frame, the outer boxes lack their outer padding.
		width := len(boxes[1])
		if len(boxes[0]) == width-1 && width > n {
			boxes[0] = " " + boxes[0]
		}
		boxes[n-1] = fmt.Sprintf("%-*s", width, strings.TrimRight(boxes[n-1], " "))
		return boxes
	}
	return nil
}

// spacedCells reads n cells that are spread evenly over text, or returns "".
func spacedCells(text string, n int) string {
	var stride, offset int
	switch len(text) {
	case n:
		stride = 1
	case 2*n - 1:
		stride = 2
	case 2*n + 1:
		stride, offset = 2, 1
	case 3 * n:
		stride, offset = 3, 1
	default:
		return ""
	}
	cells := make([]byte, n)
	for i := range cells {
		cells[i] = text[offset+i*stride]
	}
	if count(string(cells), isNotSpace) != count(text, isNotSpace) {
		return ""
	}
	return strings.ReplaceAll(string(cells), " ", ".")
}

func isNotSpace(r rune) bool { return r != ' ' }

// fitsSomeGrid reports whether r has as many cells as a row of some board.
func (r row) fitsSomeGrid() bool {
	if slices.Contains(sizes[:], len(r.fields())) || len(r.groups) == classicSize || strings.Contains(r.text, "|") {
		return true
	}
	return slices.ContainsFunc(sizes[:], func(size int) bool {
		_, err := r.written(size)
		return err == nil
	})
}

var date = regexp.MustCompile(`^\s*(\d{4}-\d\d-\d\d([ T]\d\d:.*)?|\d\d?/\d\d?/\d{2,4}|\d\d\.\d\d\.20\d\d|\d\d?x\d\d?)[\s,;]*$`)

// looksLikeCells tells a row, even a faulty one, from a title.
func (r row) looksLikeCells() bool {
	symbols := strings.Join(r.groups, "")
	marks, total := count(symbols, isCellMark), utf8.RuneCountInString(symbols)
	spread := len(r.groups) == total && (marks*2 >= total || count(r.text, isRowSeparator) >= classicSize-1)
	// A word in one cell does not make a title of a row.
	single := len(slices.DeleteFunc(slices.Clone(r.groups), func(group string) bool { return len(group) > 1 || !all(group, isCellMark) }))
	spread = spread || single >= 2 && single >= len(r.groups)-2 && count(r.text, isRowSeparator) >= classicSize-1 && firstOf(r.text, separators) != 0 ||
		single >= classicSize-1
	if marks*4 >= total*3 || spread {
		return total > 0 && (len(r.groups) > 4 || len(symbols) == classicSize || !date.MatchString(r.text))
	}
	// Rows of large boards have letters, but unlike words they repeat none.
	for _, size := range sizes {
		cells, err := r.written(size)
		if blanks := count(cells, isBlankMark); err == nil && size >= classicSize {
			return blanks >= size/4 || size > classicSize && !repeats(cells)
		}
	}
	return false
}

// repeats reports whether a digit occurs twice in cells.
func repeats(cells string) bool {
	cells = strings.ToUpper(cells)
	return strings.ContainsFunc(cells, func(r rune) bool {
		return r != '0' && !isBlankMark(r) && strings.Count(cells, string(r)) > 1
	})
}

// resembles reports whether r is laid out like other, whatever it holds.
func (r row) resembles(other row) bool {
	return !other.unsure && slices.EqualFunc(r.groups, other.groups, func(a, b string) bool { return len(a) == len(b) })
}

// isStub reports whether r is too short for a row, like the number above a grid.
func (r row) isStub() bool {
	return len(strings.Join(r.groups, "")) < 4 && len(r.text) <= 4 && count(r.text, isRowSeparator) <= 1
}

// asSmallBoard returns the cells of a line that reads both as a 4x4 board and
// as a row of a 16x16 one.
func (r row) asSmallBoard() (string, bool) {
	const cellCount = 4 * 4
	cells, err := r.written(cellCount)
	if err != nil && strings.Count(r.text, ",")+strings.Count(r.text, "\t") == cellCount-1 {
		cells, err = cellsOf(r.fields())
	}
	return cells, err == nil && len(cells) == cellCount && all(cells, func(r rune) bool { return r >= '0' && r <= '4' || isBlankMark(r) })
}

// asLine reads r as a record of its own.
func (r row) asLine() Entry {
	cells, ok := r.asSmallBoard()
	if !ok {
		cells = strings.Join(r.groups, "")
	}
	entry := decodePair(cells, "")
	if !ok && entry.Err == nil {
		entry = Entry{Err: fmt.Errorf("%d cells in groups of unequal length: write a board without spaces, or with equal groups", len(cells))}
	}
	if arePencilMarks(r.groups) {
		entry.Err = errPencilMarks
	}
	return entry.at(r.line, r.text)
}
