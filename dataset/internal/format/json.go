package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// jsonDocument matches the opening of an array of objects, or of an object that
// goes on past its first line. JSON Lines are read as text, a line at a time,
// so that one bad line costs one record.
var jsonDocument = regexp.MustCompile(`^\s*(?:\[\s*\{\s*"|\{\s*[\r\n]\s*"|\{\s*".*[,\[{][ \t]*[\r\n]$)`)

func isJSONLine(line string) bool {
	rest, ok := strings.CutPrefix(line, "{")
	rest = strings.TrimLeft(rest, " ")
	// {"5","3", ...} is an array in C or Java.
	return ok && (rest == "}" || strings.HasPrefix(rest, `"`) && !cRow.MatchString(rest))
}

var cRow = regexp.MustCompile(`^"[^"]*"\s*,`)

// pythonNumber is what Python writes for a missing number, though JSON has no such value.
var pythonNumber = regexp.MustCompile(`([:,\[]\s*)(?:NaN|-?Infinity)\b`)

// maxJSONDepth is how deep records may lie within objects that only wrap them.
const maxJSONDepth = 4

// jsonEntries reads an object that is a record, or that wraps records.
func jsonEntries(data []byte) []Entry {
	data = bytes.TrimRight(data, ", \t")
	entries, err := entriesWithin(data, maxJSONDepth)
	if err != nil && pythonNumber.Match(data) {
		entries, err = entriesWithin(pythonNumber.ReplaceAll(data, []byte("${1}null")), maxJSONDepth)
	}
	if len(entries) == 0 {
		if err == nil {
			err = errors.New(`the JSON object has no puzzle: put it under the key "puzzle"`)
		}
		return []Entry{{Err: err}}
	}
	return entries
}

func entriesWithin(data []byte, depth int) ([]Entry, error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return nil, fmt.Errorf("not a JSON object: %w", err)
	}
	keys := slices.Sorted(maps.Keys(object))
	values := make([]string, len(keys))
	for i, key := range keys {
		values[i] = jsonText(object[key])
	}
	entry, found := readNamed(keys, values)
	if found && entry.Err == nil {
		return []Entry{entry}, nil
	}
	for _, key := range keys {
		if depth == 0 {
			break
		}
		if entries := wrapped(key, object[key], depth-1); len(entries) > 0 {
			return entries, nil
		}
	}
	if found {
		return []Entry{entry}, nil
	}
	return nil, nil
}

// wrapped returns the records in the value of a key: an object, a list of
// objects, or a list of puzzles.
func wrapped(key string, value json.RawMessage, depth int) (entries []Entry) {
	var items []json.RawMessage
	if json.Unmarshal(value, &items) != nil {
		entries, _ = entriesWithin(value, depth)
		return entries
	}
	good := false
	for _, item := range items {
		within, _ := entriesWithin(item, depth)
		if len(within) == 0 {
			within = []Entry{{Err: errors.New("an item of the list has no puzzle")}}
			if rank(key, puzzleNames) >= 0 && item[0] != '{' {
				within[0] = readFields(jsonText(item), "", "")
			}
		}
		// A row of a damaged 16x16 grid must not pass for a 4x4 puzzle.
		good = good || within[0].Err == nil && (item[0] == '{' || within[0].Puzzle.Graph().Size() > 4)
		entries = append(entries, within...)
	}
	if !good {
		return nil
	}
	return entries
}

// jsonText returns a string's content, and any other value as it is written.
func jsonText(value json.RawMessage) string {
	if value[0] != '"' {
		return string(value)
	}
	if bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : len(value)-1])
	}
	var text string
	_ = json.Unmarshal(value, &text) // the value has been parsed once already
	return text
}

// readJSONDocument streams an array of objects, or objects one after another.
func readJSONDocument(in *bufio.Reader, yield func(Entry) bool) error {
	inArray := bytes.HasPrefix(bytes.TrimSpace(opening(in)), []byte("["))
	source := &meteredReader{r: in}
	decoder := json.NewDecoder(source)
	fail := func(err error) error {
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		return fmt.Errorf("line %d: the JSON cannot be read on from here: %w", source.lineAt(decoder.InputOffset()), err)
	}
	if inArray {
		if _, err := decoder.Token(); err != nil {
			return fail(err)
		}
	}
	for decoder.More() {
		var object json.RawMessage
		if err := decoder.Decode(&object); err != nil {
			return fail(err)
		}
		line := source.lineAt(decoder.InputOffset() - int64(len(object)))
		source.lineAt(decoder.InputOffset())
		for _, entry := range jsonEntries(object) {
			if !yield(entry.at(line, string(object[:min(len(object), maxExcerpt)]))) {
				return nil
			}
		}
	}
	if inArray {
		if _, err := decoder.Token(); err != nil {
			return fail(err)
		}
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fail(errors.Join(errors.New("more follows the end of the document"), err))
	}
	return nil
}

func appendJSON(line []byte, e Entry, variants bool) []byte {
	line, _ = e.Puzzle.AppendText(append(line, `{"puzzle":"`...))
	if line = append(line, `","solution":`...); e.Solution.IsZero() {
		line = append(line, "null"...)
	} else {
		line, _ = e.Solution.AppendText(append(line, '"'))
		line = append(line, '"')
	}
	line = strconv.AppendInt(append(line, `,"clues":`...), int64(e.Puzzle.Clues()), 10)
	if line = append(line, `,"rating":`...); e.Rated {
		line = appendRating(line, e.Rating)
	} else {
		line = append(line, "null"...)
	}
	if variants {
		line = strconv.AppendQuote(append(line, `,"variant":`...), e.Puzzle.Graph().Variant())
	}
	return append(line, "}\n"...)
}
