package cli

import (
	"io"
	"os"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// gridStyle holds what stands on either side of a given, and of a digit that was filled in.
type gridStyle struct{ given, filled [2]string }

var (
	plainGrid  = gridStyle{given: [2]string{"[", "]"}, filled: [2]string{" ", " "}}
	colourGrid = gridStyle{given: [2]string{" \x1b[1m", "\x1b[0m "}, filled: [2]string{" \x1b[36m", "\x1b[0m "}}
)

// gridStyleFor picks colour on a terminal, unless the user's settings forbid it.
func gridStyleFor(out io.Writer) gridStyle {
	if os.Getenv("NO_COLOR") == "" && takesEscapes(out) {
		return colourGrid
	}
	return plainGrid
}

// appendGrid draws a board, with the givens of its puzzle set apart.
func (s gridStyle) appendGrid(text []byte, puzzle, board graph.Board) []byte {
	size := board.Graph().Size()
	boxRows, boxCols := board.Graph().Box()
	border := func(left, middle, right string) string {
		box := strings.Repeat("───", boxCols)
		return left + strings.Repeat(box+middle, size/boxCols-1) + box + right + "\n"
	}
	symbols := board.String()
	text = append(text, border("┌", "┬", "┐")...)
	for row := range size {
		if row > 0 && row%boxRows == 0 {
			text = append(text, border("├", "┼", "┤")...)
		}
		for col := range size {
			if col%boxCols == 0 {
				text = append(text, "│"...)
			}
			cell, sides := row*size+col, s.filled
			if puzzle.At(cell) != 0 {
				sides = s.given
			}
			text = append(append(append(text, sides[0]...), symbols[cell]), sides[1]...)
		}
		text = append(text, "│\n"...)
	}
	return append(text, border("└", "┴", "┘")...)
}
