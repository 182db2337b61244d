package infer

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/engine"
)

// The types below are shared with nn/lite. Their fields are documented in
// [github.com/sudokugnn/sudokugnn/nn/internal/engine].
type (
	// Options configure a [Solver]: Engine, Rounds, Timeout, Seed, Settings, Blind
	// and Watch. The zero value is ready to use.
	Options = engine.Options
	// Settings are the numbers that shape the network engines. Start from [DefaultSettings].
	Settings = engine.Settings
	// Result is the answer to one puzzle: its Status, a checked Solution, the
	// Engine that found it, its Rounds, and the network's own Prediction and Beliefs.
	Result = engine.Result
	// Frame is one step of the work on a puzzle, for Options.Watch: the Event, the
	// Round, the Prediction, Beliefs and Dead, the Guesses in force, and the State.
	Frame = engine.Frame

	// Engine is a way to solve puzzles.
	Engine = engine.Engine
	// Status is how solving a puzzle ended.
	Status = engine.Status
	// Event is what a [Frame] shows.
	Event = engine.Event
)

// The engines.
const (
	Rollout = engine.Rollout // the network round after round, without guessing
	Branch  = engine.Branch  // the network picks guesses and judges dead ends
	Hybrid  = engine.Hybrid  // the model's [NetworkEngine], then Search, which also tells whether the solution is unique
	Search  = engine.Search  // exact backtracking
	Stream  = engine.Stream  // the lazy pipeline with one stage for each cell
)

// The statuses.
const (
	Solved     = engine.Solved     // a checked solution, and no other is known
	Multiple   = engine.Multiple   // a checked solution, and others exist
	Unsolvable = engine.Unsolvable // proved by exact search
	Invalid    = engine.Invalid    // the givens break a rule, or the model cannot take the board
	GaveUp     = engine.GaveUp     // a budget ran out first
)

// The events.
const (
	EventRound   = engine.EventRound   // the end of a round
	EventGuess   = engine.EventGuess   // a guess just made: the last of the frame's Guesses
	EventDeadEnd = engine.EventDeadEnd // Branch leaves a line of guesses for another
	EventSearch  = engine.EventSearch  // the hand-over to an exact engine; only Round is set
)

// DefaultTimeout is the time that an exact engine gets for one puzzle.
const DefaultTimeout = engine.DefaultTimeout

// DefaultRounds is the round budget for boards of g: 8,192 up to 9x9, and fewer
// on larger boards, whose rounds take longer. Hybrid allows fewer still; see [Options.Budget].
func DefaultRounds(g *graph.Graph) int { return engine.DefaultRounds(g) }

// DefaultSettings returns the settings that the engines use unless told otherwise.
func DefaultSettings() Settings { return engine.DefaultSettings() }
