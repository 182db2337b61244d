package exact

import (
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
	"github.com/sudokugnn/sudokugnn/internal/pencil"
)

// The prices of the start of a bitboard search, and of a guess in it.
const bitboardStartWork, bitboardGuessWork = 2000, 250

type classicBoard = [bitboard.Cells]uint8

// bitboardMethod is the method for classic 9x9 boards. Its steps are guesses.
type bitboardMethod struct {
	*task
	search bitboard.Search
}

func (m *bitboardMethod) start() {
	root := m.search.Start()
	root.Load((*classicBoard)(m.puzzle))
	if m.barredDigit != 0 {
		root.Exclude(m.barredCell, m.barredDigit)
	}
}

func (m *bitboardMethod) Next(guesses, work int) (found, paused bool) {
	return m.search.Next(min(guesses, (work-bitboardStartWork)/bitboardGuessWork+1))
}

func (m *bitboardMethod) Read(values cover.Solution) {
	var digits classicBoard
	m.search.Grid().Read(&digits)
	for cell, digit := range &digits {
		values[cell] = int(digit) - 1
	}
}

func (m *bitboardMethod) effort() effort {
	guesses := m.search.Guesses
	return effort{guesses, bitboardStartWork + bitboardGuessWork*guesses, guesses}
}

// pencilMethod is the method for the boards that [pencil.Suits]. Its steps are guesses.
type pencilMethod struct {
	*task
	pencil.Solver
}

func (m *pencilMethod) start() {
	m.Start(m.graph, m.puzzle)
	if m.barredDigit != 0 {
		m.Exclude(m.barredCell, m.barredDigit)
	}
}

func (m *pencilMethod) effort() effort { return effort{m.Guesses(), m.Work(), m.Guesses()} }
