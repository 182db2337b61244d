package format

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// A spelling is one way to split the rows of a grid into cells. All rows of a
// grid share one, so that a damaged row cannot pass by being read in a way of
// its own. It returns nil for a row that is not spelled so.
type spelling func(row) []string

// spellingsOf returns the spellings that rows may have, the likeliest first.
func spellingsOf(rows []row) []spelling {
	if len(rows) == 0 {
		return nil
	}
	written := []spelling{spaced, packed}
	var unwritten []spelling
	if separator := firstOf(rows[0].text, ",\t;"); separator != 0 {
		fields := func(r row) []string {
			fields, _ := splitFields(nil, strings.Trim(r.text, "[]"), separator)
			return fields
		}
		unwritten = []spelling{fields}
		// A sheet may go on to the right of a grid whose left edge is certain.
		if slices.ContainsFunc(rows, func(r row) bool { return len(r.groups) > 0 && fields(r)[0] != "" }) {
			unwritten = append(unwritten, func(r row) []string { return withoutMargin(fields(r), len(rows)) })
		}
	} else if strings.Contains(rows[0].text, "|") {
		unwritten = []spelling{barred}
	}
	if slices.ContainsFunc(rows, func(r row) bool { return r.blank() != "" }) {
		return slices.Concat(written, unwritten)
	}
	// Two spaced cells also read as three with a blank between, so 4 goes before 6.
	for _, size := range []int{9, 16, 4, 6, 8, 10, 12, 25} {
		unwritten = append(unwritten, func(r row) []string { return aligned(r, size, boxWidth(size)) })
	}
	if size := len(rows); boxWidth(size) > 0 { // in tall boxes
		unwritten = append(unwritten, func(r row) []string { return aligned(r, size, size/boxWidth(size)) })
	}
	return slices.Concat(unwritten, written)
}

// withoutMargin drops the empty fields after the ninth of a grid with nine rows, and otherwise an empty last one.
func withoutMargin(fields []string, rows int) []string {
	n := max(len(fields)-1, 0)
	if rows == classicSize {
		n = min(n, classicSize)
	}
	if strings.Join(fields[n:], "") != "" {
		return nil
	}
	return fields[:n]
}

// spaced is a row whose cells stand apart.
func spaced(r row) []string {
	if len(r.groups) < 4 || len(r.groups) != classicSize && !isCell(r.groups[0]) && isPacked(r.groups) {
		return nil
	}
	return r.groups
}

// packed is a row with a character for each cell, perhaps in boxes.
func packed(r row) []string {
	if !isPacked(r.groups) || len(r.symbols()) > graph.MaxSize {
		return nil
	}
	return strings.Split(r.symbols(), "")
}

// isPacked reports whether groups are equal, or "12" in a short row could pass for two cells.
func isPacked(groups []string) bool {
	return !slices.ContainsFunc(groups, func(group string) bool { return len(group) != len(groups[0]) })
}

// barred is a row with a bar on both sides of each cell, in which a blank may be spaces.
func barred(r row) []string {
	fields := strings.FieldsFunc(strings.TrimSpace(r.text), func(r rune) bool { return r == '|' })
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
		if len(field) > len(" 100 ") || !isCell(fields[i]) {
			return nil
		}
	}
	return fields
}

// aligned is a row whose blanks are spaces, read by where each digit stands.
func aligned(r row, size, perBox int) (cells []string) {
	boxes, n := strings.Split(r.text, "|"), size/perBox
	switch {
	case len(boxes) == 1 && size == classicSize:
		perBox = size
	case len(boxes) == n+2 && strings.TrimSpace(boxes[0]+boxes[n+1]) == "":
		boxes = boxes[1 : n+1]
	case len(boxes) == n && n > 1: // without a frame, so the spaces at either end may be missing
		if len(boxes[0]) == 2*perBox {
			boxes[0] = " " + boxes[0]
		}
		boxes[n-1] = fmt.Sprintf("%-*s", len(boxes[0]), strings.TrimRight(boxes[n-1], " "))
	default:
		return nil
	}
	width := len(boxes[0])
	// By the width of a box: cells side by side, with spaces between, with spaces around too, or each with its own two.
	stride := map[int]int{perBox: 1, 2*perBox - 1: 2, 2*perBox + 1: 2, 3 * perBox: 3}[width]
	for _, box := range boxes {
		if stride == 0 || len(box) != width {
			return nil
		}
		for i := range perBox {
			at := (width-1-(perBox-1)*stride)/2 + i*stride
			cells = append(cells, strings.TrimSpace(box[at:at+1]))
		}
	}
	if strings.Join(cells, "") != r.symbols() {
		return nil
	}
	return cells
}

// rowLabel is a row's number or letter: "1", "r1", "Row 1:", "A" or R's "[1,]".
var rowLabel = regexp.MustCompile(`^[ |"]*(?:\[(\d{1,3}),\]|(?:[Rr](?:ow ?)?)?(\d{1,3})|([A-Za-z]))"?(?:[:.)]? *[,;\t]|[:.)]? |[:)]|(\|))`)

// withoutLabels strips the labels from rows that are numbered in order. It
// returns nil for rows that are not.
func withoutLabels(rows []row) (stripped []row) {
	for i, r := range rows {
		match := rowLabel.FindStringSubmatch(r.text)
		if match == nil {
			return nil
		}
		if label := strings.ToUpper(match[1] + match[2] + match[3]); label != strconv.Itoa(i) && label != strconv.Itoa(i+1) &&
			label != string(rune('A'+i)) && label != string(rune('A'+i+1)) { // some leave out I
			return nil
		}
		stripped = append(stripped, newRow(line{number: r.number, text: match[4] + r.text[len(match[0]):]}))
	}
	return stripped
}

// isRuler reports whether r only numbers the columns.
func isRuler(r row) bool {
	cells, _ := symbolsOf(r.groups)
	return numbersColumns(r.groups) || len(cells) >= 4 && slices.ContainsFunc([]alphabet{fromOne, fromZero, fromA}, func(a alphabet) bool {
		return strings.HasPrefix(string(a), strings.ToUpper(cells))
	})
}
