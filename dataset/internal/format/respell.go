package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	maxDepth = 12
	// maxHeld is the most memory for a value that cannot be read a record at a time.
	maxHeld = 256 << 20
)

var (
	errUnclosed = errors.New("it is cut short, and ends inside brackets or quotes")
	errHeld     = fmt.Errorf("an object is read whole, and this one takes more than the limit of %d MiB: "+
		`write a record a line, as pandas does with to_json(orient="records", lines=True)`, maxHeld>>20)

	endsWord = setOf(" \t\n,:;=|[]{}()")
	escapes  = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\'`, `'`, `\"`, `"`, `\\`, `\`)
)

// respeller gives one value as JSON, without spaces. It takes what programs print or source code has in its
// place: either kind of quote, any bracket, None and NaN, comments, calls such as array(...), and spaces for commas.
type respeller struct {
	*scanner
	stopAt string
	room   int // the bytes of memory that are left for the values

	out      []byte // not yet read
	read     int64
	open     []bracket
	hasValue bool // the innermost bracket has one, so the next needs a comma
	lines    []lineStart
	err      error
}

// bracket has a closer as it is written and as JSON has it, which is 0 for one that is left out.
type bracket struct {
	written, json byte
	arguments     bool // such as dtype=int64 have begun, so the rest is left out
}

// lineStart is where a line's first token is in the output.
type lineStart struct {
	offset int64
	number int
}

// lineOf returns the line of the byte before an offset of the output. Offsets must not fall.
func (r *respeller) lineOf(offset int64) int {
	for len(r.lines) > 1 && r.lines[1].offset < offset {
		r.lines = r.lines[1:]
	}
	if len(r.lines) == 0 {
		return r.number
	}
	return r.lines[0].number
}

// Read stops after each item of the outermost list, since the writer of a pipe may wait there.
func (r *respeller) Read(p []byte) (int, error) {
	for r.err == nil && len(r.out) < len(p) && (len(r.out) == 0 || len(r.open) != 1 || r.open[0].json != ']' || !r.hasValue) {
		r.err = r.step()
	}
	if len(r.out) == 0 {
		return 0, r.err
	}
	n := copy(p, r.out)
	r.out, r.read = r.out[:copy(r.out, r.out[n:])], r.read+int64(n)
	return n, nil
}

// fill respells until n bytes wait to be read, or the value ends.
func (r *respeller) fill(n int) {
	for r.err == nil && len(r.out) < n {
		r.err = r.step()
	}
}

// step respells one token.
func (r *respeller) step() error {
	switch b := r.next(); {
	case b == 0:
		return errUnclosed
	case r.room < 0:
		return errHeld
	case b == '[' || b == '{' || b == '(':
		return r.openBracket(true)
	case b == r.open[len(r.open)-1].written:
		closer := r.open[len(r.open)-1].json
		r.open, r.rest = r.open[:len(r.open)-1], r.rest[1:]
		if closer != 0 && !r.isLeftOut() {
			r.out, r.hasValue = append(r.out, closer), true
		}
		if len(r.open) == 0 {
			return io.EOF
		}
		return nil
	}
	word, after, err := r.word()
	if err != nil {
		return err
	}
	r.rest = r.rest[len(word):]
	switch {
	case after == ':':
		r.write(quoted(word))
		r.rest = r.rest[strings.IndexByte(r.rest, ':')+1:]
		if !r.isLeftOut() {
			r.out, r.hasValue = append(r.out, ':'), false
		}
	case after == '=' && r.open[len(r.open)-1].written == ')':
		r.rest, r.open[len(r.open)-1].arguments = r.rest[strings.IndexByte(r.rest, '=')+1:], true
	case isLetter(rune(word[0])) && strings.IndexByte("[{(", r.rest[0]) >= 0: // np.int64(5) is no list
		end := strings.IndexAny(r.rest[1:], ",[{()")
		return r.openBracket(r.rest[0] != '(' || end <= 0 || r.rest[1+end] != ')')
	default:
		r.write(literal(word))
	}
	return nil
}

func (r *respeller) openBracket(isKept bool) error {
	if len(r.open) > maxDepth {
		return fmt.Errorf("brackets are nested more than %d deep", maxDepth)
	}
	b := bracket{written: "]})"[strings.IndexByte("[{(", r.rest[0])], arguments: r.isLeftOut()}
	r.rest = r.rest[1:]
	if isKept && !b.arguments {
		r.write("[")
		b.json, r.hasValue = ']', false
		if b.written == '}' && r.startsObject() {
			b.json, r.out[len(r.out)-1] = '}', '{'
		}
	}
	r.open = append(r.open, b)
	return nil
}

// startsObject tells the inside of an object from that of a list in C's braces.
func (r *respeller) startsObject() bool {
	if b := r.next(); b == 0 || b == '}' {
		return true
	}
	_, after, _ := r.word()
	return after == ':'
}

func (r *respeller) isLeftOut() bool { return len(r.open) > 0 && r.open[len(r.open)-1].arguments }

// write starts a value or a key.
func (r *respeller) write(text string) {
	if r.isLeftOut() {
		return
	}
	if r.hasValue {
		r.out = append(r.out, ',')
	}
	if n := len(r.lines); n == 0 || r.lines[n-1].number != r.number {
		r.lines = append(r.lines, lineStart{r.read + int64(len(r.out)), r.number})
	}
	r.out, r.hasValue, r.room = append(r.out, text...), true, r.room-valueBytes-len(text)
}

// next passes what lies between values, and returns the byte after that, or 0 at the end.
func (r *respeller) next() byte {
	for r.more() {
		switch b := r.rest[0]; {
		case b == ' ' || b == ',' || b == ';' || b == '\t' || b == '|':
			r.rest = r.rest[1:]
		case b == '\n':
			if len(r.stopAt) > 1 {
				r.lineAt(1)
			}
			if r.stopAt != "" && strings.HasPrefix(r.rest, r.stopAt) {
				return 0
			}
			r.take(1)
		case b == '#' || b == '/' && strings.HasPrefix(r.rest, "//"):
			comment, _ := r.lineAt(0)
			r.rest = r.rest[len(comment):]
		default:
			return b
		}
	}
	return 0
}

// word looks at a word, or a string with its quotes, and at the first byte after it that is no space.
func (r *respeller) word() (word string, after byte, err error) {
	for {
		end, text := 0, r.rest
		if quote := text[0]; quote == '"' || quote == '\'' {
			for end = 1; end < len(text) && text[end] != quote; end++ {
				if text[end] == '\n' {
					return "", 0, errUnclosed
				} else if text[end] == '\\' && !strings.HasPrefix(text[end+1:], "\n") {
					end++
				}
			}
			end++
		} else {
			for end < len(text) && !endsWord[text[end]] {
				end++
			}
		}
		rest := strings.TrimLeft(text[min(end, len(text)):], " ")
		switch {
		case end == 0:
			return "", 0, fmt.Errorf("%q is out of place", text[0])
		case len(text)-len(rest) > MaxRecord:
			return "", 0, errTooLong
		case rest != "":
			return text[:end], rest[0], nil
		case !r.scanner.fill():
			return "", 0, errUnclosed
		}
	}
}

// literal spells a word as a number or a constant of JSON, or else as a string.
func literal(word string) string {
	switch {
	case word[0] == '"' || word[0] == '\'':
	case len(word) == 1 && isNumeral(rune(word[0])), word[0] != '0' && all(word, isNumeral):
		return word
	case word == "None" || word == "NaN" || word == "nan":
		return "null"
	case word == "True" || word == "False":
		return strings.ToLower(word)
	case json.Valid([]byte(word)):
		return word
	}
	return quoted(word)
}

func isEscaped(r rune) bool { return r < ' ' || r == '\\' }

// quoted spells a word or a string of any kind as a string of JSON.
func quoted(word string) string {
	if word[0] == '"' && (!strings.ContainsFunc(word, isEscaped) || json.Valid([]byte(word))) {
		return word
	}
	if word[0] == '"' || word[0] == '\'' {
		word = escapes.Replace(word[1 : len(word)-1])
	}
	text, _ := json.Marshal(word) // a string cannot fail
	return string(text)
}
