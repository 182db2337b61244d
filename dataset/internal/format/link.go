package format

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// packedPuzzle matches a link of f-puzzles, or one of SudokuPad that carries the same, and gives its payload.
// Mail and forms may have turned each + into a space.
var packedPuzzle = regexp.MustCompile(`(?:(?i:f-puzzles\.com/?\?load=)|\bfpuz(?:zles)?(N4)|^\s*(N4Ig))([\w+/=% -]*)`)

// ownLink matches an address of our own page, and gives its fields.
var ownLink = regexp.MustCompile(`[\w:.-]*/[^\s#]*#((?:[\w=:+%.-]*&)*(?:size|puzzle)=[\w=:+%.&*-]*)`)

// link is what a link or a puzzle of f-puzzles says beside its givens and its terms.
type link struct {
	prose    string // its rules in words, which are not read
	solution board  // the one that it carries
}

// unreadLinks are those to a puzzle that is packed in another way, or kept elsewhere.
var unreadLinks = []struct {
	what    string
	pattern *regexp.Regexp
}{
	{"an f-puzzles link that does not carry its puzzle", linkTo(`f-puzzles\.com/\?`)},
	{"a SudokuPad link that carries no f-puzzles data", linkTo(`(?:sudokupad\.app|(?:app|test)\.crackingthecryptic\.com)/`)},
	{"a Penpa+ link", linkTo(`[\w.]*/penpa-edit/?[\w.]*[#?]`)},
	{"a SudokuWiki link to a killer", linkTo(`sudokuwiki\.org/killer[\w.]*\?bd=\w+,?`)},
	{"a packed SudokuWiki link", linkTo(`sudokuwiki\.org/[\w.]*\?bd=[a-z]\d+[a-z]`)},
}

func linkTo(start string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:https?://)?(?:\w+\.)?` + start + `[^\s,;"|]*`)
}

// linkRecord reads a line that has a link to a puzzle, and reports whether it has one.
func linkRecord(line string) (d draft, ok bool) {
	if !strings.Contains(line, "/") && !strings.Contains(line, "N4") {
		return d, false
	}
	match := packedPuzzle.FindStringSubmatch(line)
	if match != nil {
		d = unpackPuzzle(match[1] + match[2] + match[3])
	} else if strings.Contains(line, "#") {
		match = ownLink.FindStringSubmatch(line)
		if match != nil {
			d = readOwnLink(match[1])
		}
	}
	if match != nil {
		rest := strings.Replace(line, match[0], "", 1)
		if packedPuzzle.MatchString(rest) || ownLink.MatchString(rest) ||
			slices.ContainsFunc(boardsAmong(tokensOf(rest)), func(b board) bool { return b.digits != "" && !b.keeps(d.puzzle) }) {
			d.refuse(errors.New("the line has a link and another puzzle: give each a line of its own"))
		}
		return d, true
	}
	for _, unread := range unreadLinks {
		at := unread.pattern.FindStringIndex(line)
		// A short link among words is the source of a grid.
		if at == nil || at[1]-at[0] <= classicCells && strings.ContainsFunc(line[:at[0]]+line[at[1]:], isLetter) {
			continue
		}
		if d, _ := lineRecord(unread.pattern.ReplaceAllString(line, "")); d.puzzle.digits != "" {
			return d, true // the link is its source
		}
		return fault(fmt.Errorf("this is %s, which is not read: write the givens, with . for a blank, and %s", unread.what, writeTerms)), true
	}
	return d, false
}

// readOwnLink reads the fields that the page puts after the # of its address.
func readOwnLink(fragment string) draft {
	fields, err := url.ParseQuery(fragment)
	cells := strings.TrimSpace(fields.Get("puzzle"))
	d := draft{named: true, link: new(link), puzzle: fieldOf(Value{Text: cells}).puzzle, terms: strings.Fields(fields.Get("variant"))}
	if size, _ := strconv.Atoi(fields.Get("size")); err != nil || cells == "" || fields.Has("size") && d.puzzle.count != size*size {
		d.puzzle.err = fmt.Errorf("the link has %s: %w", words.Count(d.puzzle.count, "cell"), errCutLink)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if len(fields[key]) > 1 || !slices.Contains([]string{"size", "puzzle", "variant", "rounds", "engine", "model"}, key) {
			d.refuse(fmt.Errorf("the link has the field %.40q, which is unknown or is there twice: write the givens, and %s", key, writeTerms))
		}
	}
	return d
}

func unpackPuzzle(payload string) draft {
	// A link that has been passed on may be escaped twice.
	for range 2 {
		if plain, err := url.PathUnescape(payload); err == nil {
			payload = plain
		}
	}
	text, err := unpackLZString(payload)
	if v := (Value{Text: text}).parsed(); err == nil && isFPuzzle(v) {
		return readFPuzzle(v)
	} else if err == nil {
		err = errors.New("it holds no grid")
	}
	d := fault(fmt.Errorf("the f-puzzles link cannot be read: %w", err))
	d.named = true // whatever its text looks like
	return d
}

var errCutLink = errors.New("it is cut short or damaged, so copy the whole of it again")

// unpackLZString undoes compressToBase64 of the library LZ-String. That is LZW on 16-bit
// characters, whose codes come lowest bit first, in six bits to a symbol from the highest.
func unpackLZString(packed string) (string, error) {
	const symbols = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	const byteFollows, characterFollows, end = 0, 1, 2
	packed = strings.NewReplacer(" ", "+", "-", "/", "_", "/").Replace(packed)
	position, damaged := 0, false
	read := func(bits int) (number int) {
		for bit := range bits {
			symbol := -1
			if position/6 < len(packed) {
				symbol = strings.IndexByte(symbols, packed[position/6])
			}
			number |= symbol >> (5 - position%6) & 1 << bit
			position, damaged = position+1, damaged || symbol < 0
		}
		return number
	}
	// Each entry of the dictionary is a stretch of the text so far.
	var text []uint16
	dictionary, last := make([][2]int, end+1), [2]int{}
	for {
		width := 2
		for len(text) > 0 && 1<<width <= len(dictionary) {
			width++
		}
		code, start := read(width), len(text)
		switch {
		case damaged || code > len(dictionary) || code > end && start == 0:
			return "", errCutLink
		case code == end:
			return string(utf16.Decode(text)), nil
		case code == byteFollows || code == characterFollows:
			text, dictionary = append(text, uint16(read(8<<code))), append(dictionary, [2]int{start, start + 1})
		case code == len(dictionary):
			text = append(append(text, text[last[0]:last[1]]...), text[last[0]])
		default:
			text = append(text, text[dictionary[code][0]:dictionary[code][1]]...)
		}
		if len(text) > MaxRecord {
			return "", fmt.Errorf("it unpacks to more than the limit of %d characters", MaxRecord)
		}
		if start > 0 {
			dictionary = append(dictionary, [2]int{last[0], start + 1})
		}
		last = [2]int{start, len(text)}
	}
}
