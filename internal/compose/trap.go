package compose

import (
	"context"
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/bitboard"
)

// A trap is twelve cells that three digits cannot fill, though no probe shows it.
// There are three in each of four boxes, one in each row and column of the box, and
// they slant one way in the first box and the other way in the rest. Players call
// it a tridagon. Many of the hardest known puzzles have one, and a climb seldom
// finds one, so it is planted. Its digits are 1, 2 and 3 until a puzzle is relabelled.
var trap = [4][trapDigits]int{{2, 10, 18}, {3, 13, 23}, {27, 37, 47}, {30, 40, wayOut}}

const (
	trapDigits = 3
	// wayOut is the cell of the trap in which the solution has another digit.
	wayOut = 50
	// impurityCost is what is left of a trap's purity for each candidate too many or too few.
	impurityCost = 0.9
)

// trapPurity is 1 if the trap's cells have just its digits as candidates, and otherwise less.
func trapPurity(_ *classicBoard, grid *bitboard.Grid) float64 {
	purity := 1.0
	for _, box := range trap {
		for _, cell := range box {
			for range bits.OnesCount32(grid.Candidates(cell) ^ (1<<trapDigits - 1)) {
				purity *= impurityCost
			}
		}
	}
	return purity
}

// plantTrap makes the composer's puzzle a minimal one, whose clues leave the trap as pure as may be.
func (c *composer) plantTrap(ctx context.Context, search *bitboard.Search) {
	for filled := false; !filled; {
		filled = c.fillAroundTrap(search)
	}
	copy(c.puzzle, c.solution)
	turn := func(cell int) int {
		switch digit, row, column := c.solution[cell], cell/9, cell%9; {
		case digit <= trapDigits && min(row, column) < 6: // only the last box shares no unit with the trap
			return 0
		case cell == wayOut:
			return 1
		case digit == c.solution[wayOut]:
			return 2
		case max(row, column) >= 6:
			return 3
		}
		return 4 // a clue in the trap's boxes keeps other digits out of it
	}
	cells := c.shuffledClues()
	slices.SortStableFunc(cells, func(a, b int) int { return turn(a) - turn(b) })
	c.dig(ctx, cells, 0)
}

// fillAroundTrap tries to make the solution a full board with the trap's digits in all its cells but the way out.
func (c *composer) fillAroundTrap(search *bitboard.Search) bool {
	var board classicBoard
	for i, digit := range c.random.Perm(9) {
		board[60+i/3*9+i%3] = uint8(digit + 1)
	}
	for _, box := range trap {
		for i, digit := range c.random.Perm(trapDigits) {
			board[box[i]] = uint8(digit + 1)
		}
	}
	otherDigit := func() uint8 { return uint8(trapDigits + 1 + c.random.IntN(9-trapDigits)) }
	board[wayOut] = otherDigit()
	// A few more digits keep the search from always finding the same kind of board.
	for range 6 {
		if cell := c.random.IntN(len(board)); board[cell] == 0 {
			board[cell] = otherDigit()
		}
	}
	const guesses = 40 // to prove that there is no such board can take far longer than another try
	search.Start().Load(&board)
	if search.Next(guesses) != bitboard.Found {
		return false
	}
	search.Grid().Read((*classicBoard)(c.solution))
	return true
}
