package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	bufferSize = 64 << 10
	// maxGzipLayers allows for a download that was compressed once more on its way.
	maxGzipLayers = 2
	byteOrderMark = "\uFEFF"
)

// Read passes the entries of r to yield until that returns false. The error is
// for a fault after which nothing more can be read.
func Read(ctx context.Context, r io.Reader, yield func(Entry) bool) error {
	// Reads check ctx too, but one read may bring hundreds of entries.
	err := read(ctx, r, func(entry Entry) bool { return ctx.Err() == nil && yield(entry) })
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func read(ctx context.Context, r io.Reader, yield func(Entry) bool) error {
	whole := sectionOf(r)
	in := buffered(ctx, r)
	for range maxGzipLayers {
		if !bytes.HasPrefix(firstLine(in), []byte("\x1f\x8b")) {
			break
		}
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return gzipFault(err)
		}
		whole, in = nil, buffered(ctx, gzipReader{unzipped})
	}
	if isParquet(firstLine(in)) {
		return readParquet(in, whole, yield)
	}
	if wide := wideEncoding(firstLine(in)); wide != nil {
		whole, in = nil, buffered(ctx, wide.NewDecoder().Reader(in))
	}
	if bytes.HasPrefix(firstLine(in), []byte(byteOrderMark)) {
		_, _ = in.Discard(len(byteOrderMark))
	}
	if err := refuseForeign(in); err != nil {
		return err
	}
	switch head := opening(in); {
	case jsonDocument.Match(head):
		return readJSONDocument(in, yield)
	case xmlDocument.Match(head):
		return readXML(in, yield)
	}
	return (&text{yield: yield, whole: whole}).read(in)
}

// sectionOf returns what is left of r if that can be read at will, and otherwise nil.
func sectionOf(r io.Reader) *io.SectionReader {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	var size int64
	switch r := r.(type) {
	case interface{ Size() int64 }:
		size = r.Size()
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil || size <= start {
		return nil
	}
	return io.NewSectionReader(file, start, size-start)
}

func buffered(ctx context.Context, r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(&source{ctx: ctx, r: r}, bufferSize)
}

// source ends with its context. It repeats its first error, so that one met
// while peeking is not lost, and a terminal need not be closed twice.
type source struct {
	ctx context.Context
	r   io.Reader
	err error
}

func (s *source) Read(p []byte) (n int, err error) {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

type gzipReader struct{ r *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipFault(err)
	}
	return n, err
}

func gzipFault(err error) error {
	return fmt.Errorf("the gzip data is cut short or damaged, so copy or download it again: %w", err)
}

// peekUntil looks ahead to the first byte for which done is true. It never
// waits for a byte beyond that one, which a pipe may not have yet.
func peekUntil(in *bufio.Reader, done func(byte) bool) []byte {
	for n := 1; ; n++ {
		head, err := in.Peek(n)
		if err != nil || done(head[n-1]) {
			return head
		}
	}
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

func firstLine(in *bufio.Reader) []byte { return peekUntil(in, isLineEnd) }

// opening looks ahead through the first line that has more than brackets.
func opening(in *bufio.Reader) []byte {
	content := false
	return peekUntil(in, func(b byte) bool {
		content = content || b > ' ' && b != '[' && b != '{'
		return content && isLineEnd(b)
	})
}

// wideEncoding recognises UTF-16 and UTF-32 by a byte-order mark, and UTF-16
// without one by the zero bytes of its first characters.
func wideEncoding(head []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	zeros := func(at int) bool {
		for i, b := range head[:min(len(head), 8)] {
			if (b == 0) != (i%2 == at) {
				return false
			}
		}
		return len(head) >= 2
	}
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), zeros(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), zeros(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
