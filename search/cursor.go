package search

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
	"github.com/sudokugnn/sudokugnn/internal/general"
	"github.com/sudokugnn/sudokugnn/internal/pencil"
)

const (
	// patience is how many guesses a solver that does not learn gets for each
	// solution, several times what the hardest proper puzzles need. A sparse puzzle
	// can hide a contradiction that it would meet again under millions of guesses,
	// and which the general solver learns at once, so that one then takes over.
	patience = 4096
	// killerPatience takes its place where most cells are in cages, since the general solver derives no sums.
	killerPatience = 1 << 20
	// maxRemembered is how many solutions may come before such a takeover.
	maxRemembered = 64
)

// stage names the solver that is at work.
type stage uint8

const (
	onBitboard stage = iota
	onPencil
	onGeneral
)

// cursor steps through the solutions of one puzzle, with the solver that suits it.
type cursor struct {
	puzzle  graph.Board
	digits  []uint8 // the puzzle at first, later a solution
	at      stage
	started bool
	fast    *bitboard.Search
	pencil  *pencil.Solver
	general *general.Solver // nil, or for the graph of puzzle
	// given holds the solutions before a takeover, end to end, for the general solver
	// to skip. Those of the bitboard solver wait in grids, which is quicker.
	grids []bitboard.Grid
	given []uint8
}

// cursors keeps the solvers' memory between puzzles, by the shape of a box.
var cursors [graph.MaxSize/2 + 1][graph.MaxSize/2 + 1]sync.Pool

func poolOf(g *graph.Graph) *sync.Pool {
	rows, cols := g.Box()
	return &cursors[rows][cols]
}

func openCursor(puzzle graph.Board) *cursor {
	g := puzzle.Graph()
	c, ok := poolOf(g).Get().(*cursor)
	if !ok {
		c = new(cursor)
	}
	if c.puzzle.Graph() != g {
		c.general, c.digits = nil, slices.Grow(c.digits[:0], g.Cells())[:g.Cells()]
	}
	c.puzzle, c.started, c.grids, c.given = puzzle, false, c.grids[:0], c.given[:0]
	switch {
	case g == graph.Classic():
		if c.at = onBitboard; c.fast == nil {
			c.fast = new(bitboard.Search)
		}
	case pencil.Suits(g):
		if c.at = onPencil; c.pencil == nil {
			c.pencil = new(pencil.Solver)
		}
	default:
		c.at = onGeneral
	}
	digits := c.digits
	for cell := range digits {
		digits[cell] = puzzle.At(cell)
	}
	return c
}

func (c *cursor) close() { poolOf(c.puzzle.Graph()).Put(c) }

func (c *cursor) generalSolver() *general.Solver {
	if c.general == nil {
		c.general = general.New(c.puzzle.Graph())
		c.general.Pigeonholes = true
	}
	return c.general
}

// next reports whether there is another solution.
func (c *cursor) next(ctx context.Context) (bool, error) {
	first := !c.started
	found, err := c.advance(ctx)
	if first && !found && err == nil {
		// Givens that break a rule end any search at once, so only this case needs the check.
		err = c.puzzle.Check()
	}
	return found, err
}

func (c *cursor) advance(ctx context.Context) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	switch c.at {
	case onBitboard:
		return c.nextByBitboard(ctx)
	case onPencil:
		return c.nextByPencil(ctx)
	default:
		return c.nextByGeneral(ctx)
	}
}

func (c *cursor) nextByBitboard(ctx context.Context) (bool, error) {
	if !c.started {
		c.started = true
		c.fast.Start().Load((*[bitboard.Cells]uint8)(c.digits))
	}
	outcome := c.fast.Next(c.fast.Guesses + patience)
	remembering := len(c.grids) < maxRemembered
	switch {
	case outcome == bitboard.Exhausted:
		return false, nil
	case outcome == bitboard.Found:
		if remembering {
			c.grids = append(c.grids, *c.fast.Grid())
		}
		return true, nil
	case remembering:
		c.takeOver()
	}
	return c.advance(ctx)
}

func (c *cursor) nextByPencil(ctx context.Context) (bool, error) {
	if !c.started {
		c.started = true
		c.pencil.Start(c.puzzle.Graph(), c.digits)
	}
	budget, remembering := patience, len(c.given) < maxRemembered*len(c.digits)
	switch {
	case !remembering:
		budget = math.MaxInt
	case c.pencil.IsKiller():
		budget = killerPatience
	}
	found, err := c.pencil.Next(ctx, budget)
	if errors.Is(err, pencil.ErrBudget) {
		c.takeOver()
		return c.advance(ctx)
	}
	if found && remembering {
		c.pencil.Read(c.digits)
		c.given = append(c.given, c.digits...)
	}
	return found, err
}

func (c *cursor) nextByGeneral(ctx context.Context) (bool, error) {
	if !c.started {
		c.started = true
		c.generalSolver().Start(c.digits)
	}
	for {
		if found, err := c.general.Next(ctx, math.MaxInt); !found || len(c.given) == 0 || !c.repeats() {
			return found, err
		}
	}
}

// takeOver hands the puzzle to the general solver, which starts afresh.
func (c *cursor) takeOver() {
	for _, grid := range c.grids {
		grid.Read((*[bitboard.Cells]uint8)(c.digits))
		c.given = append(c.given, c.digits...)
	}
	c.at, c.started, c.digits = onGeneral, false, c.puzzle.Digits()
}

// repeats reports whether the general solver has found a solution that was given before it took over.
func (c *cursor) repeats() bool {
	c.general.Read(c.digits)
	for earlier := range slices.Chunk(c.given, len(c.digits)) {
		if slices.Equal(earlier, c.digits) {
			return true
		}
	}
	return false
}

// solution returns what next has just found.
func (c *cursor) solution() (graph.Board, error) {
	switch c.at {
	case onBitboard:
		c.fast.Grid().Read((*[bitboard.Cells]uint8)(c.digits))
	case onPencil:
		c.pencil.Read(c.digits)
	default:
		c.general.Read(c.digits)
	}
	return c.puzzle.Graph().Board(c.digits)
}
