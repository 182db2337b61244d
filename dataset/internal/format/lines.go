package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

var errTooLong = fmt.Errorf("the record is longer than the limit of %d bytes: put each puzzle on a line of its own", MaxRecord)

// lineReader splits text at LF, CRLF or CR. Unlike a bufio.Scanner it does not
// wait to see what follows a CR, goes on after a line that is too long, and
// drops the part of a line that a failed read leaves behind.
type lineReader struct {
	in       *bufio.Reader
	unread   string
	number   int
	unended  bool // the last line had no line end
	afterCR  bool
	skipping bool // the rest of a line that was too long
}

// next returns io.EOF after the last line, and errTooLong with the start of a
// line that is over the limit.
func (l *lineReader) next() (string, error) {
	var start []byte // of a line that spans reads
	for {
		if l.unread == "" {
			if err := l.fill(); errors.Is(err, io.EOF) && len(start) > 0 {
				l.number++
				l.unended = true
				return string(start), nil
			} else if err != nil {
				return "", err
			}
		}
		data := l.unread
		if l.afterCR && data[0] == '\n' {
			l.afterCR, l.unread = false, data[1:]
			continue
		}
		end := lineEnd(data)
		if len(start)+end > MaxRecord {
			l.number++
			l.skipping = true
			return string(start[:maxExcerpt]), errTooLong
		}
		ended := end < len(data)
		l.afterCR, l.unread = ended && data[end] == '\r', data[min(end+1, len(data)):]
		switch {
		case l.skipping:
			l.skipping = !ended
		case !ended:
			start = append(start, data...)
		case start != nil:
			l.number++
			return string(start) + data[:end], nil
		default:
			l.number++
			return data[:end], nil
		}
	}
}

// fill takes what has arrived as one string, of which lines are slices.
func (l *lineReader) fill() error {
	if _, err := l.in.Peek(1); err != nil {
		return err
	}
	data, _ := l.in.Peek(l.in.Buffered())
	l.unread = string(data)
	_, err := l.in.Discard(len(data))
	return err
}

// lineEnd returns the index of the first LF or CR, or the length of data.
func lineEnd(data string) int {
	// Windows keep the search for LF from running far ahead in a file of CRs.
	const window = 512
	for start := 0; start < len(data); start += window {
		part := data[start:min(start+window, len(data))]
		lf := strings.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			return start + cr
		}
		if lf >= 0 {
			return start + lf
		}
	}
	return len(data)
}

// countLines counts the lines of a file that are not empty.
func countLines(file *io.SectionReader) int {
	lines := lineReader{in: bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), bufferSize)}
	count := 0
	for line, err := lines.next(); err == nil; line, err = lines.next() {
		if line != "" {
			count++
		}
	}
	return count
}
