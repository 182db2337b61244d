package problems

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// WholeNumber respells 3.0, as NumPy and pandas write a 3. A number that is too long for a float keeps its point.
func WholeNumber(number string) string {
	const exactDigits = 15
	if whole, fraction, _ := strings.Cut(number, "."); len(whole) <= exactDigits && strings.Trim(fraction, "0") == "" {
		return whole
	}
	return number
}

// AddJSON adds the items of the key "primary" or "secondary", or those of one of the "options".
func (l *Lister) AddJSON(key string, items []json.RawMessage) error {
	list := &l.joins
	switch key {
	case "primary":
		list = &l.primary
	case "secondary":
		list = &l.secondary
	}
	if len(l.names) == 0 { // so that it need not grow
		l.strings = make(map[string]int, len(items))
	}
	for _, name := range items {
		isNumber := name[0] != '"'
		switch {
		case !isNumber && slices.Contains(name, '\\'):
			var text string
			_ = json.Unmarshal(name, &text) // it is a valid string
			name = []byte(text)
		case !isNumber:
			name = name[1 : len(name)-1]
		case slices.ContainsFunc(name, func(b byte) bool { return b < '0' || b > '9' }):
			name = []byte(WholeNumber(string(name)))
			if len(bytes.TrimLeft(name, "-0123456789")) > 0 {
				return fmt.Errorf("the item %.40s of %q must be a string or a whole number", words.Printable(string(name)), key)
			}
		}
		if err := l.add(list, name, isNumber); err != nil {
			return err
		}
	}
	if list == &l.joins {
		return l.endOption()
	}
	return nil
}

// HasItem reports whether a string or a number of this spelling is an item.
func (l *Lister) HasItem(name string) bool {
	_, isString := l.strings[name]
	_, isNumber := l.numbers[name]
	return isString || isNumber
}

func writeJSON(out *bufio.Writer, p Problem) error {
	l, chosen := p.listed()
	names := make([]string, len(l.items))
	for i, item := range l.items {
		if !utf8.ValidString(item.text) { // JSON would give all such letters one spelling
			return fmt.Errorf("the item %.40q is not in UTF-8: save its file in that encoding", item.text)
		}
		names[i] = item.text
		if !item.isNumber {
			names[i] = JSON(item.text)
		}
	}
	fmt.Fprint(out, "{")
	if p.Name != "" {
		fmt.Fprintf(out, `"name":%s,`, JSON(p.Name))
	}
	fmt.Fprintf(out, `%s"primary":[%s],"secondary":[%s],"options":[`, p.labels, strings.Join(names[:l.primary], ","), strings.Join(names[l.primary:], ","))
	for n, option := range l.options {
		if n > 0 {
			_ = out.WriteByte(',') // out keeps its first error
		}
		before := byte('[')
		for _, i := range option {
			_ = out.WriteByte(before)
			_, _ = out.WriteString(names[i])
			before = ','
		}
		_ = out.WriteByte(']')
	}
	fmt.Fprint(out, "]")
	if chosen != nil {
		numbers, _ := json.Marshal(chosen) // numbers cannot fail
		fmt.Fprintf(out, `,"solution":%s`, numbers)
	}
	_, err := out.WriteString("}\n")
	return err
}

// JSON spells a string or raw JSON in a way that is safe to show in a terminal.
func JSON(value any) string {
	quoted, _ := words.AppendJSON(nil, value) // neither can fail
	return string(quoted)
}
