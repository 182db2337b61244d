package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

func readGzip(f *File) error {
	// A download may have been compressed once more on its way.
	if f.layers++; f.layers > 2 {
		return errors.New("the file is gzipped more than twice: unpack it first")
	}
	f.Whole = nil
	return f.read(&gzipMembers{in: f.In})
}

// gzipMembers reads one member after another. Like gzip itself, and unlike
// package gzip, it passes over the zeros with which block devices pad them.
type gzipMembers struct {
	in     *bufio.Reader
	member *gzip.Reader
}

func (g *gzipMembers) Read(p []byte) (n int, err error) {
	if g.member == nil {
		for next, _ := g.in.Peek(1); string(next) == "\x00"; next, _ = g.in.Peek(1) {
			_, _ = g.in.Discard(1)
		}
		g.member, err = gzip.NewReader(g.in)
	}
	if err == nil {
		g.member.Multistream(false)
		if n, err = g.member.Read(p); errors.Is(err, io.EOF) {
			g.member, err = nil, nil
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip data is cut short or damaged, so copy or download it again: %w", err)
	}
	return n, err
}
