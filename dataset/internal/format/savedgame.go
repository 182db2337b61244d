package format

import (
	"regexp"
	"strings"
)

var (
	// playSection heads a part of SadMan's .sdk that is not the puzzle.
	playSection = regexp.MustCompile(`(?i)^\[(?:state|pencil ?marks|colou?rs|solution|history|moves)\]$`)
	// move is a step of the game, as Simple Sudoku lists them below its grid.
	move = regexp.MustCompile(`^(?:I\d{3}|E\d{5})$`)
)

// readSavedGame passes over what a player has added to a puzzle.
func (t *text) readSavedGame(l line) answer {
	if t.last == manyLines && move.MatchString(l.trimmed) {
		t.skipLine()
		return yes
	}
	if !strings.HasPrefix(l.trimmed, "[") || !playSection.MatchString(l.trimmed) {
		return "it is neither a move nor a section of one"
	}
	for {
		t.skipLine()
		if next, _ := t.lineAt(0); next == "" || next[0] == '[' || isComment(next) {
			return yes
		}
	}
}
