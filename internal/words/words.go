// Package words writes counts and users' text for people, in a terminal or a picture.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count writes a number with its noun, in the plural unless the number is 1.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Printable spells out, as Go would, whatever in a text could move the cursor,
// reorder a line or spoil an SVG file. A file's name may hold any of these.
func Printable(text string) string { return PrintableBut(text, "") }

// PrintableBut is [Printable], but leaves the characters in kept as they are.
func PrintableBut(text, kept string) string {
	var plain strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		symbol := text[:size]
		if text = text[size:]; !strings.Contains(kept, symbol) && (r == utf8.RuneError && size == 1 ||
			unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)) {
			symbol = strings.Trim(strconv.Quote(symbol), `"`)
		}
		plain.WriteString(symbol)
	}
	return plain.String()
}
