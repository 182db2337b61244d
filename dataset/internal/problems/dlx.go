package problems

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
)

// linesOf yields the number and the words of each line that is neither empty nor a comment.
// At the end it sets err, if a read has failed.
func linesOf(r io.Reader, comment byte, err *error) iter.Seq2[int, [][]byte] {
	return func(yield func(int, [][]byte) bool) {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, maxNames)
		for number := 1; lines.Scan(); number++ {
			words := bytes.FieldsFunc(lines.Bytes(), func(r rune) bool { return r == ' ' || r >= '\t' && r <= '\r' })
			if len(words) > 0 && words[0][0] != comment && !yield(number, words) {
				return
			}
		}
		*err = lines.Err()
		if errors.Is(*err, bufio.ErrTooLong) {
			*err = tooLarge(maxNames, "bytes in a line")
		}
	}
}

// ReadDLX reads the one problem of a text in Knuth's form, and returns the line of its start or of
// its fault. Lines that start with | are comments. The first other line names the items, with |
// before the secondary ones, and each later line is an option.
func ReadDLX(r io.Reader, name string) (p Problem, line int, err error) {
	items := NewLister()
	var lines []int // of the items, and of each option
	for number, words := range linesOf(r, '|', &err) {
		lines = append(lines, number)
		if err := items.addDLX(words, len(lines) > 1); err != nil {
			return p, number, err
		}
	}
	if lines == nil {
		return p, 1, errors.Join(err, errors.New("no line names the items: those that start with | are comments"))
	} else if err == nil {
		p, err = items.Problem(name, nil, "")
	}
	if fault, ok := errors.AsType[optionError](err); ok {
		return p, lines[fault.option+1], err
	}
	return p, lines[0], err
}

// addDLX adds the words of an option, or of the line of items. Some tools write ; for its bar.
func (l *Lister) addDLX(words [][]byte, isOption bool) error {
	list := &l.primary
	if isOption {
		list = &l.joins
	}
	for _, word := range words {
		if !isOption && (word[0] == '|' || word[0] == ';') {
			if list == &l.secondary {
				return errors.New("the line of items has a second | or ;")
			}
			list, word = &l.secondary, word[1:]
		}
		switch {
		case len(word) == 0:
		case !isOption && bytes.Contains(word, []byte("|")) && unicode.IsDigit(rune(word[0])):
			return fmt.Errorf("%.40q gives an item a multiplicity, and multiplicities are not supported", word)
		case !isOption && (bytes.Contains(word, []byte("|")) || word[len(word)-1] == ';'):
			return fmt.Errorf("the | or ; in %.40q needs a space before it", word)
		case bytes.Contains(word, []byte(":")):
			return fmt.Errorf("%.40q gives an item a colour, and colours are not supported", word)
		default:
			if err := l.add(list, word, false); err != nil {
				return err
			}
		}
	}
	if isOption {
		return l.endOption()
	}
	return nil
}

func writeDLX(out *bufio.Writer, p Problem) error {
	l, _ := p.listed()
	names, seen := make([]string, len(l.items)), make(map[string]bool, len(l.items))
	for i, item := range l.items {
		names[i] = dlxName(item.text)
		if seen[names[i]] {
			return fmt.Errorf("the item %s is both a number and a string, which DLX text cannot tell apart", names[i])
		}
		seen[names[i]] = true
	}
	writeComments(out, "|", p)
	fmt.Fprint(out, strings.Join(names[:l.primary], " "))
	if len(names) > l.primary {
		fmt.Fprint(out, " | ", strings.Join(names[l.primary:], " "))
	}
	for _, option := range l.options {
		before := byte('\n')
		for _, i := range option {
			_ = out.WriteByte(before) // out keeps its first error
			_, _ = out.WriteString(names[i])
			before = ' '
		}
	}
	return out.WriteByte('\n')
}

// dlxName spells what the form reserves as a URL would, and the empty name as %.
func dlxName(name string) string {
	if name == "" {
		return "%"
	}
	var spelt strings.Builder
	for _, letter := range strings.Split(name, "") {
		if r := []rune(letter)[0]; unicode.IsPrint(r) && !strings.ContainsRune(" :;|%\uFFFD", r) {
			spelt.WriteString(letter)
			continue
		}
		for _, b := range []byte(letter) {
			fmt.Fprintf(&spelt, "%%%02X", b)
		}
	}
	return spelt.String()
}
