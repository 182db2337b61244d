package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

var errTooLong = fmt.Errorf("the record is longer than the limit of %d bytes: put each puzzle on a line of its own", MaxRecord)

// lineReader splits text at LF, CRLF or CR. Unlike a bufio.Scanner it does not
// wait to see what follows a CR, goes on after a line that is too long, and
// drops the part of a line that a failed read leaves behind.
type lineReader struct {
	in       *bufio.Reader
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
		if _, err := l.in.Peek(1); err != nil {
			if errors.Is(err, io.EOF) && len(start) > 0 {
				l.number++
				l.unended = true
				return string(start), nil
			}
			return "", err
		}
		data, _ := l.in.Peek(l.in.Buffered())
		if l.afterCR && data[0] == '\n' {
			l.afterCR = false
			_, _ = l.in.Discard(1)
			continue
		}
		end := lineEnd(data)
		if len(start)+end > MaxRecord {
			l.number++
			l.skipping = true
			return string(start[:maxExcerpt]), errTooLong
		}
		ended := end < len(data)
		l.afterCR = ended && data[end] == '\r'
		_, _ = l.in.Discard(min(end+1, len(data)))
		switch {
		case l.skipping:
			l.skipping = !ended
		case !ended:
			start = append(start, data...)
		default:
			l.number++
			return string(start) + string(data[:end]), nil
		}
	}
}

// lineEnd returns the index of the first LF or CR, or the length of data.
func lineEnd(data []byte) int {
	// Windows keep the search for LF from running far ahead in a file of CRs.
	const window = 512
	for start := 0; start < len(data); start += window {
		part := data[start:min(start+window, len(data))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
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
