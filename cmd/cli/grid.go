package cli

import (
	"io"
	"os"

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
	frame, symbols := frameOf(board.Graph()), board.String()
	for cell := range len(symbols) {
		sides := s.filled
		if puzzle.At(cell) != 0 {
			sides = s.given
		}
		text = append(append(append(append(text, frame[cell]...), sides[0]...), symbols[cell]), sides[1]...)
	}
	return append(text, frame[len(symbols)]...)
}
