package engine

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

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
	// EventSearch is the hand-over to an exact engine. Only Round is set.
	EventSearch Event = "search"
)

// Frame is one step of the work on a puzzle.
type Frame struct {
	Event Event
	// Round counts the rounds so far.
	Round int
	// Prediction holds each cell's most believed digit.
	Prediction graph.Board
	// Beliefs holds the probability of each digit in each cell, at cell*size + digit-1.
	Beliefs []float32
	// Dead is the network's probability that one of Guesses is wrong, or 0 if it cannot judge that.
	Dead float64
	// Guesses are those in force, oldest first.
	Guesses []state.Guess
	// State has the hidden vectors of a model that runs in rounds. Unlike the rest,
	// it changes once the watcher returns.
	State *state.State
}
