package format

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A form is one way to write records in text. It takes the lines of whatever
// starts at l, or takes nothing and says why. One file may mix forms.
type form func(t *text, l line) answer

// An answer is yes, or the reason for a no.
type answer string

const yes answer = ""

// forms are in the order in which they are asked. Only the first two may have a line over the limit.
func forms() [10]form {
	return [...]form{
		(*text).readXML,
		(*text).readDocument,
		(*text).refuseLongLine,
		(*text).readComment,
		(*text).readSavedGame,
		(*text).readNotation,
		(*text).readLine,
		(*text).readTable,
		(*text).readMap,
		(*text).readGrid,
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

	held Entry // the last record, which what follows it may yet make a bad one; none if its Line is 0
	// forNext and forAll are faults that a layout above gives to the next record, or to every one.
	forNext, forAll error
	heading         error // of a title that names rules, which ends the reading if a record follows

	titles    []draft // above the first record: faults, if no record follows
	caption   string  // the letters of the last of them, which may recur above each puzzle
	last      shape
	size, run int      // of the last one-line puzzle, and how many in a row had that size
	paired    bool     // the last one-line record had a solution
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
	if t.readNamedProblem() {
		return t.failure()
	}
	return t.read()
}

func (t *text) read() error {
	for raw := range t.lines {
		if !t.takePlain(raw, nil) {
			t.ask(t.lineOf(raw))
		}
	}
	if t.fatal == nil && t.failure() == nil {
		t.reportTitles()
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

// ask gives a line to the first form that will have it.
func (t *text) ask(l line) {
	if t.readProblems(l) == yes {
		return
	}
	if t.readSized(l) {
		return
	}
	if t.startsLargeGrid(l) {
		t.takeBlock()
		return
	}
	var why [10]answer
	for i, read := range forms() {
		if why[i] = read(t, l); why[i] == yes {
			return
		}
	}
	// A line of words is most likely meant for one of the last forms.
	t.takeWords(l, fmt.Errorf("no puzzle in %.40q (%s; %s; %s): a comment starts with #", l.trimmed, why[6], why[7], why[9]))
}

func (t *text) refuseLongLine(l line) answer {
	if len(l.text) <= MaxRecord {
		return "it is within the limit"
	}
	t.takeRecord(l, fault(errTooLong))
	return yes
}

// fail ends the reading at a fault after which nothing can be trusted.
func (t *text) fail(err error) { t.fatal, t.stopped = err, true }

// emit passes on a record that a form has read.
func (t *text) emit(d draft, s shape) {
	if why := d.strayLayout(); why != nil && t.file != nil {
		t.takeStray(d, why)
		return
	}
	if t.heading != nil {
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
	if t.held.Line > 0 && t.held.Err == nil {
		t.held = Entry{Line: t.held.Line, Err: err, Text: t.held.Puzzle.String()}
	}
	return t.held.Line > 0
}

// isSuspect reports whether something above may hold the rules of the next record.
func (t *text) isSuspect() bool { return t.forNext != nil || t.forAll != nil || t.heading != nil }

// takeRecord passes the lines of l, which hold d.
func (t *text) takeRecord(l line, d draft) {
	t.emit(d.at(l.number, l.text), oneLine)
	for n := strings.Count(l.text, "\n"); n >= 0 && !t.stopped; n-- {
		t.skipLine()
	}
}
