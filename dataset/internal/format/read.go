package format

import (
	"bufio"
	"context"
	"io"
)

const bufferSize = 64 << 10

// Kind is a kind of file.
type Kind struct {
	Is   func(head []byte) bool // from the file's bytes up to the first line end
	Read func(*File) error
}

// Options say how to read an input.
type Options struct {
	// Name is the input's. Only Knuth's text and DIMACS graphs are told by it.
	Name string
	// Variant is the terms for records that have none of their own.
	Variant string
	// Colours is the number of a graph's colours.
	Colours int
	// Column, if set, names a field that every record must have.
	Column string
	// Kinds are the kinds of file to read beside text.
	Kinds []Kind

	ctx context.Context
}

// File is an input that is being read.
type File struct {
	Options
	In    *bufio.Reader
	Whole *io.SectionReader // the same input, if it can be read at will
	Yield func(Entry) bool

	isPipe bool // its writer may wait for an answer
	layers int  // of gzip, that have been taken off
}

// Read passes the entries of r to yield until that returns false. The error
// is for a fault after which nothing more
// can be read.
func Read(ctx context.Context, r io.Reader, options Options, yield func(Entry) bool) error {
	options.ctx = ctx
	f := &File{
		Whole: sectionOf(r), Options: options,
		// Reads check ctx too, but one read may bring hundreds of entries.
		Yield: func(entry Entry) bool { return ctx.Err() == nil && yield(entry) },
	}
	f.isPipe = f.Whole == nil
	if err := f.read(r); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}

func (f *File) read(r io.Reader) error {
	f.In = bufio.NewReaderSize(&source{ctx: f.ctx, r: r}, bufferSize)
	// This never waits for a byte beyond the line end, which a pipe may not have yet.
	head, err := f.In.Peek(1)
	for err == nil && head[len(head)-1] != '\n' && head[len(head)-1] != '\r' {
		head, err = f.In.Peek(len(head) + 1)
	}
	for _, kind := range append([]Kind{{isGzip, readGzip}}, f.Kinds...) {
		if kind.Is(head) {
			return kind.Read(f)
		}
	}
	head, _ = f.In.Peek(f.In.Buffered())
	if err := foreignFault(head); err != nil {
		return err
	}
	return readText(f)
}

// sectionOf returns what is left of r if that can be read at will, and otherwise nil.
func sectionOf(r io.Reader) *io.SectionReader {
	seeker, seeks := r.(io.Seeker)
	file, ok := r.(io.ReaderAt)
	if !seeks || !ok {
		return nil
	}
	start, err := seeker.Seek(0, io.SeekCurrent)
	end, _ := seeker.Seek(0, io.SeekEnd)
	if _, _ = seeker.Seek(start, io.SeekStart); err != nil || end <= start {
		return nil
	}
	return io.NewSectionReader(file, start, end-start)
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
