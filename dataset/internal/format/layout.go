package format

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A layout is one way to read the rows of a grid. All rows of a grid share one,
// so that a damaged row cannot pass by being read in a way of its own.
type layout struct {
	size  int
	cells func(row) (string, error)
	fits  int // how many of the rows it was chosen for it reads
}

// chooseLayout returns the layout that reads most of rows.
func chooseLayout(rows []row) (best layout) {
	for _, l := range layoutsFor(rows) {
		for i, r := range rows {
			if l.fits+len(rows)-i <= best.fits {
				break
			}
			if _, err := l.cells(r); err == nil || errors.Is(err, errPencilMarks) {
				l.fits++
			}
		}
		if l.fits > best.fits {
			best = l
		}
	}
	return best
}

// layoutsFor lists the layouts that rows may have, the likeliest first.
func layoutsFor(rows []row) []layout {
	var written, delimited, aligned []layout
	for _, size := range sizes {
		written = append(written, layout{size: size, cells: func(r row) (string, error) { return r.written(size) }})
		if firstOf(rows[0].text, separators) != 0 {
			delimited = append(delimited, delimitedLayout(rows, size))
		}
	}
	if slices.ContainsFunc(rows, row.hasBlank) {
		return slices.Concat(written, delimited)
	}
	// Two spaced cells also read as three with a blank between, so 4 goes before 6.
	for _, size := range []int{9, 16, 4, 6, 12, 25} {
		aligned = append(aligned, layout{size: size, cells: func(r row) (string, error) { return r.aligned(size) }})
	}
	return slices.Concat(delimited, aligned, written)
}

// hasBlank reports whether r writes a blank out.
func (r row) hasBlank() bool {
	return strings.ContainsAny(r.text, blankMarks) || slices.ContainsFunc(r.groups, func(group string) bool {
		return group == "0" || group == "00" || len(group) > 2 && strings.Contains(group, "0")
	})
}

// delimitedLayout reads rows that have a field for each cell. Columns that are
// empty throughout may lie beside the grid, as in a spreadsheet.
func delimitedLayout(rows []row, size int) layout {
	width, left := len(rows[0].fields()), 0
	if width > size && !slices.Contains(sizes[:], width) {
		before, after := width, width
		for _, r := range rows {
			fields := r.fields()
			b, a := margins(len(fields), func(i int) bool { return fields[i] == "" })
			before, after = min(before, b), min(after, a)
		}
		var sure bool
		if left, sure = locate(width, size, before, after); !sure {
			width, left = size, 0
		}
	} else {
		width = size
	}
	return layout{size: size, cells: func(r row) (string, error) {
		fields := r.fields()
		if len(fields) != width {
			return "", widthError{len(fields) - width + size, size}
		}
		return cellsOf(fields[left : left+size])
	}}
}

// margins counts the empty items at the start and at the end of n items.
func margins(n int, isEmpty func(int) bool) (before, after int) {
	for before < n && isEmpty(before) {
		before++
	}
	for after < n && isEmpty(n-1-after) {
		after++
	}
	return before, after
}

// locate finds where size items start among n, if the margins leave one place for them.
func locate(n, size, before, after int) (start int, sure bool) {
	earliest, latest := max(0, n-size-after), min(before, n-size)
	return earliest, earliest == latest
}

// rowLabel is a row's number or letter: "1", "r1", "Row 1:", "A" or R's "[1,]".
var rowLabel = regexp.MustCompile(`^[ |"]*(?:\[(\d\d?),\]|(?:[Rr](?:ow ?)?)?(\d\d?)|([A-Za-z]))"?(?:[:.)]? *[,;\t]|[:.)]? |[:)]|(\|))`)

// withoutLabels strips the labels from rows that are numbered in order, and
// drops the ruler above them. It returns nil for rows that are not.
func withoutLabels(rows []row) []row {
	if isRuler(rows[0]) {
		rows = rows[1:]
	}
	var stripped []row
	previous := 0
	for i, r := range rows {
		match := rowLabel.FindStringSubmatch(r.text)
		if match == nil {
			return nil
		}
		number, _ := strconv.Atoi(match[1] + match[2])
		if match[3] != "" {
			number = int(match[3][0]|('a'-'A')) - 'a'
		}
		skipsI := match[3] != "" && previous == 'h'-'a' && number == 'j'-'a'
		if i == 0 && number > 1 || i > 0 && number != previous+1 && !skipsI {
			return nil
		}
		bare := newRow(r.line, match[4]+r.text[len(match[0]):])
		bare.gap = r.gap
		stripped, previous = append(stripped, bare), number
	}
	return stripped
}

// isRuler reports whether r only numbers the columns.
func isRuler(r row) bool {
	cells, err := cellsOf(r.groups)
	if err != nil {
		cells = strings.Join(r.groups, "")
	}
	return len(cells) >= 4 && len(r.groups) > 1 && slices.ContainsFunc([]alphabet{fromOne, fromZero, fromA}, func(a alphabet) bool {
		return strings.HasPrefix(string(a), strings.ToUpper(cells))
	})
}
