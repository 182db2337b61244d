package problems

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// parser walks JSON as it arrives. Unlike encoding/json, it holds no more than a word,
// reads nothing past a record's end, and can go on after a broken record.
type parser struct {
	lexer
	// topLevel is set for a record outside any list, which a brace at the start of a line cuts short.
	topLevel bool
	// lastLine is the last line of a record that was cut short, and otherwise 0.
	lastLine int
}

const maxDepth = 100

var (
	errCutShort = errors.New("the problem is cut short")

	stringEnd = setOf("\"\\\n")
	scalarEnd = setOf(" \t\f\v\n,:[]{}\"")
)

// skipSpace passes spaces and line ends, and returns the next byte, or endOfText where the record is cut short.
func (p *parser) skipSpace() int {
	for p.lastLine == 0 {
		next := p.skipBlanks()
		if next != '\n' {
			return next
		}
		line := p.Line()
		if p.Take(1); p.topLevel && (p.next() == '{' || p.next() == endOfText) {
			p.lastLine = line
		}
	}
	return endOfText
}

// accept takes the next byte if it is mark.
func (p *parser) accept(mark int) bool {
	found := p.skipSpace() == mark
	if found {
		p.Take(1)
	}
	return found
}

// unexpected is the error for whatever comes in place of what is wanted.
func (p *parser) unexpected(want string) error {
	switch p.skipSpace() {
	case endOfText:
		return errCutShort
	case '\'':
		return errors.New("JSON has no single quotes: in Python, write each problem with json.dumps")
	}
	found, _, _ := strings.Cut(p.Peek(), "\n")
	return fmt.Errorf("want %s, and not %.20q", want, found)
}

// list calls each at every element of a list. Null is an empty one.
func (p *parser) list(what string, each func() error) error {
	if p.skipSpace() == 'n' {
		if word, _, err := p.scalar(); err != nil || word == "null" {
			return err
		}
	}
	if !p.accept('[') {
		return p.unexpected("a list for " + what)
	}
	return p.elements(']', each)
}

// object calls each at the value of every key.
func (p *parser) object(what string, each func(key string) error) error {
	if !p.accept('{') {
		return p.unexpected("an object for " + what)
	}
	return p.elements('}', func() error {
		if p.skipSpace() != '"' {
			return p.unexpected("a key in double quotes")
		}
		key, _, err := p.scalar()
		if err != nil {
			return err
		}
		if !p.accept(':') {
			return p.unexpected("a colon")
		}
		return each(key)
	})
}

// elements allows a comma after the last one, as people type it.
func (p *parser) elements(end int, each func() error) error {
	for !p.accept(end) {
		if err := each(); err != nil {
			return err
		}
		if !p.accept(',') && p.skipSpace() != end {
			return p.unexpected(fmt.Sprintf("a comma or %c", end))
		}
	}
	return nil
}

// value passes any value. It returns the text of a string, a number, true or false.
func (p *parser) value(depth int) (string, error) {
	inner := func() error {
		_, err := p.value(depth + 1)
		return err
	}
	switch next := p.skipSpace(); {
	case depth > maxDepth:
		return "", fmt.Errorf("a value is nested more than %d deep", maxDepth)
	case next == '[':
		return "", p.list("a value", inner)
	case next == '{':
		return "", p.object("a value", func(string) error { return inner() })
	}
	text, quoted, err := p.scalar()
	if !quoted && text == "null" {
		text = ""
	}
	return text, err
}

// scalar takes a string, or a bare word such as a number.
func (p *parser) scalar() (text string, quoted bool, err error) {
	switch next := p.skipSpace(); {
	case next == '"':
		text, err = p.quoted()
		return text, true, err
	case next == endOfText || next == '\'' || scalarEnd[next]:
		return "", false, p.unexpected("a string or a number")
	}
	text, err = p.until(scalarEnd)
	return text, false, err
}

func (p *parser) quoted() (text string, err error) {
	p.Take(1)
	for escaped := false; ; escaped = true {
		part, err := p.until(stringEnd)
		if text += part; err != nil || len(text) > maxWord {
			return "", errLongWord
		}
		if p.next() == '"' {
			if p.Take(1); escaped {
				return unescape(text)
			}
			return text, nil
		}
		if p.next() == '\\' {
			p.Take(1)
		}
		if next := p.next(); next == '\n' || next == endOfText {
			return "", errors.New("the line ends within a string")
		}
		text += `\` + p.Peek()[:1]
		p.Take(1)
	}
}

func unescape(text string) (plain string, err error) {
	if err := json.Unmarshal([]byte(`"`+text+`"`), &plain); err != nil {
		return "", fmt.Errorf("the string %.40q: %w", text, err)
	}
	return plain, nil
}
