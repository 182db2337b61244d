package format

import (
	"encoding/json"
	"errors"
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
			v.Items = append(v.Items, Value{Text: problems.WholeNumber(string(word)), line: v.line})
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
		v.Text = problems.WholeNumber(v.json)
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
