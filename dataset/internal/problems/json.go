package problems

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// ReadJSON passes on the problem that starts at the next brace, or those of the list that
// starts at the next bracket, until yield returns false. Each record has the value of the
// key column. The error is for a fault in a list, after which nothing more can be read.
func ReadJSON(text Text, column string, yield func(Record) bool) error {
	p := parser{lexer: lexer{text}}
	if p.skipSpace() == '[' {
		return p.readList(column, yield)
	}
	p.topLevel = true
	record, err := p.readProblem(column)
	if err != nil {
		record.Line, record.Err = cmp.Or(p.lastLine, p.Line()), err
	}
	if !yield(record) {
		return nil
	}
	if err != nil && p.lastLine == 0 {
		p.skipRecord()
	} else if err == nil && p.skipBlanks() == ',' {
		p.Take(1)
	}
	return nil
}

var errStopped = errors.New("stopped")

func (p *parser) readList(column string, yield func(Record) bool) error {
	err := p.list("a list of problems", func() error {
		record, err := p.readProblem(column)
		if err == nil && !yield(record) {
			return errStopped
		}
		return err
	})
	if err == nil || errors.Is(err, errStopped) {
		return nil
	}
	return fmt.Errorf("line %d: the list of problems cannot be read on from here: %w", p.Line(), err)
}

// skipRecord passes the rest of a broken record: its line, and any that are indented or close it.
func (p *parser) skipRecord() {
	for p.skipLine(); p.next() != endOfText && strings.ContainsRune(" \t\"]}", rune(p.next())); {
		p.skipLine()
	}
}

// readProblem reads an object. The record has the faults of a whole one, and the error is
// for one whose end was not reached.
func (p *parser) readProblem(column string) (Record, error) {
	p.skipSpace()
	record := Record{Line: p.Line()}
	var items lister
	var chosen []int
	seen := map[string]bool{}
	err := p.object("a problem", func(key string) (err error) {
		if key == "primary" || key == "secondary" || key == "options" || key == "solution" {
			if seen[key] {
				return fmt.Errorf("the key %q is there twice", key)
			}
			seen[key] = true
		}
		switch key {
		case "primary":
			return p.items(`"primary"`, &items, &items.primary)
		case "secondary":
			return p.items(`"secondary"`, &items, &items.secondary)
		case "options":
			return p.list(`"options"`, func() error {
				return cmp.Or(p.items("an option", &items, &items.joins), items.endOption())
			})
		case "solution":
			chosen, err = p.solution()
			return err
		}
		value, err := p.value(0)
		if key == "name" {
			record.Name = strings.Clone(value)
		}
		if column != "" && strings.EqualFold(key, column) {
			record.Column, record.HasColumn = strings.Clone(value), true
		}
		return err
	})
	if err != nil {
		return record, err
	}
	if !seen["primary"] || !seen["options"] {
		record.Err = errors.New(`a problem needs the keys "primary" and "options"`)
		return record, nil
	}
	listing, err := items.listing()
	if record.Err = err; err == nil {
		record.Problem, record.Err = listing.problem(record.Name, chosen)
	}
	return record, nil
}

// wholeNumber also matches 3.0, as NumPy and pandas write a 3.
var wholeNumber = regexp.MustCompile(`^(-?(?:0|[1-9]\d*))(?:\.0+)?$`)

// whole returns the digits of a whole number.
func whole(word string) (digits string, ok bool) {
	if word != "" && word[0] != '0' && strings.Trim(word, "0123456789") == "" {
		return word, true
	}
	if match := wholeNumber.FindStringSubmatch(word); match != nil {
		return match[1], true
	}
	return "", false
}

// items reads a list of items, or null, into one of the lister's lists.
func (p *parser) items(what string, items *lister, list *[]int) error {
	return p.list(what, func() error {
		if next := p.skipSpace(); next == '[' || next == '{' {
			return fmt.Errorf("an item of %s is a list or an object, but must be a string or a whole number", what)
		}
		text, quoted, err := p.scalar()
		if err != nil {
			return err
		}
		name := item{text, !quoted}
		if !quoted {
			if name.text, quoted = whole(text); !quoted {
				return fmt.Errorf("the item %.40s of %s must be a string or a whole number", text, what)
			}
		}
		return items.add(list, name)
	})
}

// solution reads the numbers of the chosen options, and returns nil for null.
func (p *parser) solution() (chosen []int, err error) {
	if p.skipSpace() == '[' {
		chosen = []int{}
	}
	errNoNumber := errors.New(`"solution" must list the numbers of the chosen options, from 0`)
	err = p.list(`"solution"`, func() error {
		if p.skipSpace() == '[' {
			return errNoNumber
		}
		text, quoted, err := p.scalar()
		if err != nil {
			return err
		}
		digits, _ := whole(text)
		option, err := strconv.Atoi(digits)
		if quoted || err != nil {
			return errNoNumber
		}
		if chosen = append(chosen, option); len(chosen) > cover.MaxCandidates {
			return tooLarge(cover.MaxCandidates, "options in its solution")
		}
		return nil
	})
	return chosen, err
}

func writeJSON(out *bufio.Writer, p Problem) error {
	l, chosen := p.listed()
	names := make([]string, len(l.items))
	for i, item := range l.items {
		if !utf8.ValidString(item.text) { // JSON would give all such letters one spelling
			return fmt.Errorf("the item %.40q is not in UTF-8: save its file in that encoding", item.text)
		}
		if names[i] = item.text; !item.isNumber {
			names[i] = quote(item.text)
		}
	}
	fmt.Fprint(out, "{")
	if p.Name != "" {
		fmt.Fprintf(out, `"name":%s,`, quote(p.Name))
	}
	fmt.Fprintf(out, `"primary":[%s],"secondary":[%s],"options":[`, strings.Join(names[:l.primary], ","), strings.Join(names[l.primary:], ","))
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

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}
