package engine

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// conviction ends a blind run. It reads the network's beliefs and nothing else:
// neither the puzzle nor its rules.
type conviction struct {
	belief float32
	rounds int

	board  graph.Board
	streak int
}

// holds reports, after a round, whether the network has been sure of one board for long enough.
func (c *conviction) holds(s *state.State) bool {
	if c.rounds == 0 || !state.IsSure(s, c.belief) {
		c.streak = 0
		return false
	}
	if board := s.Prediction(); board != c.board {
		c.board, c.streak = board, 0
	}
	c.streak++
	return c.streak >= c.rounds
}
