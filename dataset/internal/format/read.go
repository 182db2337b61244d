// Package format reads the forms in which puzzles are kept.
//
// The first bytes tell the kind of a file (read.go). In text, the next line tells the form
// (text.go), and that form's reader takes the lines of the records that start there.
//
// A reader makes a draft: boards as they are spelled, and what the record says
// about its rules. Only then are the boards put on their graph (draft.go).
//
// No reader guesses. What could be read in two ways is a fault that says how to
// mend the file, and every record is either read or reported.
package format

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	// MaxRecord is the most bytes in a line, a field or an XML element.
	MaxRecord  = 1 << 20
	bufferSize = 64 << 10
)

// ErrNoParquet is the error of a program that has left Parquet out.
var ErrNoParquet = errors.New("this program was built without Parquet: use CSV or another text form")

var errTooLong = fmt.Errorf("the record is longer than the limit of %d bytes: put each puzzle on a line of its own", MaxRecord)

// Entry is one record of a file, or the fault that stands in its place.
type Entry struct {
	Puzzle, Solution graph.Board
	Rating           float64
	Rated            bool
	Line             int
	// Err says why there is no puzzle, and Text is what was written instead.
	Err  error
	Text string
	// SolutionErr says why a solution that the file has could not be read.
	SolutionErr error
	// Column is the field that Options.Column names.
	Column string
	// Prose and Terms are the rules of a puzzle of f-puzzles, in words and as they were read.
	Prose, Terms string
	// ProseUnchecked says that the check of the prose was cut short.
	ProseUnchecked bool
	// Problem is set, in place of the boards, for an exact-cover problem.
	Problem *problems.Problem
}

// Options say how to read an input.
type Options struct {
	// Name is the input's. Its extension may tell Knuth's text or a DIMACS graph.
	Name string
	// Variant is the terms for records that have none of their own.
	Variant string
	// Colours is the number of a graph's colours.
	Colours int
	// Column, if set, names a field that every record must have.
	Column string
	// Timeout, if set, bounds the check of a link's prose.
	Timeout time.Duration
	// Parquet reads a file of that kind, whose library a program may leave out.
	Parquet func(*File) error

	ctx context.Context
}

// ExtensionOf returns a name's extension in lower case, and whether a further .gz follows it.
func ExtensionOf(name string) (extension string, zipped bool) {
	name, zipped = strings.CutSuffix(strings.ToLower(name), ".gz")
	return filepath.Ext(name), zipped
}

// File is an input that is being read.
type File struct {
	Options
	In    *bufio.Reader
	Whole *io.SectionReader // the same input, if it can be read at will
	Yield func(Entry) bool

	isPipe bool // its writer may wait for an answer
}

// Read passes the entries of r to yield until that returns false. The error is for a fault after
// which nothing more can be read. If r can be read twice and nothing in it reads, there is one entry.
func Read(ctx context.Context, r io.Reader, options Options, yield func(Entry) bool) error {
	options.ctx = ctx
	whole := sectionOf(r)
	if whole == nil {
		return options.read(r, nil, yield)
	}
	var first Entry
	bad, reads := 0, false
	err := options.read(r, whole, func(e Entry) bool {
		if e.Err != nil && !reads {
			if bad == 0 {
				first = e
			}
			bad++
			return true
		}
		reads = true
		return bad == 0 && yield(e)
	})
	switch {
	case bad == 0 || ctx.Err() != nil:
		return err
	case reads: // so each bad record keeps its place
		return options.read(io.NewSectionReader(whole, 0, whole.Size()), whole, yield)
	}
	yield(first.standingFor(bad))
	return err
}

// standingFor makes e the one message for an input of so many bad records.
func (e Entry) standingFor(records int) Entry {
	if records > 1 {
		e.Err = fmt.Errorf("nothing in the input reads (%d bad records); the first: %w", records, e.Err)
	}
	return e
}

func (o Options) read(r io.Reader, whole *io.SectionReader, yield func(Entry) bool) error {
	// Reads check ctx too, but one read may bring hundreds of entries.
	f := &File{Options: o, Whole: whole, isPipe: whole == nil, Yield: func(e Entry) bool { return o.ctx.Err() == nil && yield(e) }}
	err := f.readKind(r)
	return cmp.Or(o.ctx.Err(), err)
}

// parquetStart also matches an encrypted file, which starts with PARE and then with no word such as PARENT.
var parquetStart = regexp.MustCompile(`^(?:PAR1|PARE.?[\x00-\x1f])`)

// readKind tells the kind of a file by its first bytes.
func (f *File) readKind(r io.Reader) error {
	f.In = bufio.NewReaderSize(&source{ctx: f.ctx, r: r}, bufferSize)
	// This never waits for a byte beyond the line end, which a pipe may not have yet.
	head, err := f.In.Peek(1)
	for err == nil && head[len(head)-1] != '\n' && head[len(head)-1] != '\r' {
		head, err = f.In.Peek(len(head) + 1)
	}
	head, _ = f.In.Peek(f.In.Buffered())
	_, isUnzipped := r.(*gzip.Reader)
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")) && !isUnzipped:
		return f.readGzip()
	case parquetStart.Match(head) && f.Parquet == nil:
		return ErrNoParquet
	case parquetStart.Match(head):
		return f.Parquet(f)
	}
	if err := foreignFault(head); err != nil {
		return err
	}
	return readText(f)
}

func (f *File) readGzip() error {
	unzipped, err := gzip.NewReader(f.In)
	if err == nil {
		f.Whole = nil
		err = f.readKind(unzipped)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum) || errors.As(err, new(flate.CorruptInputError)) {
		return fmt.Errorf("the gzip data is cut short, damaged or padded, so copy or download it again, or unpack it first: %w", err)
	}
	return err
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
	_, _ = seeker.Seek(start, io.SeekStart)
	if err != nil || end <= start {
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
