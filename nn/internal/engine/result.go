package engine

import "github.com/sudokugnn/sudokugnn/graph"

// Status is how solving a puzzle ended.
type Status string

// The statuses.
const (
	// Solved comes with a checked solution, and no other is known.
	Solved Status = "solved"
	// Multiple comes with a checked solution, and others exist.
	Multiple Status = "multiple"
	// Unsolvable means that exact search proved that there is no solution.
	Unsolvable Status = "unsolvable"
	// Invalid means that two givens clash, or that the model cannot take the board.
	Invalid Status = "invalid"
	// GaveUp means that a budget ran out first.
	GaveUp Status = "gave_up"
)

// Result is the answer to one puzzle.
type Result struct {
	Puzzle graph.Board `json:"puzzle"`
	// Variant is the puzzle's rules as terms, and empty for a classic one.
	Variant string `json:"variant,omitempty"`
	Status  Status `json:"status"`
	// Solution is the zero Board unless Status is Solved or Multiple.
	Solution graph.Board `json:"solution"`
	// Engine found the answer, or was the last to try. It is never Hybrid.
	Engine Engine `json:"engine"`
	// Rounds is how many rounds the network ran, summed over all branches.
	Rounds int `json:"rounds"`
	// Unique is true where exact search proved that there is no other solution.
	Unique bool `json:"unique"`
	// Error says why a puzzle is Invalid, or which budget ran out.
	Error string `json:"error,omitempty"`

	// Prediction is the network's own board: its solution, or else its last
	// prediction before any guess. It is the zero Board if no network ran.
	Prediction graph.Board `json:"-"`
	// Beliefs are those behind Prediction, at cell*size + digit-1.
	Beliefs []float32 `json:"-"`
}
