package format

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// arrayStart matches up to the first bracket, past such things as
// "int[][] board = " and "np.array(", if a list or a string follows.
var arrayStart = regexp.MustCompile(`^\s*(?:[^=,{]*(?:=|<-)|[A-Za-z ]+\d*:)?\s*(?:(?:\[\d*\])*[A-Za-z_][\w.!]*(?:\[\d*\])*\(?\s*)?` +
	`(?:[A-Za-z_][\w.!]*(?:\[\d*\])+\s*)?([\[{(])\s*(?:$|[\[{("'#/}\]]|[A-Za-z][\w.]*[(!]|(?:(?:[-\d._*]+|None|null|nan)[,\s]+){3})`)

// bracketedRow matches a line that is one list of cells, as the rows of an array are without its outer brackets.
var bracketedRow = regexp.MustCompile(`^[\[{(][^\[{(:]*[\]})],?$`)

// largestRecord is the memory of the values of a one-hot 25x25 board, and more.
const largestRecord = 20_000 * valueBytes

// readDocument reads JSON, a line of JSON Lines, or an array as programs print it.
func (t *text) readDocument(l line) answer {
	isJSON := strings.HasPrefix(l.text, `{"`)
	if !isJSON {
		var match []int
		if strings.ContainsAny(l.text, "[{(") && !isComment(l.trimmed) {
			match = arrayStart.FindStringSubmatchIndex(l.text[:min(len(l.text), longestRow)])
		}
		if match == nil {
			return "no bracket opens it"
		}
		if r := newRow(l); bracketedRow.MatchString(l.trimmed) && isSize(len(r.groups)) && isCell(r.groups[1]) && (len(r.groups) <= graph.MaxSize || t.startsLargeGrid(l)) {
			return "it is a row of a grid"
		}
		raw, _ := t.lineAt(0)
		t.rest = l.text[match[2]:] + t.rest[len(raw):]
	}
	// A line of JSON Lines that is cut short costs one record.
	p, s := parser{scanner: &t.scanner}, manyLines
	if isJSON && len(l.text) <= MaxRecord && (t.last == oneLine ||
		!strings.ContainsAny(l.trimmed[len(l.trimmed)-1:], ",{") && strings.Count(l.text, "[") <= strings.Count(l.text, "]")) {
		p.oneLine, s = true, oneLine
	}
	streaming, puzzles := false, false
	emit := func(values ...Value) {
		for _, v := range values {
			for _, d := range orFault(t.draftsOf(v, streaming), v) {
				if !streaming && errors.Is(d.puzzle.err, errNoValue) && v.listsCells(boardOf(strings.Repeat(".", classicCells))) {
					d.puzzle.err = unapplied(errCells)
				}
				if puzzles = puzzles || d.puzzle.hasBlank(); streaming && puzzles && d.isBare() && d.puzzle.isFull() {
					d.refuse(errUnmatched)
				}
				t.emit(d, s)
			}
		}
		p.stopped = t.stopped
	}
	// The items of a list that cannot be one record are passed on as they come, so it may be of any length.
	v, err := p.container(0, func(list Value) bool {
		if streaming = streaming || list.Items[0].object || len(list.Items) > 2 && p.held > largestRecord; streaming {
			emit(list.Items...)
		}
		return streaming
	})
	switch {
	case err != nil && p.oneLine:
		t.takeRecord(l, fault(fmt.Errorf("not a JSON object: %w", err)))
	case err != nil && !t.stopped:
		t.fail(fmt.Errorf("line %d: the JSON or array that starts on line %d cannot be read on from here: %w", t.number, l.number, err))
	case err == nil:
		if !streaming {
			emit(v)
		}
		// After an array come its type and such, unless it is another record.
		t.rest = strings.TrimLeft(t.rest, " ,")
		if rest, _ := t.lineAt(0); !strings.HasPrefix(rest, "{") && count(rest, isNumeral) <= classicSize {
			t.skipLine()
		}
	}
	return yes
}
