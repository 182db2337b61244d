package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
	"github.com/sudokugnn/sudokugnn/graph"
)

// Value is a field, or a value of JSON or of a printed array: text, or a list
// or an object of further values. An empty list is the empty text.
type Value struct {
	Key   string // if it is a member of an object
	Text  string
	Items []Value

	object  bool
	json    string // its text in JSON, unless it is in a list of numbers or is no JSON
	line    int
	problem *draft // in place of the items of an object that is one
}

func (v Value) isList() bool { return v.Items != nil && !v.object }
func (v Value) isCell() bool { return v.Items == nil && isCell(v.Text) }

// member returns the zero Value if v has none with that key.
func (v Value) member(key string) Value {
	if at := slices.IndexFunc(v.Items, func(member Value) bool { return member.Key == key }); at >= 0 {
		return v.Items[at]
	}
	return Value{}
}

// every reports whether v has items, and a test holds for each.
func (v Value) every(test func(Value) bool) bool {
	return v.Items != nil && !slices.ContainsFunc(v.Items, func(item Value) bool { return !test(item) })
}

// texts appends the texts that v holds, at any depth.
func (v Value) texts(texts []string) []string {
	if v.Items == nil {
		return append(texts, v.Text)
	}
	for _, item := range v.Items {
		texts = item.texts(texts)
	}
	return texts
}

// Object pairs a list of keys with a list of values.
func Object(keys, values Value) Value {
	for i := range min(len(keys.Items), len(values.Items)) {
		values.Items[i].Key, values.object = keys.Items[i].Text, true
	}
	return values
}

// parsed returns the list or object that the text of v spells, as a field of a table may, or else v.
func (v Value) parsed() Value {
	if strings.HasPrefix(v.Text, "[") || strings.HasPrefix(v.Text, "{") {
		r := respeller{scanner: new(scanField(v.Text))}
		if r.brackets(0) == nil && r.next() == 0 {
			if inner, err := new(decoder).decode(string(r.out), 1); err == nil {
				return inner
			}
		}
	}
	return v
}

// decoder builds values, with their keys in order and their lines. It keeps its buffers from one text to the next.
type decoder struct {
	*json.Decoder
	source strings.Reader
	words  []json.RawMessage

	rest         string // of the text, from the last value on
	end          int64  // the offset at which the text ends
	line, values int
}

// decode reads a list or an object that starts on a line.
func (d *decoder) decode(text string, line int) (Value, error) {
	if d.Decoder == nil {
		d.Decoder = json.NewDecoder(&d.source)
		d.UseNumber()
	}
	d.rest, d.line, d.values = strings.TrimSpace(text), line, 0
	d.source.Reset(d.rest)
	d.end = d.InputOffset() + int64(len(d.rest))
	v, err := d.value(0)
	if err == nil && d.InputOffset() < d.end {
		err = errors.New("more follows the value")
	}
	if err != nil {
		d.Decoder = nil
	}
	return v, err
}

var liesBetween = setOf(",: \t\n")

// ahead returns the text from the next value on.
func (d *decoder) ahead() string {
	at := max(len(d.rest)-int(d.end-d.InputOffset()), 0)
	for at < len(d.rest) && liesBetween[d.rest[at]] {
		at++
	}
	d.rest, d.line = d.rest[at:], d.line+strings.Count(d.rest[:at], "\n")
	return d.rest
}

func (d *decoder) value(depth int) (v Value, err error) {
	text := d.ahead()
	v.line = d.line
	d.values++
	switch {
	case text == "":
		return v, errUnclosed
	case d.values > maxValues:
		return v, errHeld
	case depth > maxDepth+1:
		return v, errNested
	case text[0] == '[' && isFlat(text): // token by token, its numbers would take several times as long
		err = d.Decode(&d.words)
		v.Items, d.values = slices.Grow(v.Items, len(d.words)), d.values+len(d.words)
		for _, word := range d.words {
			v.Items = append(v.Items, Value{Text: string(word), line: v.line})
		}
	case text[0] == '[' || text[0] == '{':
		v, err = d.items(v, text[0] == '{', depth)
	default:
		var token json.Token
		token, err = d.Token()
		v.Text, _ = token.(string)
	}
	if err != nil {
		return v, err
	}
	v.json = text[:len(text)-int(d.end-d.InputOffset())]
	if !strings.ContainsRune(`"[{`, rune(text[0])) {
		v.Text = v.json
	}
	return v, nil
}

// isFlat reports whether a text starts with a list of nothing but numbers and constants, within the limit of a record.
func isFlat(text string) bool {
	end := strings.IndexAny(text[1:min(len(text), MaxRecord)], `[]{"`)
	return end >= 0 && text[1+end] == ']'
}

// items reads a list or an object.
func (d *decoder) items(v Value, isObject bool, depth int) (Value, error) {
	var problem *listedProblem
	_, err := d.Token()
	for err == nil && d.More() {
		var key json.Token
		if isObject {
			if key, err = d.Token(); err != nil {
				return v, err
			}
		}
		var item Value
		name, _ := key.(string)
		if listsItems(name, d.ahead()) {
			problem, err = d.listItems(problem, name)
		} else {
			item, err = d.value(depth + 1)
		}
		if len(name) > graph.MaxSize && fieldOf(Value{Text: name}).puzzle.digits != "" { // as in a map from puzzles to solutions
			name, item = "", Value{Items: []Value{{Text: name, line: item.line}, item}, line: item.line}
		}
		item.Key, v.object = name, v.object || name != ""
		v.Items = append(v.Items, item)
	}
	if err == nil {
		_, err = d.Token()
	}
	if err == nil && problem != nil {
		return Value{problem: problem.withMembers(v), line: v.line}, nil
	}
	return v, err
}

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
