package format

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/sudokugnn/sudokugnn/graph"
)

// byteSet is a set of bytes, which package strings would build anew for every call.
type byteSet [256]bool

func setOf(members string) *byteSet {
	set := new(byteSet)
	for _, b := range []byte(members) {
		set[b] = true
	}
	return set
}

func (s *byteSet) has(r rune) bool { return r < utf8.RuneSelf && s[r] }

var (
	isBlankMark    = setOf(blankMarks).has
	isRowSeparator = setOf(" \t,;|!:/\"'[]{}()").has
)

// blankMarks stand for a blank. So does 0, except where it is a digit.
const blankMarks = "._-*xX?"

func isNumeral(r rune) bool { return r >= '0' && r <= '9' }
func isLetter(r rune) bool  { return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' }

// isCellMark reports whether r can be a cell of a 9x9 board.
func isCellMark(r rune) bool { return isNumeral(r) || isBlankMark(r) }

func count(text string, is func(rune) bool) (n int) {
	for _, r := range text {
		if is(r) {
			n++
		}
	}
	return n
}

func all(text string, is func(rune) bool) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !is(r) })
}

// letters returns the letters of text in lower case, and nothing else of it.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if isLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// isBorder reports whether line is drawn, rather than written.
func isBorder(line string) bool {
	return strings.Trim(line, "-=+_*~.# \t,;|!:/\"'") == "" && len(line) > 2 &&
		count(line, func(r rune) bool { return strings.ContainsRune("-=+_*~", r) }) > max(2, strings.Count(line, ".")+strings.Count(line, "#"))
}

// mostlyCells reports whether text is made of cells, but for a slip or two.
func mostlyCells(text string) bool {
	marks := count(text, isCellMark)
	if len(text) > classicCells+classicSize && len(text) < 2*graph.MaxSize*graph.MaxSize && marks*4 > len(text) {
		// A large board has letters too.
		marks += count(text, func(r rune) bool { return isLetter(r) && !isCellMark(r) })
	}
	return marks*100 >= utf8.RuneCountInString(text)*85
}

// repeats reports whether a digit occurs twice in cells.
func repeats(cells string) bool {
	cells = strings.ToUpper(cells)
	return strings.ContainsFunc(cells, func(r rune) bool {
		return r != '0' && !isBlankMark(r) && strings.Count(cells, string(r)) > 1
	})
}

// isAbsent reports whether a field is empty, or a program's word for nothing.
func isAbsent(field string) bool {
	switch field {
	case "", "None", "none", "null", "NULL", "nil", "nan", "NaN", "NA", "N/A", "n/a", "<NA>":
		return true
	}
	return false
}

// numberOf reads a cell that stands by itself as a number of any width, such as 12, 05 or 5.0.
// A mark for a blank, or a word for nothing, is -1.
func numberOf(token string) (int, bool) {
	if len(token) == 1 && isNumeral(rune(token[0])) {
		return int(token[0] - '0'), true
	}
	if token == "" || !isNumeral(rune(token[0])) {
		isMark := (len(token) == 1 || len(token) == 2) && isBlankMark(rune(token[0])) && strings.Trim(token, token[:1]) == ""
		return -1, token == "-1" || isMark || token == "-1.0" || isAbsent(token)
	}
	if n, err := strconv.Atoi(token); err == nil {
		return n, len(token) <= 2 || token == "100"
	}
	number, err := strconv.ParseFloat(token, 64)
	if err != nil || !strings.ContainsAny(token, ".+") || number > graph.MaxLargeSize || number != float64(int(number)) {
		return 0, false
	}
	return int(number), true
}

func isCell(token string) bool {
	_, ok := numberOf(token)
	return ok || utf8.RuneCountInString(token) == 1
}

func isBlank(token string) bool {
	n, ok := numberOf(token)
	return ok && n <= 0
}

func countOf(tokens []string, is func(string) bool) (n int) {
	for _, token := range tokens {
		if is(token) {
			n++
		}
	}
	return n
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// clean respells in ASCII what typography and terminals have made of
// a line. A character that has no plain spelling stays, to be reported.
func clean(line string) string {
	plain := 0
	for plain < len(line) && (line[plain] >= ' ' && line[plain] <= '~' || line[plain] == '\t') {
		plain++
	}
	if plain == len(line) {
		return line
	}
	line = strings.TrimSuffix(line, "\x1a") // the end-of-file mark of DOS
	line = colourCode.ReplaceAllString(line, "")
	line = strings.ReplaceAll(line, "…", "...")
	return strings.Map(plainRune, width.Fold.String(line))
}

func plainRune(r rune) rune {
	switch {
	case r == '\t':
		return r
	case unicode.IsSpace(r):
		return ' '
	case r < utf8.RuneSelf:
		return r
	case unicode.Is(unicode.Cf, r): // invisible: byte-order marks, zero-width spaces
		return -1
	case strings.ContainsRune("·•∙⋅・◦□☐", r):
		return '.'
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	case r == '×':
		return 'x'
	case strings.ContainsRune("‘’“”", r):
		return '\''
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦‖", r):
		return '|'
	case r >= '─' && r <= '╿': // the other box-drawing characters
		return '='
	}
	return r
}
