package format

import (
	"cmp"
	"fmt"
	"strings"
)

// A form is one way to write records in text. One file may mix them.
type form struct {
	// read takes the lines of whatever starts at l, or takes nothing and says why.
	read func(t *text, l line) answer
	// common is set if its reason is worth showing for a line that no form takes.
	common bool
}

// An answer is yes, or the reason for a no.
type answer string

const yes answer = ""

// forms are in the order in which they are asked.
func forms() [8]form {
	return [...]form{
		{read: (*text).readComment},
		{read: (*text).readSavedGame},
		{read: (*text).readXML},
		{read: (*text).readDocument},
		{read: (*text).readNotation},
		{read: (*text).readLine, common: true},
		{read: (*text).readTable, common: true},
		{read: (*text).readGrid, common: true},
	}
}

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

	titles    []draft // above the first record: faults, if no record follows
	caption   string  // the letters of the last of them, which may recur above each puzzle
	last      shape
	size, run int      // of the last one-line puzzle, and how many in a row had that size
	paired    bool     // the last one-line record had a solution
	columns   *Columns // of the last object, which the next is likely to share
}

func readText(f *File) error {
	t := text{scanner: scanFile(f.In), file: f}
	if first, _ := t.lineAt(0); isBinary(first[:min(len(first), bufferSize)]) {
		return errBinary
	}
	return t.read()
}

func (t *text) read() error {
	for raw, ok := t.lineAt(0); ok && !t.stopped; raw, ok = t.lineAt(0) {
		if !t.takePlain(raw, t.plainLine) {
			t.ask(t.lineOf(raw))
		}
	}
	if t.fatal == nil && t.failure() == nil {
		t.reportTitles()
	}
	return cmp.Or(t.failure(), t.fatal)
}

func (t *text) lineOf(raw string) line {
	cleaned := clean(raw)
	return line{t.number, cleaned, strings.TrimSpace(cleaned)}
}

// ask gives a line to the first form that will have it.
func (t *text) ask(l line) {
	if len(l.text) > MaxRecord {
		if t.readXML(l) != yes && t.readDocument(l) != yes {
			t.takeRecord(l, fault(errTooLong))
		}
		return
	}
	var reasons []string
	for _, form := range forms() {
		why := form.read(t, l)
		if why == yes {
			return
		}
		if form.common {
			reasons = append(reasons, string(why))
		}
	}
	t.takeWords(l, fmt.Errorf("no puzzle in %.40q (%s): a comment starts with #", l.trimmed, strings.Join(reasons, "; ")))
}

// fail ends the reading at a fault after which nothing can be trusted.
func (t *text) fail(err error) { t.fatal, t.stopped = err, true }

// emit passes on a record that a form has read.
func (t *text) emit(d draft, s shape) {
	t.endTitles(s)
	t.last = s
	t.send(d)
}

func (t *text) send(d draft) {
	if t.file == nil {
		t.drafts = append(t.drafts, d)
		t.stopped = len(t.drafts) > 1
	} else if !t.stopped {
		t.stopped = !t.file.Yield(d.entry(t.file.Variant))
	}
}

// takeRecord passes the lines of l, which hold d.
func (t *text) takeRecord(l line, d draft) {
	t.emit(d.at(l.number, l.text), oneLine)
	for n := strings.Count(l.text, "\n"); n >= 0 && !t.stopped; n-- {
		t.skipLine()
	}
}
