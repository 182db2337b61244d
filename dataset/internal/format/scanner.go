package format

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// scanner holds the text that has arrived and is not yet taken, with LF for
// every line end. Unlike a bufio.Scanner it does not wait to see what follows a
// CR, can look ahead, and drops the part of a line that a failed read leaves.
type scanner struct {
	rest   string
	number int // of the line on which rest starts

	// beforeWait is set on a pipe. It is called before each read, and reports whether to go on.
	beforeWait func() bool

	in      io.Reader
	buffer  []byte
	afterCR bool
	err     error
}

func scanFile(r io.Reader) scanner {
	return scanner{in: transform.NewReader(r, unicode.BOMOverride(transform.Nop)), number: 1}
}

func scanField(text string) scanner {
	return scanner{rest: unifyLineEnds(text), number: 1, err: io.EOF}
}

func unifyLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// failure is the error of a read, if one has failed.
func (s *scanner) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// fill reads past the next line end, or a record's worth, or reports false at the end.
func (s *scanner) fill() bool {
	if s.err == nil && s.beforeWait != nil && !s.beforeWait() {
		s.err = io.EOF
	}
	if s.err != nil {
		return false
	}
	s.buffer = append(s.buffer[:0], s.rest...)
	for ended := false; !ended && s.err == nil && len(s.buffer) <= len(s.rest)+MaxRecord; {
		s.buffer = slices.Grow(s.buffer, bufferSize)
		var n int
		n, s.err = s.in.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		part := s.buffer[len(s.buffer):][:n]
		s.buffer, ended = s.buffer[:len(s.buffer)+n], bytes.IndexByte(part, '\n') >= 0 || bytes.IndexByte(part, '\r') >= 0
	}
	if s.afterCR && bytes.HasPrefix(s.buffer[len(s.rest):], []byte("\n")) {
		s.buffer = slices.Delete(s.buffer, len(s.rest), len(s.rest)+1)
	}
	s.afterCR, s.rest = bytes.HasSuffix(s.buffer, []byte("\r")), unifyLineEnds(string(s.buffer))
	return true
}

// more reports whether any text is left, waiting for it if need be.
func (s *scanner) more() bool { return s.rest != "" || s.fill() && s.more() }

// lineAt looks at the line that starts at an offset into rest. One that is
// longer than MaxRecord may come in part.
func (s *scanner) lineAt(offset int) (text string, ok bool) {
	for offset <= len(s.rest) {
		if n := strings.IndexByte(s.rest[offset:], '\n'); n >= 0 {
			return s.rest[offset : offset+n], true
		}
		if len(s.rest)-offset > MaxRecord || !s.fill() {
			return s.rest[offset:], offset < len(s.rest) && s.failure() == nil
		}
	}
	return "", false
}

// hasArrived reports whether lineAt can look at an offset without waiting for a pipe.
func (s *scanner) hasArrived(offset int) bool {
	return s.beforeWait == nil || s.err != nil || offset <= len(s.rest) && strings.Contains(s.rest[offset:], "\n")
}

// take passes n bytes.
func (s *scanner) take(n int) string {
	taken := s.rest[:n]
	s.rest, s.number = s.rest[n:], s.number+strings.Count(taken, "\n")
	return taken
}

// Read takes the text as it comes.
func (s *scanner) Read(p []byte) (int, error) {
	if !s.more() {
		return 0, s.err
	}
	return copy(p, s.take(min(len(p), len(s.rest)))), nil
}

// skipLine passes the rest of the line, however long.
func (s *scanner) skipLine() {
	for found := false; !found; {
		_, s.rest, found = strings.Cut(s.rest, "\n")
		if !found && !s.fill() {
			return
		}
	}
	s.number++
}
