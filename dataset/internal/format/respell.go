package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxDepth = 12
	// maxHeld is the most bytes of text, and maxValues the most values, that cannot be read a record at a time.
	maxHeld, maxValues = 256 << 20, 3_000_000
)

var (
	errUnclosed = errors.New("it is cut short, and ends inside brackets or quotes")
	errNested   = fmt.Errorf("brackets are nested more than %d deep", maxDepth)
	errHeld     = fmt.Errorf("an object is read whole, and this one is over the limit of %d MiB or %d values: "+
		`write a record a line, as pandas does with to_json(orient="records", lines=True)`, maxHeld>>20, maxValues)

	endsWord = setOf(" \t\n,:;=|[]{}()")
	escapes  = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\'`, `'`, `\"`, `"`, `\\`, `\`)
)

// respeller rewrites as JSON what programs print or source code has in its place: either kind of quote, any
// bracket, None and NaN, comments, calls such as array(...), and spaces for commas. It keeps the line ends.
type respeller struct {
	*scanner
	stopAt string // cuts the value short, if set
	out    []byte
	values int
	// afterItem, if set, is called after each item of the outermost list. It reports whether it has taken them.
	afterItem func(items int) (bool, error)
}

// next passes what lies between values, and returns the byte after that, or 0 at the end.
func (r *respeller) next() byte {
	for r.more() && len(r.out) <= maxHeld {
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
			r.out = append(r.out, r.take(1)...)
		case b == '#' || b == '/' && strings.HasPrefix(r.rest, "//"):
			comment, _ := r.lineAt(0)
			r.rest = r.rest[len(comment):]
		case b == '/' && strings.HasPrefix(r.rest, "/*"):
			if end := strings.Index(r.rest, "*/"); end >= 0 {
				lines := strings.Count(r.take(end+len("*/")), "\n")
				r.out = append(r.out, strings.Repeat("\n", lines)...)
			} else if len(r.rest) > MaxRecord || !r.fill() {
				return 0
			}
		default:
			return b
		}
	}
	return 0
}

func (r *respeller) value(depth int) error {
	r.values++
	switch b := r.next(); {
	case len(r.out) > maxHeld:
		return errHeld
	case b == 0:
		return errUnclosed
	case b == '[' || b == '{' || b == '(':
		return r.brackets(depth)
	}
	word, err := r.word()
	if err != nil {
		return err
	}
	if isLetter(rune(word[0])) && strings.IndexByte("[{(", r.rest[0]) >= 0 { // a call or a type
		return r.brackets(depth)
	}
	r.out = append(r.out, literal(word)...)
	return nil
}

// brackets respells from a bracket to its match. Only a colon tells an object from a list in C's braces.
func (r *respeller) brackets(depth int) error {
	if depth > maxDepth {
		return errNested
	}
	closer, start, items := "]})"[strings.IndexByte("[{(", r.take(1)[0])], len(r.out), 0
	r.out = append(r.out, '[')
	for r.next() != closer {
		before := len(r.out)
		if items > 0 {
			r.out = append(r.out, ',')
		}
		key := len(r.out)
		err := r.value(depth + 1)
		if isWord := err == nil && r.out[key] != '[' && r.out[key] != '{'; isWord && r.next() == '=' && closer == ')' {
			r.take(1) // an argument such as dtype=int64 is left out
			err = r.value(depth + 1)
			r.out, items = r.out[:before], items-1
		} else if isWord && r.next() == ':' {
			if r.out[key] != '"' {
				r.out = strconv.AppendQuote(r.out[:key], strings.TrimSpace(string(r.out[key:])))
			}
			r.out = append(r.out, r.take(1)...)
			r.out[start] = '{'
			err = r.value(depth + 1)
		}
		items++
		taken := false
		if err == nil && depth == 0 && r.out[0] == '[' && r.afterItem != nil {
			taken, err = r.afterItem(items)
		}
		if err != nil {
			return err
		} else if taken {
			r.out, r.values, items = r.out[:1], 0, 0
		}
	}
	r.take(1)
	switch {
	case r.out[start] == '{' || closer == '}' && items == 0:
		r.out = append(r.out, '}')
		r.out[start] = '{'
	case closer == ')' && items == 1 && depth > 0: // as in np.int64(5)
		r.out = slices.Delete(r.out, start, start+1)
	default:
		r.out = append(r.out, ']')
	}
	return nil
}

// word takes a word, or a string with its quotes. Some text is left after it.
func (r *respeller) word() (string, error) {
	for {
		end, text := 0, r.rest
		if quote := text[0]; quote == '"' || quote == '\'' {
			for end = 1; end < len(text) && text[end] != quote; end++ {
				if text[end] == '\n' {
					return "", errUnclosed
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
		switch {
		case end == 0:
			return "", fmt.Errorf("%q is out of place", text[0])
		case end > MaxRecord:
			return "", errTooLong
		case end < len(text):
			r.rest = text[end:]
			return text[:end], nil
		case !r.fill():
			return "", errUnclosed
		}
	}
}

// literal spells a word as a string, a number or a constant of JSON.
func literal(word string) string {
	switch {
	case word[0] == '"' && !needsEscapes(word), all(word, isNumeral) && (word[0] != '0' || word == "0"), json.Valid([]byte(word)):
		return word
	case word == "None" || word == "NaN" || word == "nan":
		return "null"
	case word == "True" || word == "False":
		return strings.ToLower(word)
	case word[0] == '"' || word[0] == '\'':
		word = escapes.Replace(word[1 : len(word)-1])
	}
	text, _ := json.Marshal(word) // a string cannot fail
	return string(text)
}

// needsEscapes reports whether a string has an escape, or a character that needs one.
func needsEscapes(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] == '\\' {
			return true
		}
	}
	return false
}
