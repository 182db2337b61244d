package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// maxTitleLines is how many lines of words may stand above the first puzzle.
const maxTitleLines = 100

// text reads the forms that are made of lines. One file may mix them.
type text struct {
	yield   func(Entry) bool
	stopped bool
	whole   *io.SectionReader // the input, if it can be read twice
	inField bool              // the text is one field of a record, so it holds no table
	noFast  bool              // for the test that the fast path changes nothing
	lines   lineReader

	// Forms that span lines.
	table *table
	grid  block
	array array

	titles    []Entry // lines above the first record: faults, if no record follows
	caption   string  // the letters of the last title, which may recur above each puzzle
	inSection bool    // within a section that is not the puzzle
	last      form    // of the last record
	size, run int     // of the last puzzle, and how many in a row had that size
	columns   pairing
}

type form int

const (
	noForm form = iota
	lineForm
	gridForm
)

func (t *text) read(in *bufio.Reader) error {
	t.lines = lineReader{in: in}
	for !t.stopped {
		line, err := t.lines.next()
		switch {
		case err == nil:
			if t.noFast || !t.takePlain(t.lines.number, line) {
				t.take(t.lines.number, line)
			}
		case errors.Is(err, errTooLong):
			t.emitLine(fault(t.lines.number, line, err))
		case errors.Is(err, io.EOF):
			t.end()
			return nil
		default:
			return err
		}
	}
	return nil
}

func (t *text) end() {
	t.endQuote()
	t.endArray()
	t.endGrid()
	if t.table == nil {
		t.reportTitles()
	}
}

// takePlain is the fast path, for the lines that large data sets are made of.
// It reports false, having done nothing, for a line that needs take.
func (t *text) takePlain(number int, line string) bool {
	if t.last != lineForm || len(t.grid.rows) > 0 || t.array.depth > 0 || t.inSection {
		return false
	}
	var entry Entry
	var ok bool
	if t.table != nil {
		entry, ok = t.table.plainRow(line)
	} else {
		entry, ok = t.columns.plainLine(line)
	}
	if ok {
		entry.Line = number
		t.emit(entry, lineForm)
	}
	return ok
}

// take reads one line of the input.
func (t *text) take(number int, raw string) {
	if t.continueQuote(raw) {
		return
	}
	line := clean(raw)
	trimmed := strings.TrimSpace(line)
	switch {
	case t.array.depth > 0:
		t.takeArray(number, line)
	case t.skipSection(trimmed):
	case isComment(trimmed):
		t.takeGap()
	case !t.inField && isJSONLine(trimmed):
		for _, entry := range jsonEntries([]byte(strings.TrimPrefix(raw, byteOrderMark))) {
			t.emitLine(entry.at(number, raw))
		}
	case t.table != nil && t.takeTableRow(number, raw):
	case t.startArray(number, line):
	default:
		t.takeLoose(number, line)
	}
}

// takeLoose reads a clean line that no table or array has claimed.
func (t *text) takeLoose(number int, line string) {
	if t.takeFiller(number, line) || t.takeHeader(line) {
		return
	}
	r := newRow(number, line)
	if cells, ok := r.asSmallBoard(); ok {
		t.takeSmallBoard(r, cells)
		return
	}
	if entry, ok := t.columns.readLine(line); ok {
		t.emitLine(entry.at(number, line))
		return
	}
	switch {
	case t.isCount(line):
	case t.grid.isOpen() && r.resembles(t.grid.rows[len(t.grid.rows)-1]):
		t.takeRow(r)
	case !r.looksLikeCells():
		t.takeWords(number, line)
	case t.last == lineForm && len(t.grid.rows) == 0 && !r.fitsSomeGrid():
		t.emitLine(r.asLine())
	case r.isStub() && !t.grid.isOpen():
		t.takeWords(number, line)
	default:
		t.takeRow(r)
	}
}

// emitLine yields a record that is not a grid.
func (t *text) emitLine(entry Entry) {
	t.endGrid()
	t.emit(entry, lineForm)
}

func (t *text) emit(entry Entry, f form) {
	for _, title := range t.titles {
		// A short number may head a grid, but among lines it is a broken one.
		if f == lineForm && t.table == nil && newRow(0, title.Text).isStub() && all(title.Text, isCellMark) {
			t.send(title)
		}
	}
	t.titles, t.last = nil, f
	if entry.Err == nil {
		const habit = 3
		size := entry.Puzzle.Graph().Size()
		if f == lineForm && t.lines.unended && size < t.size && t.run >= habit {
			entry = fault(entry.Line, entry.Puzzle.String(), fmt.Errorf(
				"the input ends after %d cells of a %dx%[2]d board; if this is a whole %dx%[3]d board, end its line", size*size, t.size, size))
		}
		if size != t.size {
			t.size, t.run = size, 0
		}
		t.run++
	}
	t.send(entry)
}

func (t *text) send(entry Entry) { t.stopped = t.stopped || !t.yield(entry) }

var (
	// hashedData starts like a comment but is none: an id such as #12 before a
	// board, a column that is named #, or a spreadsheet's error value.
	hashedData = regexp.MustCompile(`^#(?:\d+\b.*(?:[\d._*x-]{16}|[\w.*-]{144})|[,;|]\S|N/A\b|[A-Z/0]+[!?]|#+[,;])`)
	// label is what may stand between one-line records without being one.
	label = regexp.MustCompile("(?i)^(?:(?:puzzle|grid|sudoku|board|game|problem|level|no\\.)s?[ #]*\\d*|" +
		"\\pL[\\pL\\d /#]*:|\\pL[\\pL /]*: +[\\w. ]{1,24}|\\[\\pL[\\pL\\d ]*\\]|```\\w*|\\d+ puzzles? \\pL.*)$")
	section = regexp.MustCompile(`(?i)^\[(?:(state|pencil ?marks|colou?rs|solution|history|moves)|\pL[\pL\d ]*)\]$`)
)

func isComment(line string) bool {
	return strings.HasPrefix(line, "#") && !hashedData.MatchString(line) ||
		strings.HasPrefix(line, "//") || strings.HasPrefix(line, "% ") ||
		strings.HasPrefix(line, "sep=") && len(line) <= len("sep=;")
}

// skipSection passes over the parts of a saved game that are not its puzzle.
func (t *text) skipSection(line string) bool {
	if strings.HasPrefix(line, "[") {
		if match := section.FindStringSubmatch(line); match != nil {
			t.endGrid()
			t.inSection = match[1] != ""
			return true
		}
	}
	// The rows of a section follow one another, so a gap or a comment ends it.
	t.inSection = t.inSection && line != "" && !isComment(line)
	return t.inSection
}

// isCount reports whether line is the number of lines below it, as contest files begin.
func (t *text) isCount(line string) bool {
	if t.lines.number > 1 || t.array.line > 0 || t.whole == nil || line[0] == '0' || len(line) >= classicSize {
		return false
	}
	n, err := strconv.Atoi(line)
	return err == nil && n == countLines(t.whole)-1
}

// takeWords deals with a line that holds no puzzle. Above the first record and
// around grids it is a title. Among one-line records it is a bad one, since
// leaving it out would shift every answer after it.
func (t *text) takeWords(number int, line string) {
	t.endGrid()
	trimmed := strings.TrimSpace(line)
	bad := fault(number, line, fmt.Errorf("no puzzle in %.40q: a 9x9 board has 81 cells, and a comment starts with #", trimmed))
	if all(trimmed, isCellMark) {
		bad.Err = lengthFault(trimmed)
	}
	switch {
	case t.last == noForm && len(t.titles) < maxTitleLines:
		t.titles, t.caption = append(t.titles, bad), letters(line)
	case t.last == noForm:
		t.reportTitles()
		t.emit(bad, lineForm)
	case t.last == lineForm && !label.MatchString(trimmed) && (t.caption == "" || letters(line) != t.caption):
		t.emit(bad, lineForm)
	}
}

func (t *text) reportTitles() {
	for _, title := range t.titles {
		t.send(title)
	}
	t.titles = nil
}

// letters returns the letters of text in lower case, and nothing else of it.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if isLetter(r) {
			return r | ('a' - 'A')
		}
		return -1
	}, text)
}
