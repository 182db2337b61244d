package format

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// Comments, titles and a player's moves hold no puzzle. A line that no form takes is a title above the
// first record and around grids. Among one-line records it is a bad one, since leaving it out would
// shift every answer after it.

// hashedData starts like a comment but is none: an id such as #12 or a field
// such as #easy before a board, a column that is named #, or a spreadsheet's
// error value.
var hashedData = regexp.MustCompile(`^#(?:(?:\d{1,15}\b[^.*]|[^\s,;|]{0,15}[,;|\t]).*(?:[\d._*x-]{16}|[\w.*-]{144})|[,;|]\S|N/A\b|[A-Z/0]+[!?]|#+[,;])`)

// isComment also holds for Excel's sep= line and for Markdown's fences.
func isComment(trimmed string) bool {
	return strings.HasPrefix(trimmed, "#") && !hashedData.MatchString(trimmed) ||
		strings.HasPrefix(trimmed, "//") || strings.HasPrefix(trimmed, "% ") ||
		strings.HasPrefix(trimmed, "/* ") && strings.Index(trimmed, "*/") == len(trimmed)-len("*/") ||
		strings.HasPrefix(trimmed, "```") && all(trimmed[3:], isLetter) ||
		strings.HasPrefix(trimmed, "sep=") && len(trimmed) <= len("sep=;")
}

var (
	// playSection heads a part of SadMan's .sdk that is not the puzzle.
	playSection = regexp.MustCompile(`(?i)^\[(?:state|pencil ?marks|colou?rs|solution|history|moves)\]$`)
	// move is a step of the game, as Simple Sudoku lists them below its grid.
	move = regexp.MustCompile(`^(?:I\d{3}|E\d{5})$`)
)

// skipPlay passes over what a player has added to a puzzle.
func (t *text) skipPlay(l line) bool {
	if t.last == manyLines && move.MatchString(l.trimmed) {
		t.skipLine()
		return true
	}
	if !strings.HasPrefix(l.trimmed, "[") || !playSection.MatchString(l.trimmed) {
		return false
	}
	for {
		t.skipLine()
		if next, _ := t.lineAt(0); next == "" || next[0] == '[' || isComment(next) {
			return true
		}
	}
}

// maxTitleLines is how many lines of words may stand above the first puzzle.
const maxTitleLines = 100

// label is what may stand between one-line records without being one.
var label = regexp.MustCompile(`(?i)^(?:(?:puzzle|grid|sudoku|board|game|problem|level|no\.)s?[ #]*\d*|` +
	`\pL[\pL\d /#]*:|\pL[\pL /]*: +[\w. ]{1,24}|\[\pL[\pL\d ]*\]|\d+ puzzles? \pL.*)$`)

func (t *text) takeWords(l line) {
	t.skipLine()
	why := fmt.Errorf("no puzzle in %.40q, which is no board of 81 cells or another size, no row of a grid and no header: a comment starts with #", l.trimmed)
	if all(l.trimmed, isCellMark) {
		why = lengthFault(l.trimmed)
	}
	switch bad := fault(why).at(l.number, l.text); {
	case t.isCount(l):
	case (mentionsRule(l.trimmed) || withoutTerms(l.trimmed) != l.trimmed) && (t.file == nil || t.file.Variant == ""):
		t.heading = fmt.Errorf("line %d: the title %.40q names rules, which are not taken from titles: "+
			"give them with --variant, or put # before it", l.number, l.trimmed)
		if !t.refuseHeld(fmt.Errorf("line %d, %.40q, may hold its rules, which are not taken from a line of their own: "+
			"give them with --variant, or put # before that line", l.number, l.trimmed)) {
			t.fail(t.heading)
		}
	case listsCells(withoutTerms(l.trimmed)):
		t.emit(fault(unapplied(errCells)).at(l.number, l.text), oneLine)
	case t.last == noRecord && len(t.titles) < maxTitleLines:
		t.titles, t.caption = append(t.titles, bad), letters(l.text)
	case t.last == noRecord, t.last == oneLine && !label.MatchString(l.trimmed) && (t.caption == "" || letters(l.text) != t.caption):
		t.reportTitles()
		t.emit(bad, oneLine)
	}
}

// isCount reports whether l is the number of lines below it, as contest files begin.
func (t *text) isCount(l line) bool {
	n, err := strconv.Atoi(l.text)
	if err != nil || l.number > 1 || t.file == nil || t.file.Whole == nil {
		return false
	}
	s := scanFile(io.NewSectionReader(t.file.Whole, 0, t.file.Whole.Size()))
	for text, ok := s.lineAt(0); ok; text, ok = s.lineAt(0) {
		s.skipLine()
		if text != "" {
			n--
		}
	}
	return n == -1
}

func (t *text) reportTitles() {
	for _, title := range t.titles {
		t.send(title)
	}
	t.titles = nil
}
