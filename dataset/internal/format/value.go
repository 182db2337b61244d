package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Value is a field, or a value of JSON or of a printed array: text, or a list
// or an object of further values. An empty list is the empty text.
type Value struct {
	Key   string // if it is a member of an object
	Text  string
	Items []Value

	object bool
	line   int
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
		p := parser{scanner: &scanner{rest: v.Text, err: io.EOF}}
		if inner, err := p.container(0, nil); err == nil && p.next() == 0 {
			return inner
		}
	}
	return v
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

const (
	maxDepth = 12
	// maxHeld is the most memory for a value that cannot be read a record at a time.
	maxHeld = 256 << 20
	// measureFrom is the memory at which the rest of a value is measured before it is kept.
	measureFrom = 8 << 20
	valueBytes  = int(unsafe.Sizeof(Value{}))
)

var (
	errUnclosed = errors.New("it ends inside brackets or quotes")
	errHeld     = fmt.Errorf("an object is read whole, and this one takes more than the limit of %d MiB: "+
		`write a record a line, as pandas does with to_json(orient="records", lines=True)`, maxHeld>>20)
)

// parser reads JSON, and what programs print or source code has in its place:
// either kind of quote, any bracket, NaN, comments, calls such as array(...),
// and spaces for commas.
type parser struct {
	*scanner
	held     int  // bytes
	oneLine  bool // the value must end on its line
	stopped  bool
	keyed    bool // the outermost value is an object
	measured bool
}

// next passes what lies between values, and returns the byte after that, or 0 at the end.
func (p *parser) next() byte {
	for !p.stopped && p.more() {
		switch b := p.rest[0]; {
		case p.oneLine && (b == '\n' || b == '#' || b == '/'):
			return 0
		case b == ' ' || b == ',' || b == ';' || b == '\t' || b == '\n':
			p.take(1)
		case b == '#' || strings.HasPrefix(p.rest, "//"):
			p.skipLine()
		default:
			return b
		}
	}
	return 0
}

// token takes a word, or a string with its quotes.
func (p *parser) token() (string, error) {
	for {
		end := strings.IndexAny(p.rest, " \t\n,:;=[]{}()")
		if quote := p.rest[0]; quote == '"' || quote == '\'' {
			for end = 1; end < len(p.rest) && p.rest[end] != quote && p.rest[end] != '\n'; end++ {
				if p.rest[end] == '\\' && !strings.HasPrefix(p.rest[end+1:], "\n") {
					end++
				}
			}
			if end++; end > len(p.rest) {
				end = -1
			} else if p.rest[end-1] != quote {
				return "", errUnclosed
			}
		}
		switch {
		case end == 0:
			return "", fmt.Errorf("%q is out of place", p.rest[0])
		case end > MaxRecord || end < 0 && len(p.rest) > MaxRecord:
			return "", errTooLong
		case end > 0:
			return p.take(end), nil
		case !p.fill():
			return "", errUnclosed
		}
	}
}

// restFits looks ahead to the end of what must be held, from within depth brackets, and
// reports whether that stays within maxHeld. Text takes far less memory than its values.
func (p *parser) restFits(depth int) bool {
	var seen bytes.Buffer
	copied := *p.scanner
	ahead := parser{scanner: &copied, held: p.held, oneLine: p.oneLine}
	if p.in != nil {
		copied.in, p.in = io.TeeReader(p.in, &seen), io.MultiReader(&seen, p.in)
	}
	if !p.keyed {
		depth-- // the outermost list streams
	}
	for b := ahead.next(); b != 0 && depth > 0 && ahead.held <= maxHeld; b = ahead.next() {
		switch b {
		case '[', '{', '(':
			depth, ahead.held = depth+1, ahead.held+valueBytes
		case ']', '}', ')':
			depth--
		case ':', '=':
		default:
			token, err := ahead.token()
			if err != nil {
				return true // the parser will report it
			}
			ahead.held += valueBytes + len(token)
			continue
		}
		ahead.take(1)
	}
	return ahead.held <= maxHeld
}

func (p *parser) value(depth int) (v Value, err error) {
	if p.held > measureFrom && !p.measured {
		if p.measured = true; !p.restFits(depth) {
			return v, errHeld
		}
	}
	b := p.next()
	v.line = p.number
	switch p.held += valueBytes; {
	case b == 0:
		return v, errUnclosed
	case p.held > maxHeld:
		return v, errHeld
	case b == '[' || b == '{' || b == '(':
		return p.container(depth, nil)
	}
	if v.Text, err = p.token(); err != nil {
		return v, err
	}
	p.held += len(v.Text)
	if b == '"' || b == '\'' {
		if v.Text = v.Text[1 : len(v.Text)-1]; strings.Contains(v.Text, `\`) {
			_ = json.Unmarshal([]byte(`"`+v.Text+`"`), &v.Text) // which leaves other escapes as they are
		}
	} else if isLetter(rune(b)) && strings.IndexByte("[{(", p.rest[0]) >= 0 {
		return p.container(depth, nil)
	}
	return v, nil
}

// container reads from a bracket to its match. If pass is set, it is offered
// the items so far after each one, and reports whether it has taken them.
func (p *parser) container(depth int, pass func(Value) bool) (Value, error) {
	v := Value{line: p.number}
	if depth > maxDepth {
		return v, fmt.Errorf("brackets are nested more than %d deep", maxDepth)
	}
	opener := strings.IndexByte("[{(", p.take(1)[0])
	for p.next() != "]})"[opener] {
		item, err := p.value(depth + 1)
		if err == nil && item.Items == nil && (p.next() == ':' || p.next() == '=') {
			p.keyed = p.keyed || depth == 0
			key, isArgument := item.Text, p.take(1) == "="
			if item, err = p.value(depth + 1); isArgument && err == nil {
				continue // such as dtype=int64
			}
			if len(key) > graph.MaxSize && boardOf(key).err == nil { // as in a map from puzzles to solutions
				key, item = "", Value{Items: []Value{{Text: key, line: item.line}, item}, line: item.line}
			}
			item.Key, v.object = key, v.object || key != ""
		}
		if err != nil {
			return v, err
		}
		if v.Items = append(v.Items, item); pass != nil && !v.object && pass(v) {
			v.Items, p.held, p.measured, p.keyed = nil, 0, false, false
		}
	}
	p.take(1)
	if opener == 2 && len(v.Items) == 1 {
		return v.Items[0], nil
	}
	return v, nil
}
