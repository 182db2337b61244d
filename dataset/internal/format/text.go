package format

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// line is the line at which the forms are asked.
type line struct {
	number  int
	text    string // cleaned
	trimmed string
}

// A shape is how a record lies in the text.
type shape int

const (
	noRecord shape = iota
	oneLine
	manyLines
)

// text is a file of text, or a field, that is being read.
type text struct {
	scanner
	file    *File   // nil for a field
	drafts  []draft // of a field
	stopped bool
	fatal   error
	noFast  bool // for the test that the fast paths change nothing

	held Entry // the last record, which what follows it may yet make a bad one; none if its Line is 0
	// forNext and forAll are faults that a layout above gives to the next record, or to every one.
	forNext, forAll error
	heading         error // of a title that names rules, which ends the reading if a record follows

	titles    []draft // above the first record: faults, if no record follows
	caption   string  // the letters of the last of them, which may recur above each puzzle
	last      shape
	size, run int     // of the last one-line puzzle, and how many in a row had that size
	paired    bool    // the last one-line record had a solution
	members   []Value // the buffer of takePlain
	decoder   decoder
	columns   *Columns // of the last object, which the next is likely to share
}

func readText(f *File) error {
	t := text{scanner: scanFile(f.In), file: f}
	if f.isPipe {
		t.beforeWait = t.release
	}
	if first, _ := t.lineAt(0); isBinary(first[:min(len(first), bufferSize)]) {
		return errBinary
	}
	return t.read()
}

func (t *text) read() error {
	for raw := range t.lines {
		if !t.takePlain(raw, nil) {
			t.readNext(t.lineOf(raw))
		}
	}
	if !t.stopped && t.failure() == nil && t.file != nil && len(t.titles) > 0 { // there are only words
		t.hold(t.titles[0].entry(t.file.Options).standingFor(len(t.titles)))
	}
	if t.held.Line > 0 {
		t.file.Yield(t.held)
	}
	return cmp.Or(t.failure(), t.fatal)
}

// lines yields the next line until the text ends or the reading stops. The loop must take it.
func (t *text) lines(yield func(string) bool) {
	for !t.stopped {
		if raw, ok := t.lineAt(0); !ok || !yield(raw) {
			return
		}
	}
}

func (t *text) lineOf(raw string) line {
	cleaned := clean(raw)
	return line{t.number, cleaned, strings.TrimSpace(cleaned)}
}

// linesAhead yields the next lines, up to a number, without taking them.
func (t *text) linesAhead(most int) iter.Seq2[int, line] {
	return func(yield func(int, line) bool) {
		for i, offset := 0, 0; i < most; i++ {
			raw, ok := t.lineAt(offset)
			if !ok || !yield(i, t.lineOf(raw)) {
				return
			}
			offset += len(raw) + 1
		}
	}
}

// readNext chooses the form of what starts at l. Each reader takes the lines of its records, or takes
// nothing and reports false. One file may mix forms, and only XML and JSON may have a line over the limit.
func (t *text) readNext(l line) {
	// A wide sheet pads its titles and empty rows with as many fields as a small puzzle has.
	if words := strings.TrimRight(l.text, separators); len(l.text)-len(words) > graph.MaxSize && !strings.ContainsAny(words, separators) &&
		(count(words, isLetter) > 1 || words == "" && t.last == manyLines && !t.startsLargeGrid(l)) {
		l = line{l.number, words, words}
	}
	switch {
	case t.file != nil && t.last == noRecord && (l.number == 1 || strings.HasPrefix(l.text, "p")) && t.readProblem():
	case t.readXML(l):
	case t.readJSON(l):
	case len(l.text) > MaxRecord:
		t.takeRecord(l, fault(errTooLong))
	case l.text == "" || isComment(l.trimmed) || t.namesLargeColumns(l):
		t.skipLine()
	case t.skipPlay(l):
	case t.readSized(l):
	case t.startsLargeGrid(l):
		t.takeBlock()
	case t.readNotation(l):
	case t.readLine(l):
	case t.readTable(l):
	case t.readMap(l):
	case t.readGrid(l):
	default:
		t.takeWords(l)
	}
}

// fail ends the reading at a fault after which nothing can be trusted.
func (t *text) fail(err error) { t.fatal, t.stopped = err, true }

// emit passes on a record that a form has read.
func (t *text) emit(d draft, s shape) {
	if why := d.strayLayout(); why != nil && t.file != nil {
		t.takeStray(d, why)
		return
	}
	if d.problem != nil {
		t.titles = nil
	} else if t.heading != nil {
		t.fail(t.heading)
		return
	}
	if t.forAll != nil {
		t.titles = nil
	}
	d.refuse(cmp.Or(t.forNext, t.forAll))
	t.forNext = nil
	// A short number may head a grid, but among lines it is a broken one.
	t.titles = slices.DeleteFunc(t.titles, func(d draft) bool { return s != oneLine || !all(d.text, isCellMark) || date.MatchString(d.text) })
	t.reportTitles()
	t.last = s
	t.send(d)
}

func (t *text) send(d draft) {
	if t.file == nil {
		t.drafts = append(t.drafts, d)
		t.stopped = len(t.drafts) > 1
	} else if !t.stopped {
		t.hold(d.entry(t.file.Options))
	}
}

// hold yields the record before e, and keeps e back.
func (t *text) hold(e Entry) {
	if t.release() {
		t.held = e
	}
}

// release yields the record that is held, and reports whether more are wanted.
func (t *text) release() bool {
	if e := t.held; e.Line > 0 {
		t.held = Entry{}
		t.stopped = !t.file.Yield(e) || t.stopped
	}
	return !t.stopped
}

// refuseHeld makes the last record a bad one, and reports false if it has been yielded already.
func (t *text) refuseHeld(err error) bool {
	if t.held.Line > 0 && t.held.Err == nil && t.held.Problem == nil {
		t.held = Entry{Line: t.held.Line, Err: err, Text: t.held.Puzzle.String()}
	}
	return t.held.Line > 0
}

// takeRecord passes the lines of l, which hold d.
func (t *text) takeRecord(l line, d draft) {
	t.emit(d.at(l.number, l.text), oneLine)
	for n := strings.Count(l.text, "\n"); n >= 0 && !t.stopped; n-- {
		t.skipLine()
	}
}
