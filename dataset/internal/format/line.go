package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// A one-line record is a puzzle, perhaps its solution and its rules, and anything
// else around them: an id, a rating, a comment. A table without a header is read
// this way too.

const (
	// maxRowTokens is more tokens than any row of a grid has, labels included.
	maxRowTokens = graph.MaxSize + 5
	fieldEnds    = ",;\t|:"
	tokenEnds    = fieldEnds + " \n\"'`()[]{}<>=/#&\\"
)

var endsToken = setOf(tokenEnds).has

func (t *text) readLine(l line) bool {
	if len(l.text) < classicCells {
		if cells := newRow(l).smallBoard(); repeats(cells) || cells != "" && t.last == oneLine && t.size*t.size == len(cells) {
			t.takeLine(l, draft{puzzle: boardOf(cells)})
			return true
		} else if cells != "" {
			return false
		}
	}
	l, _ = t.withQuotedLines(l)
	d, ok := lineRecord(l.text)
	if !ok || d.puzzle.err != nil && columnNames.MatchString(l.text) { // such names may add up to a board
		return false
	}
	t.takeLine(l, d)
	return true
}

// takeLine passes the line of d, and checks d against the lines before it.
func (t *text) takeLine(l line, d draft) {
	const habit = 3
	size := d.puzzle.size()
	switch {
	case t.paired && d.puzzle.isFull() && !d.solution.exists() && strings.ContainsAny(l.text, separators):
		d.refuse(errors.New("the row has a solution but no puzzle"))
	case size > 0 && size < t.size && t.run >= habit && !strings.Contains(t.rest, "\n"):
		d.refuse(fmt.Errorf("the input ends after %d cells of a %dx%[2]d board; if this is a whole %dx%[3]d board, end its line", size*size, t.size, size))
	case size > 0:
		t.paired = d.solution.exists()
		if size != t.size {
			t.size, t.run = size, 0
		}
		t.run++
	}
	t.takeRecord(l, d)
}

// lineRecord reads a line, and reports false if it is not meant for a record.
func lineRecord(line string) (draft, bool) {
	if len(line) == classicCells && strings.Contains(line, "  ") && strings.Trim(line, " 123456789") == "" && len(strings.Fields(line)) > classicSize {
		return draft{puzzle: boardOf(strings.ReplaceAll(line, " ", "."))}, true // spaces for blanks
	}
	if d, ok := linkRecord(line); ok {
		return d, true
	}
	var rules draft
	line = rules.cutTerms(strings.ReplaceAll(line, `\n`, " "))
	boards, line := cutLargeBoards(line)
	tokens := tokensOf(line)
	boards = append(boards, boardsAmong(joinGroups(tokens))...)
	if len(boards) == 0 && !isBorder(line) {
		boards = spreadBoards(line, tokens)
	}
	if len(boards) == 0 {
		return draft{}, false
	}
	d := pairUp(boards)
	d.terms = append(d.terms, rules.terms...)
	if fields, _, _ := strings.Cut(line, " #"); (d.puzzle.size() > graph.MaxSize || len(fields) > d.puzzle.count+d.solution.count+len("r1c1r1c2")) && listsCells(fields) {
		d.refuse(unapplied(errCells))
	}
	if strings.ContainsFunc(line, func(r rune) bool { return r > 'f' && r <= 'z' || r > 'F' && r <= 'Z' }) { // more than a hash has
		for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(fieldEnds+"#", r) }) {
			words := tokensOf(field)
			// A link may name rules anywhere, but one beside the board only says where that comes from.
			if label := strings.Join(slices.DeleteFunc(slices.Clone(words), isBoardSized), " "); !strings.HasPrefix(field, "//") {
				d.addLabel(label)
			} else if name := ruleIn(label, everyday); name != "" && slices.ContainsFunc(words, isBoardSized) {
				d.refuseRules(name)
			}
		}
	}
	return d, true
}

func isBoardSized(token string) bool {
	return len(token) > graph.MaxSize || len(token) >= graph.MinSize*graph.MinSize && mostlyCells(token)
}

// boardsAmong returns the tokens that are boards, damaged boards or maps.
func boardsAmong(tokens []string) (boards []board) {
	for _, token := range tokens {
		if len(token) < graph.MinSize*graph.MinSize && !isScientific(token) || isBorder(token) && (len(token) != classicCells || strings.Trim(token, token[:1]) != "") {
			continue
		}
		b := boardOf(token)
		if b.isMeant() || len(token) == classicCells || len(boards) > 0 && (isMap(token) || isLayout(token)) {
			boards = append(boards, b)
		}
	}
	return boards
}

// spreadBoards reads a board, or two, with a token or a field for each cell.
func spreadBoards(line string, tokens []string) []board {
	cells := slices.DeleteFunc(tokens, func(token string) bool { return !isCell(token) && !all(token, isCellMark) })
	if separator := firstOf(line, ",\t;"); separator != 0 && strings.Count(line, string(separator)) > maxRowTokens {
		if fields, _ := splitFields(nil, line, separator); sizeWith(len(fields)) > 0 && len(cells) < len(fields) || !slices.ContainsFunc(cells, isBlank) {
			cells = fields // with empty fields for blanks
		}
	}
	if len(cells) <= maxRowTokens || !areCells(cells) {
		return nil
	}
	return boardsOfCells(cells)
}

// areCells tells the cells of a board, which repeat, from words and from numbers that count.
func areCells(tokens []string) bool {
	const few = graph.MaxSize // so many numerals and blanks must repeat
	return len(tokens) > few && countOf(tokens, func(token string) bool { return len(token) == 1 && isCellMark(rune(token[0])) }) == len(tokens) ||
		len(slices.Compact(slices.Sorted(slices.Values(tokens)))) <= len(tokens)*3/4
}

func boardsOfCells(tokens []string) []board {
	if half := len(tokens) / 2; sizeWith(half) > 0 && len(tokens)%2 == 0 {
		return []board{boardOfCells(tokens[:half]), boardOfCells(tokens[half:])}
	}
	if sizeWith(len(tokens)) == 0 {
		err := fmt.Errorf("%w; if some fields are not cells, name all the columns in a header", cellCountFault(len(tokens)))
		return []board{{cells: strings.Join(tokens, ""), count: len(tokens), err: err}}
	}
	return []board{boardOfCells(tokens)}
}

// tokensOf returns the stretches of a line between delimiters.
func tokensOf(line string) []string {
	return strings.FieldsFunc(line, endsToken)
}

// joinGroups makes one token of a board that is written in rows or in boxes'
// rows. The groups must be equal, or an id could make up for a missing cell.
func joinGroups(tokens []string) []string {
	joined := make([]string, 0, len(tokens))
	for len(tokens) > 0 {
		width, run := len(tokens[0]), 1
		for run < len(tokens) && len(tokens[run]) == width {
			run++
		}
		groups := 1
		for _, n := range []int{run, run / 2} { // one board, or two
			// Groups that add up to fewer cells may be the boxes of one row.
			if size := sizeWith(width * n); n >= 3 && run%n == 0 && size*size > graph.MaxSize && size <= graph.MaxSize &&
				(width == size || width == boxWidth(size) && size >= classicSize || width == 3*classicSize) {
				groups = n
			}
		}
		for board := range slices.Chunk(tokens[:run], groups) {
			joined = append(joined, strings.Join(board, ""))
		}
		tokens = tokens[run:]
	}
	return joined
}
