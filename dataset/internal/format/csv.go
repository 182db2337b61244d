package format

import (
	"cmp"
	"strings"
)

const (
	separators = ",\t;|"
	// maxQuotedLines is how far a quoted field may run on: enough for a ruled 25x25 grid.
	maxQuotedLines = 64
)

// firstOf returns the first of separators that line has, or 0.
func firstOf(line, separators string) byte {
	for _, separator := range []byte(separators) {
		if strings.IndexByte(line, separator) >= 0 {
			return separator
		}
	}
	return 0
}

// splitFields appends the trimmed fields of a row of CSV, and reports whether
// its quotes are closed. Package encoding/csv would lose the rows after a stray quote.
func splitFields(fields []string, row string, separator byte) (_ []string, closed bool) {
	if separator == ' ' && !strings.Contains(row, `"`) {
		return append(fields, strings.Fields(row)...), true
	}
	for more := true; more; {
		var quoted, rest string
		if inside, ok := strings.CutPrefix(strings.TrimLeft(row, " "), `"`); ok {
			end := closingQuote(inside)
			if end < 0 {
				return append(fields, inside), false
			}
			quoted, row = strings.ReplaceAll(inside[:end], `""`, `"`), inside[end+1:]
		}
		rest, row, more = strings.Cut(row, string(rune(separator)))
		if rest = strings.Trim(rest, " "); rest != "" && strings.Contains(quoted, "\n") {
			return fields, false // that quote opens a field of a later row
		}
		fields = append(fields, quoted+rest)
	}
	return fields, true
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i:], `""`) {
				return i
			}
			i++
		}
	}
	return -1
}

// withQuotedLines joins to l as many lines as close its quotes, and reports whether they are closed.
func (t *text) withQuotedLines(l line) (line, bool) {
	isClosed := func(row string) bool {
		_, closed := splitFields(nil, row, cmp.Or(firstOf(row[strings.LastIndexByte(row, '"')+1:], separators), firstOf(row, separators)))
		return closed
	}
	if strings.Count(l.text, `"`)%2 == 0 || isClosed(l.text) {
		return l, true
	}
	raw, _ := t.lineAt(0)
	for row, end, lines := l.text, len(raw), 1; lines < maxQuotedLines && end < MaxRecord; lines++ {
		next, ok := t.lineAt(end + 1)
		if !ok {
			break
		}
		if row, end = row+"\n"+clean(next), end+1+len(next); strings.Contains(next, `"`) && isClosed(row) {
			return line{l.number, row, row}, true
		}
	}
	return l, false
}
