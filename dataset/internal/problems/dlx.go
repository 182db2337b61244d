package problems

import (
	"bufio"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// ReadDLX reads the one problem of a text in Knuth's form. Lines that start with | are
// comments. The first other line names the items, with | before the secondary ones, and
// each later line is an option.
func ReadDLX(text Text, name string) Record {
	in, items := lexer{text}, lister{}
	if !in.nextLine('|') {
		return Record{Line: in.Line(), Err: errors.New("no line names the items: those that start with | are comments")}
	}
	first := in.Line()
	if err := readItems(in, &items); err != nil {
		return Record{Line: first, Err: err}
	}
	var lines []int // of each option
	for in.nextLine('|') {
		lines = append(lines, in.Line())
		if err := readOption(in, &items); err != nil {
			return Record{Line: in.Line(), Err: err}
		}
	}
	listing, err := items.listing()
	if fault, ok := errors.AsType[optionError](err); ok {
		return Record{Line: lines[fault.option], Err: err}
	} else if err != nil {
		return Record{Line: first, Err: err}
	}
	problem, err := listing.problem(name, nil)
	return Record{Problem: problem, Line: first, Err: err}
}

func readItems(in lexer, items *lister) error {
	list := &items.primary
	for {
		word, err := in.word()
		switch {
		case word == "":
			return err
		case word == "|" && list == &items.secondary:
			return errors.New("the line of items has a second |")
		case word == "|":
			list = &items.secondary
		case strings.Contains(word, "|") && unicode.IsDigit(rune(word[0])):
			return fmt.Errorf("%.40q gives an item a multiplicity, and multiplicities are not supported", word)
		case strings.Contains(word, "|"):
			return fmt.Errorf("the | in %.40q needs a space on each side", word)
		case strings.Contains(word, ":"):
			return colourError(word)
		default:
			if err := items.add(list, item{text: word}); err != nil {
				return err
			}
		}
	}
}

func readOption(in lexer, items *lister) error {
	for {
		word, err := in.word()
		switch {
		case err != nil:
			return err
		case word == "":
			return items.endOption()
		case strings.Contains(word, ":"):
			return colourError(word)
		}
		if err := items.add(&items.joins, item{text: word}); err != nil {
			return err
		}
	}
}

func colourError(word string) error {
	return fmt.Errorf("%.40q gives an item a colour, and colours are not supported", word)
}

func writeDLX(out *bufio.Writer, p Problem) error {
	l, _ := p.listed()
	names, seen := make([]string, len(l.items)), make(map[string]bool, len(l.items))
	for i, item := range l.items {
		if names[i] = dlxName(item.text); seen[names[i]] {
			return fmt.Errorf("the item %s is both a number and a string, which DLX text cannot tell apart", names[i])
		}
		seen[names[i]] = true
	}
	if p.Name != "" {
		fmt.Fprintln(out, "|", oneLine(p.Name))
	}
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
		if r := []rune(letter)[0]; unicode.IsPrint(r) && !strings.ContainsRune(" :|%\uFFFD", r) {
			spelt.WriteString(letter)
			continue
		}
		for _, b := range []byte(letter) {
			fmt.Fprintf(&spelt, "%%%02X", b)
		}
	}
	return spelt.String()
}
