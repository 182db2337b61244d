package problems

import (
	"fmt"
	"strings"
)

// Text is the decoded text of a file, with LF for every line end.
type Text interface {
	// Peek returns some of the text that is not yet taken, waiting for it if need be.
	// It is empty only at the end.
	Peek() string
	// Take passes n bytes of that.
	Take(n int)
	// Line is the line, from 1, on which that starts.
	Line() int
}

// lexer takes a text word by word, so that no line need fit in memory.
type lexer struct{ Text }

// byteSet is a set of bytes, which strings.IndexAny would build anew for every word.
type byteSet [256]bool

func setOf(members string) (set *byteSet) {
	set = new(byteSet)
	for _, b := range []byte(members) {
		set[b] = true
	}
	return set
}

var (
	blanks  = setOf(" \t\f\v")
	wordEnd = setOf(" \t\f\v\n")

	errLongWord = fmt.Errorf("a word is longer than the limit of %d bytes", maxWord)
)

const endOfText = -1

// next returns the next byte without taking it, or endOfText.
func (l lexer) next() int {
	if text := l.Peek(); text != "" {
		return int(text[0])
	}
	return endOfText
}

// skipBlanks passes spaces within the line, and returns the next byte.
func (l lexer) skipBlanks() int {
	for {
		next := l.next()
		if next == endOfText || !blanks[next] {
			return next
		}
		l.Take(1)
	}
}

// skipLine passes the rest of the line, with its end.
func (l lexer) skipLine() {
	for text := l.Peek(); text != ""; text = l.Peek() {
		if n := strings.IndexByte(text, '\n'); n >= 0 {
			l.Take(n + 1)
			return
		}
		l.Take(len(text))
	}
}

// until takes the text before the next byte of a set.
func (l lexer) until(ends *byteSet) (word string, err error) {
	for {
		text, n := l.Peek(), 0
		for n < len(text) && !ends[text[n]] {
			n++
		}
		if len(word)+n > maxWord {
			return "", errLongWord
		}
		word += text[:n]
		if l.Take(n); n < len(text) || text == "" {
			return word, nil
		}
	}
}

// word takes the line's next word. It is empty at the line's end, which is not taken.
func (l lexer) word() (string, error) {
	l.skipBlanks()
	return l.until(wordEnd)
}

// nextLine passes empty lines, and those that start with the comment mark. It reports
// whether there is another.
func (l lexer) nextLine(comment int) bool {
	for {
		switch l.skipBlanks() {
		case endOfText:
			return false
		case '\n', comment:
			l.skipLine()
		default:
			return true
		}
	}
}
