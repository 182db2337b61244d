package infer

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Status is how solving a puzzle ended.
type Status string

// The statuses.
const (
	// Solved comes with a checked solution, and no other is known.
	Solved Status = "solved"
	// Multiple comes with a checked solution, and others exist.
	Multiple Status = "multiple"
	// Unsolvable means that there is proof of no solution.
	Unsolvable Status = "unsolvable"
	// Invalid means that the givens break a rule, or that the model or engine cannot take the puzzle.
	Invalid Status = "invalid"
	// GaveUp means that a budget ran out first.
	GaveUp Status = "gave_up"
)

// Result is the answer to one puzzle. Its boards are zero unless the puzzle is one.
type Result struct {
	Puzzle graph.Board `json:"puzzle"`
	// Variant is the board's rules as terms, and empty for a classic one.
	Variant string `json:"variant,omitempty"`
	Status  Status `json:"status"`
	// Values is the solution if Status is Solved or Multiple, and Solution is the same
	// as a board. A board's values are only those of its cells.
	Solution graph.Board    `json:"solution"`
	Values   cover.Solution `json:"-"`
	// Engine found the answer, or was the last to try. It is never Hybrid.
	Engine Engine `json:"engine"`
	// Model names the network that ran last, if any did.
	Model string `json:"model,omitempty"`
	// Rounds is how many rounds it ran, over all branches and attempts, and Budget how many it had.
	Rounds int `json:"rounds"`
	Budget int `json:"-"`
	// Guesses is how many guesses Engine made on the way to its answer. NetworkGuesses
	// are the network's, also where exact search took over.
	Guesses        int `json:"-"`
	NetworkGuesses int `json:"-"`
	// Unique is true where exact search, or forced moves under Hybrid, proved that there is no other solution.
	Unique bool `json:"unique"`
	// Error says why a puzzle is Invalid, which budget ran out, or a plain reason why it is Unsolvable.
	Error string `json:"error,omitempty"`

	// Predicted is the network's own answer: its solution, or else its last prediction
	// before any guess. It is nil if no network ran. Prediction is the same as a board.
	Predicted  cover.Solution `json:"-"`
	Prediction graph.Board    `json:"-"`
	// Broken is how many units Predicted breaks.
	Broken int `json:"-"`
	// Beliefs are those behind Predicted, by the index of each candidate. A board has
	// only those of its cells, at cell*size + digit-1.
	Beliefs []float32 `json:"-"`
}

// HasSolution reports whether Status is Solved or Multiple.
func (r Result) HasSolution() bool { return r.Status == Solved || r.Status == Multiple }

// Event is what a [Frame] shows.
type Event string

// The events.
const (
	// EventRound is the end of a round.
	EventRound Event = "round"
	// EventGuess is a guess just made: the last of the frame's Guesses.
	EventGuess Event = "guess"
	// EventDeadEnd is Branch leaving a line of guesses for another.
	EventDeadEnd Event = "dead_end"
	// EventSearch says that an exact engine has the last word. Only Round is set.
	EventSearch Event = "search"
)

// Frame is one step of the work on a puzzle.
type Frame struct {
	Event Event
	// Round counts the rounds so far.
	Round int
	// Prediction holds each cell's most believed digit, if the puzzle is a board.
	Prediction graph.Board
	// Beliefs and Broken are as in a [Result].
	Beliefs []float32
	Broken  int
	// Dead is the network's probability that one of Guesses is wrong, or 0 if it cannot judge that.
	Dead float64
	// Guesses are those in force, oldest first. A board's Graph.CandidateOf reads them.
	Guesses []state.Guess
	// State has the hidden vectors of an [Iterative] model, and only the beliefs of any other.
	// Unlike the rest, it changes once the watcher returns.
	State *state.State
}
