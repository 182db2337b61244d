package search

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
	"github.com/sudokugnn/sudokugnn/internal/general"
)

const (
	// patience is how many guesses the bitboard solver gets for each solution,
	// several times what the hardest proper puzzles need. A sparse puzzle can
	// hide a contradiction that it would meet again under millions of guesses,
	// and which the general solver learns at once, so that one then takes over.
	patience = 4096
	// maxRemembered is how many solutions may come before such a takeover.
	maxRemembered = 64
)

// cursor steps through the solutions of one puzzle, with the solver that suits it.
type cursor struct {
	puzzle  graph.Board
	digits  []uint8 // the puzzle at first, later a solution
	classic bool    // whether the bitboard solver is at work
	started bool
	fast    *bitboard.Search
	general *general.Solver
	// given holds the solutions of the bitboard solver, for the general one to skip.
	given []bitboard.Grid
}

// cursors keeps the solvers' memory between puzzles, by the shape of a box.
var cursors [graph.MaxSize/2 + 1][graph.MaxSize/2 + 1]sync.Pool

func poolOf(g *graph.Graph) *sync.Pool {
	rows, cols := g.Box()
	return &cursors[rows][cols]
}

func openCursor(puzzle graph.Board) *cursor {
	g := puzzle.Graph()
	classic := g == graph.Classic()
	c, ok := poolOf(g).Get().(*cursor)
	if !ok {
		c = &cursor{digits: make([]uint8, g.Cells())}
		if classic {
			c.fast = new(bitboard.Search)
		} else {
			c.general = general.New(g)
		}
	}
	c.puzzle, c.classic, c.started, c.given = puzzle, classic, false, c.given[:0]
	digits := c.digits
	for cell := range digits {
		digits[cell] = puzzle.At(cell)
	}
	return c
}

func (c *cursor) close() { poolOf(c.puzzle.Graph()).Put(c) }

// next reports whether there is another solution.
func (c *cursor) next(ctx context.Context) (bool, error) {
	first := !c.started
	found, err := c.advance(ctx)
	if first && !found && err == nil {
		// Givens that clash end any search at once, so only this case needs the check.
		err = c.puzzle.Check()
	}
	return found, err
}

func (c *cursor) advance(ctx context.Context) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if c.classic {
		return c.nextClassic(ctx)
	}
	if !c.started {
		c.started = true
		c.general.Start(c.digits)
	}
	for {
		if found, err := c.general.Next(ctx, math.MaxInt); !found || !c.repeats() {
			return found, err
		}
	}
}

func (c *cursor) nextClassic(ctx context.Context) (bool, error) {
	if !c.started {
		c.started = true
		c.fast.Start().Load((*[bitboard.Cells]uint8)(c.digits))
	}
	outcome := c.fast.Next(c.fast.Guesses + patience)
	remembering := len(c.given) < maxRemembered
	switch {
	case outcome == bitboard.Exhausted:
		return false, nil
	case outcome == bitboard.Found:
		if remembering {
			c.given = append(c.given, *c.fast.Grid())
		}
		return true, nil
	case remembering:
		c.takeOver()
	}
	return c.advance(ctx)
}

// takeOver hands a 9x9 puzzle to the general solver, which starts afresh.
func (c *cursor) takeOver() {
	if c.general == nil {
		c.general = general.New(c.puzzle.Graph())
	}
	c.classic, c.started, c.digits = false, false, c.puzzle.Digits()
}

// repeats reports whether the general solver has found a solution that was given before it took over.
func (c *cursor) repeats() bool {
	return slices.ContainsFunc(c.given, func(g bitboard.Grid) bool {
		var earlier [bitboard.Cells]uint8
		g.Read(&earlier)
		c.general.Read(c.digits)
		return slices.Equal(earlier[:], c.digits)
	})
}

// solution returns what next has just found.
func (c *cursor) solution() (graph.Board, error) {
	if c.classic {
		c.fast.Grid().Read((*[bitboard.Cells]uint8)(c.digits))
	} else {
		c.general.Read(c.digits)
	}
	return c.puzzle.Graph().Board(c.digits)
}
