package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
	"github.com/sudokugnn/sudokugnn/graph"
)

var (
	// arrayStart matches up to the first bracket, past such things as
	// "int[][] board = " and "np.array(", if a list or a string follows.
	arrayStart = regexp.MustCompile(`^\s*(?:[^=,{]*(?:=|<-)|[A-Za-z ]+\d*:)?\s*(?:(?:\[\d*\])*[A-Za-z_][\w.!]*(?:\[\d*\])*\(?\s*)?` +
		`(?:[A-Za-z_][\w.!]*(?:\[\d*\])+\s*)?(?:(\[)\||([\[{(])\s*(?:$|[\[{("'#/}\]]|[A-Za-z][\w.]*[(!]|(?:(?:[-\d._*]+|None|null|nan)[,\s]+){3}))`)
	// bracketedRow matches a line that is one list of cells, as the rows of an array are without its outer brackets.
	bracketedRow = regexp.MustCompile(`^[\[{(][^\[{(:]*[\]})],?$`)
	// jsonStart matches what needs no cleaning, which would change the names in it.
	jsonStart = regexp.MustCompile(`^[ \t\[]*\{\s*"`)
)

// findBracket moves to the bracket that opens an array or a document on l, and reports whether there is one.
func (t *text) findBracket(l line) bool {
	if strings.HasPrefix(t.rest, `{"`) {
		return true
	}
	if !strings.ContainsAny(l.text, "[{(") || isComment(l.trimmed) {
		return false
	}
	match := arrayStart.FindStringSubmatchIndex(l.text[:min(len(l.text), longestRow)])
	if r := newRow(l); match == nil || isSize(len(r.groups)) && isCell(r.groups[1]) && bracketedRow.MatchString(l.trimmed) &&
		(len(r.groups) <= graph.MaxSize || t.startsLargeGrid(l)) {
		return false
	}
	if raw, _ := t.lineAt(0); jsonStart.MatchString(raw) {
		t.rest = strings.TrimLeft(t.rest, " \t")
	} else {
		t.rest = l.text[max(match[2], match[4]):] + t.rest[len(raw):]
	}
	return true
}

// recordEnd returns what must not lie within the object that starts on l, if that may be a line of JSON
// Lines. One that is cut short then costs one record.
func (t *text) recordEnd(l line) string {
	switch {
	case !strings.HasPrefix(l.text, `{"`):
		return ""
	case len(l.text) <= MaxRecord && !strings.ContainsAny(l.trimmed[len(l.trimmed)-1:], ",[{") &&
		(t.last == oneLine || strings.Count(l.text, "[") <= strings.Count(l.text, "]")):
		return "\n"
	case t.last == oneLine || hasProblemKey(l.text):
		return "\n{"
	}
	return ""
}

// largestRecord is more values than a 100x100 board or a one-hot 25x25 one has.
const largestRecord = 20_000

// readJSON reads a document, a line of JSON Lines, or an array as programs print it.
func (t *text) readJSON(l line) bool {
	if !t.findBracket(l) {
		return false
	}
	stopAt, shape := t.recordEnd(l), oneLine
	if stopAt == "" {
		shape = manyLines
	}
	v, streamed, err := t.takeValue(stopAt)
	switch {
	case t.stopped || err != nil && t.failure() != nil:
		return true
	case err != nil && shape == oneLine:
		t.skipBroken(l, stopAt, err)
		return true
	case err != nil:
		t.fail(fmt.Errorf("line %d: the JSON or array that starts on line %d cannot be read on from here: %w", t.number, l.number, err))
		return true
	case !streamed:
		for _, d := range orFault(t.recordsIn(v, false), v) {
			if errors.Is(d.puzzle.err, errNoValue) && v.listsCells(boardOf(strings.Repeat(".", classicCells))) {
				d.puzzle.err = unapplied(errCells)
			}
			t.emit(d, shape)
		}
	}
	// After an array come its type and such, unless it is another record.
	t.rest = strings.TrimLeft(t.rest, " ,")
	if rest, _ := t.lineAt(0); !strings.HasPrefix(rest, "{") && count(rest, isNumeral) <= classicSize {
		t.skipLine()
	}
	return true
}

// takeValue takes the value that starts at the next byte. If that is a list which cannot be one
// record, its items are passed on as they come, so it may be of any length.
func (t *text) takeValue(stopAt string) (v Value, streamed bool, err error) {
	if raw, _ := t.lineAt(0); stopAt == "\n" && !t.noFast { // most lines need no respelling
		if v, err := t.decoder.decode(raw, t.number); err == nil {
			t.take(len(raw))
			return v, false, nil
		}
	}
	r, first, hasPuzzles := respeller{scanner: &t.scanner, stopAt: stopAt}, t.number, false
	r.afterItem = func(items int) (bool, error) {
		streamed = streamed || bytes.HasPrefix(bytes.TrimSpace(r.out[1:]), []byte("{")) || items > 2 && r.values > largestRecord
		if !streamed {
			return false, nil
		}
		list, err := t.decoder.decode(string(r.out)+"]", first)
		if err == nil {
			hasPuzzles, first = t.emitItems(list.Items, hasPuzzles), t.number
		}
		if t.stopped {
			err = io.EOF
		}
		return true, err
	}
	err = r.brackets(0)
	if err == nil && !streamed {
		v, err = t.decoder.decode(string(r.out), first)
	}
	return v, streamed, err
}

// emitItems passes on the records of some items of a long list, and reports whether it has had a puzzle so far.
func (t *text) emitItems(items []Value, hasPuzzles bool) bool {
	for _, item := range items {
		for _, d := range orFault(t.recordsIn(item, true), item) {
			hasPuzzles = hasPuzzles || d.puzzle.hasBlank()
			if hasPuzzles && d.isBare() && d.puzzle.isFull() {
				d.refuse(errUnmatched)
			}
			t.emit(d, manyLines)
		}
	}
	return hasPuzzles
}

// skipBroken reports an object that cannot be read, and passes its line and any below that belong to it.
func (t *text) skipBroken(l line, stopAt string, err error) {
	bad := fault(fmt.Errorf("not a JSON object: %w", err))
	if hasProblemKey(l.text) {
		bad.problem = new(problems.Problem)
	}
	t.emit(bad.at(l.number, l.text), oneLine)
	for t.skipLine(); stopAt != "\n" && !t.stopped && t.more() && strings.ContainsAny(t.rest[:1], " \t\"[]}"); {
		t.skipLine()
	}
}
