package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unsafe"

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
	opener  byte // its quote or bracket in JSON, if it has one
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

// json spells a value that was read as JSON.
func (v Value) json() string {
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = item.json()
		if v.object {
			items[i] = problems.Quote(item.Key) + ":" + items[i]
		}
	}
	switch v.opener {
	case '"':
		return problems.Quote(v.Text)
	case '{':
		return "{" + strings.Join(items, ",") + "}"
	case '[':
		return "[" + strings.Join(items, ",") + "]"
	}
	return v.Text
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
		field := scanField(v.Text)
		if inner, err := newDecoder(&field, "").value(nil); err == nil && strings.Trim(field.rest, " \t\n,;") == "" {
			return inner
		}
	}
	return v
}

// decoder builds values, with their keys in order and their lines.
type decoder struct {
	*json.Decoder
	in     *respeller
	lister *problems.Lister // of the problem that is being read
}

// newDecoder starts at a bracket. If stopAt is set, that text cuts the value short.
func newDecoder(s *scanner, stopAt string) *decoder {
	in := &respeller{scanner: s, stopAt: stopAt, room: maxHeld}
	d := &decoder{Decoder: json.NewDecoder(in), in: in}
	d.UseNumber()
	return d
}

// comes reports whether the next value starts with a bracket, and then with one of some bytes.
func (d *decoder) comes(bytes string) bool {
	var buffer [len(`:[0`)]byte
	n, _ := d.Buffered().Read(buffer[:])
	d.in.fill(len(buffer) - n)
	next := buffer[:n+copy(buffer[n:], d.in.out)]
	if len(next) > 0 && (next[0] == ':' || next[0] == ',') {
		next = next[1:]
	}
	return len(next) > 1 && next[0] == '[' && (bytes == "" || strings.IndexByte(bytes, next[1]) >= 0)
}

// value reads the next value. If that is a list, pass is offered the items so
// far after each one, and reports whether it has taken them.
func (d *decoder) value(pass func([]Value) bool) (v Value, err error) {
	if pass == nil && d.comes("0123456789") { // token by token, these would take several times as long
		var list any
		line := d.in.lineOf(d.InputOffset() + 2)
		err = d.Decode(&list)
		return valueOf(list, line), err
	}
	token, err := d.Token()
	v = valueOf(token, d.in.lineOf(d.InputOffset()))
	switch {
	case err != nil || v.opener == '"' || v.opener == 0:
		return v, err
	case v.opener == '{':
		return d.object(v)
	}
	for d.More() {
		item, err := d.value(nil)
		if err != nil {
			return v, err
		}
		v.Items = append(v.Items, item)
		if pass != nil && pass(v.Items) {
			v.Items, d.in.room = nil, maxHeld
		}
	}
	_, err = d.Token()
	return v, err
}

// valueOf converts a token, or a list of them.
func valueOf(token any, line int) Value {
	v := Value{line: line}
	switch token := token.(type) {
	case json.Delim:
		v.opener = byte(token)
	case string:
		v.Text, v.opener = token, '"'
	case json.Number:
		v.Text = string(token)
	case bool:
		v.Text = strconv.FormatBool(token)
	case nil:
		v.Text = "null"
	case []any:
		v.opener, v.Items = '[', slices.Grow(v.Items, len(token))
		for _, item := range token {
			v.Items = append(v.Items, valueOf(item, line))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(token)) {
			v.Items, v.object = append(v.Items, valueOf(token[key], line)), true
			v.Items[len(v.Items)-1].Key = key
		}
		v.opener = '{'
	}
	return v
}

// object reads the members of v, whose brace has been read.
func (d *decoder) object(v Value) (Value, error) {
	var lister *problems.Lister
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return v, err
		}
		key, _ := token.(string)
		member := Value{Text: listed}
		if key == "options" && d.comes("[") || (key == "primary" || key == "secondary") && d.comes("") {
			if lister == nil {
				lister = problems.NewLister()
			}
			d.lister = lister
			err = d.listItems(key)
		} else {
			member, err = d.value(nil)
		}
		if err != nil {
			return v, err
		}
		if len(key) > graph.MaxSize && fieldOf(Value{Text: key}).puzzle.digits != "" { // as in a map from puzzles to solutions
			key, member = "", Value{Items: []Value{{Text: key, line: member.line}, member}, line: member.line}
		}
		member.Key, v.object = key, v.object || key != ""
		v.Items = append(v.Items, member)
	}
	_, err := d.Token()
	if err == nil && lister != nil {
		v, d.lister = Value{problem: new(problemOf(v, lister)), line: v.line}, nil
	}
	return v, err
}

const (
	valueBytes = int(unsafe.Sizeof(Value{}))
	// largestRecord is the memory of the values of a 100x100 board or a one-hot 25x25 one, and more.
	largestRecord = 20_000 * valueBytes
)

var (
	// arrayStart matches up to the first bracket, past such things as
	// "int[][] board = " and "np.array(", if a list or a string follows.
	arrayStart = regexp.MustCompile(`^\s*(?:[^=,{]*(?:=|<-)|[A-Za-z ]+\d*:)?\s*(?:(?:\[\d*\])*[A-Za-z_][\w.!]*(?:\[\d*\])*\(?\s*)?` +
		`(?:[A-Za-z_][\w.!]*(?:\[\d*\])+\s*)?(?:(\[)\||([\[{(])\s*(?:$|[\[{("'#/}\]]|[A-Za-z][\w.]*[(!]|(?:(?:[-\d._*]+|None|null|nan)[,\s]+){3}))`)
	// bracketedRow matches a line that is one list of cells, as the rows of an array are without its outer brackets.
	bracketedRow = regexp.MustCompile(`^[\[{(][^\[{(:]*[\]})],?$`)
	// jsonStart matches what needs no cleaning, which would change the names in it.
	jsonStart = regexp.MustCompile(`^[\s\[]*\{\s*"`)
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
	if raw, _ := t.lineAt(0); !jsonStart.MatchString(raw) {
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
	case t.last == oneLine || strings.Contains(l.text, `"primary"`) || strings.Contains(l.text, `"options"`):
		return "\n{"
	}
	return ""
}

// readJSON reads a document, a line of JSON Lines, or an array as programs print it.
func (t *text) readJSON(l line) bool {
	if !t.findBracket(l) {
		return false
	}
	d, shape := newDecoder(&t.scanner, t.recordEnd(l)), manyLines
	if d.in.stopAt != "" {
		shape = oneLine
	}
	// The items of a list that cannot be one record are passed on as they come, so it may be of any length.
	streams, hasPuzzles := false, false
	v, err := d.value(func(items []Value) bool {
		streams = streams || items[0].object || items[0].problem != nil || len(items) > 2 && maxHeld-d.in.room > largestRecord
		for i := 0; streams && i < len(items); i++ {
			for _, record := range orFault(t.recordsIn(items[i], true), items[i]) {
				hasPuzzles = hasPuzzles || record.puzzle.hasBlank()
				if hasPuzzles && record.isBare() && record.puzzle.isFull() {
					record.refuse(errUnmatched)
				}
				t.emit(record, shape)
			}
		}
		if t.stopped {
			d.in.out, d.in.err = nil, io.EOF
		}
		return streams
	})
	switch {
	case t.stopped || err != nil && t.failure() != nil:
	case err != nil && shape == oneLine:
		t.skipBroken(l, d, err)
	case err != nil:
		t.fail(fmt.Errorf("line %d: the JSON or array that starts on line %d cannot be read on from here: %w", t.number, l.number, err))
	case !streams && !t.takePlainObject(v, shape):
		t.emitDocument(v, shape)
	}
	// After an array come its type and such, unless it is another record.
	if err == nil && !t.stopped {
		t.rest = strings.TrimLeft(t.rest, " ,")
		if rest, _ := t.lineAt(0); !strings.HasPrefix(rest, "{") && count(rest, isNumeral) <= classicSize {
			t.skipLine()
		}
	}
	return true
}

func (t *text) emitDocument(v Value, s shape) {
	for _, d := range orFault(t.recordsIn(v, false), v) {
		if errors.Is(d.puzzle.err, errNoValue) && v.listsCells(boardOf(strings.Repeat(".", classicCells))) {
			d.puzzle.err = unapplied(errCells)
		}
		t.emit(d, s)
	}
}

// skipBroken reports an object that cannot be read, and passes its line and any below that belong to it.
func (t *text) skipBroken(l line, d *decoder, err error) {
	bad := fault(fmt.Errorf("not a JSON object: %w", err))
	if d.lister != nil {
		bad = draft{problem: new(problems.Problem), named: true, puzzle: board{err: err}}
	}
	t.emit(bad.at(l.number, l.text), oneLine)
	for t.skipLine(); d.in.stopAt != "\n" && !t.stopped && t.more() && strings.ContainsAny(t.rest[:1], " \t\"[]}"); {
		t.skipLine()
	}
}
