package lite

import (
	"time"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/engine"
)

// Options configure a [Solver]. The zero value is Hybrid with the embedded model.
type Options struct {
	// Checkpoint is the path of a recurrent model's checkpoint. CheckpointData is
	// the content of one, for a program that embeds or downloads it. Give at most one.
	Checkpoint     string
	CheckpointData []byte

	Engine Engine
	// Rounds caps the network's rounds for one puzzle. See [DefaultRounds].
	Rounds int
	// Timeout limits the exact engines, but for Search on classic boards up to 9x9, which needs no limit. The default is 10 seconds.
	Timeout time.Duration
	// Seed varies the noise of Rollout and the jitter of Branch.
	Seed uint64
	// Settings, if not nil, take the place of [DefaultSettings].
	Settings *Settings
	// Blind has Rollout check only its last board.
	Blind bool
	// Watch, if set, is called with each step of the work, on the goroutine that called Solve.
	Watch func(Frame)
}

func (o Options) forEngine() engine.Options {
	if o.Settings != nil {
		o.Settings = new(*o.Settings) // engines are opened later too
	}
	return engine.Options{Engine: o.Engine, Rounds: o.Rounds, Timeout: o.Timeout, Seed: o.Seed, Settings: o.Settings, Blind: o.Blind, Watch: o.Watch}
}

// These are the types of nn/infer. Their fields are documented in
// [github.com/sudokugnn/sudokugnn/nn/internal/engine].
type (
	// Result is the answer to one puzzle: its Status, a checked Solution, the Engine that found it, and its Rounds.
	Result = engine.Result
	// Frame is one step of the work on a puzzle.
	Frame = engine.Frame
	// Settings are the numbers that shape the network engines.
	Settings = engine.Settings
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
	Hybrid  = engine.Hybrid  // Branch, then Search, which also tells whether the solution is unique
	Search  = engine.Search  // exact backtracking
	Stream  = engine.Stream  // the lazy pipeline with one stage for each cell
)

// The statuses.
const (
	Solved     = engine.Solved     // a checked solution, and no other is known
	Multiple   = engine.Multiple   // a checked solution, and others exist
	Unsolvable = engine.Unsolvable // proved by exact search
	Invalid    = engine.Invalid    // the givens break a rule
	GaveUp     = engine.GaveUp     // a budget ran out first
)

// The events.
const (
	EventRound   = engine.EventRound   // the end of a round
	EventGuess   = engine.EventGuess   // a guess just made: the last of the frame's Guesses
	EventDeadEnd = engine.EventDeadEnd // Branch leaves a line of guesses for another
	EventSearch  = engine.EventSearch  // the hand-over to an exact engine; only Round is set
)

// DefaultRounds is the most rounds that an engine gives a board of g unless Options.Rounds is set.
func DefaultRounds(e Engine, g *graph.Graph) int { return engine.Options{Engine: e}.Budget(g) }

// DefaultSettings returns the settings that the engines use unless told otherwise.
func DefaultSettings() Settings { return engine.DefaultSettings() }
