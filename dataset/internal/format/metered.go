package format

import (
	"bytes"
	"io"
)

// meteredReader gives line numbers to a decoder that knows only offsets, and
// stops it from reading more than a record's worth past the last one asked for.
type meteredReader struct {
	r       io.Reader
	ahead   []byte // what has been read past offset
	offset  int64
	line    int
	afterCR bool
}

func (m *meteredReader) Read(p []byte) (int, error) {
	if len(m.ahead) > MaxRecord {
		return 0, errTooLong
	}
	n, err := m.r.Read(p[:min(len(p), bufferSize)])
	m.unifyLineEnds(p[:n])
	m.ahead = append(m.ahead, p[:n]...)
	return n, err
}

// unifyLineEnds leaves one LF for each line end, and keeps every offset.
func (m *meteredReader) unifyLineEnds(data []byte) {
	for i, b := range data {
		if b == '\r' {
			data[i] = '\n'
		} else if b == '\n' && m.afterCR {
			data[i] = ' '
		}
		m.afterCR = b == '\r'
	}
}

// lineAt returns the line of an offset. Offsets must not decrease.
func (m *meteredReader) lineAt(offset int64) int {
	passed := min(max(offset-m.offset, 0), int64(len(m.ahead)))
	m.line += bytes.Count(m.ahead[:passed], []byte("\n"))
	m.ahead, m.offset = m.ahead[passed:], m.offset+passed
	return m.line + 1
}
