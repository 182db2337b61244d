package format

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// clean respells in ASCII what typography and terminals have made of
// a line. A character that has no plain spelling stays, to be reported.
func clean(line string) string {
	if !strings.ContainsFunc(line, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) {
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
