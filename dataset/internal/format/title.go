package format

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
)

// A line that no form takes holds no puzzle. Above the first record and around
// grids it is a title. Among one-line records it is a bad one, since leaving it
// out would shift every answer after it.

// maxTitleLines is how many lines of words may stand above the first puzzle.
const maxTitleLines = 100

// label is what may stand between one-line records without being one.
var label = regexp.MustCompile(`(?i)^(?:(?:puzzle|grid|sudoku|board|game|problem|level|no\.)s?[ #]*\d*|` +
	`\pL[\pL\d /#]*:|\pL[\pL /]*: +[\w. ]{1,24}|\[\pL[\pL\d ]*\]|\d+ puzzles? \pL.*)$`)

func (t *text) takeWords(l line, why error) {
	t.skipLine()
	if all(l.trimmed, isCellMark) {
		why = lengthFault(l.trimmed)
	}
	switch bad := fault(why).at(l.number, l.text); {
	case t.isCount(l):
	case (namesRule(l.trimmed) || withoutTerms(l.trimmed) != l.trimmed) && (t.file == nil || t.file.Variant == ""):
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
		if s.skipLine(); text != "" {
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
