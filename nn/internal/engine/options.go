package engine

import (
	"time"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Engine is a way to solve puzzles.
type Engine string

// The engines.
const (
	// Rollout runs the network round after round, without guessing.
	Rollout Engine = "rollout"
	// Branch lets a network pick guesses and judge dead ends.
	Branch Engine = "branch"
	// Hybrid is Branch (Rollout for a model that cannot guess), then Search if that
	// gives up. Search also tells whether the network's solution is the only one.
	Hybrid Engine = "hybrid"
	// Search is exact backtracking.
	Search Engine = "search"
	// Stream is the lazy pipeline with one stage for each cell.
	Stream Engine = "stream"
)

// DefaultTimeout is the time that an exact engine gets for one puzzle.
const DefaultTimeout = 10 * time.Second

// Options configure a [Solver]. The zero value is ready to use.
type Options struct {
	// Engine is Hybrid by default.
	Engine Engine
	// Rounds caps the network's rounds for one puzzle; see [Options.Budget].
	Rounds int
	// Timeout limits the exact engines; see [DefaultTimeout]. Search needs and
	// has no limit on classic boards up to 9x9.
	Timeout time.Duration
	// Seed varies the noise of Rollout and the jitter of Branch.
	Seed uint64
	// Settings, if not nil, take the place of [DefaultSettings].
	Settings *Settings
	// Blind has Rollout check no board on the way. It stops at its budget, or when
	// the network's own beliefs say that it is done, and only that board is checked.
	Blind bool
	// Watch, if set, is called with each step of the work. It may keep the frame.
	Watch func(Frame)
}

// DefaultRounds is the round budget for boards of g: 8,192 up to 9x9, and fewer
// on larger boards, whose rounds take longer.
func DefaultRounds(g *graph.Graph) int {
	const rounds, candidates = 8192, 9 * 9 * 9
	return min(rounds, rounds*candidates/(g.Cells()*g.Size()))
}

// Budget is the most rounds that the network gets for a board of g: Rounds if that
// is set, and otherwise [DefaultRounds]. Hybrid has exact search to turn to, and so
// allows fewer where rounds are slow: a few tenths of a second on any board.
func (o Options) Budget(g *graph.Graph) int {
	const largeBoardWork, killerRounds = 1 << 19, 2048 // the work is in rounds times candidates
	switch {
	case o.Rounds > 0:
		return o.Rounds
	case o.Engine != Hybrid && o.Engine != "":
		return DefaultRounds(g)
	case g.Size() > 9:
		return largeBoardWork / (g.Cells() * g.Size())
	case g.Cages() > 0:
		return killerRounds
	}
	return DefaultRounds(g)
}
