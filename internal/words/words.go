// Package words writes counts and users' text for people, in a terminal or a picture.
package words

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Count writes a number with its noun, in the plural unless the number is 1.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// isControl reports whether a character could move the cursor, reorder a line or spoil an SVG file.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// Printable spells out control characters and invalid UTF-8 as Go would. A file's name may hold either.
func Printable(text string) string {
	var plain strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		symbol := text[:size]
		text = text[size:]
		if isControl(r) || r == utf8.RuneError && size == 1 {
			symbol = strings.Trim(strconv.Quote(symbol), `"`)
		}
		plain.WriteString(symbol)
	}
	return plain.String()
}

// AppendJSON appends a value as JSON that is safe to show in a terminal. Of the control
// characters, encoding/json escapes little more than those below U+0020; this escapes all.
func AppendJSON(text []byte, value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if !slices.ContainsFunc(encoded, func(b byte) bool { return b >= unicode.MaxASCII }) {
		return append(text, encoded...), err
	}
	for _, r := range string(encoded) {
		if !isControl(r) {
			text = utf8.AppendRune(text, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text, err
}

// WriteJSON writes the JSON of [AppendJSON] as one line.
func WriteJSON(out io.Writer, value any) error {
	text, err := AppendJSON(nil, value)
	if err == nil {
		_, err = out.Write(append(text, '\n'))
	}
	return err
}
