package generate

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// One in setbackOdds of the shakes that end a clue further from the goal is kept.
const setbackOdds = 50

// carve makes a puzzle whose number of clues is in the recipe's range.
func (c *generator) carve(ctx context.Context) error {
	low, high, enough := c.aim()
	for range c.reach().attempts {
		if err := c.fill(ctx); err != nil {
			return err
		}
		copy(c.puzzle, c.solution)
		if c.steer(ctx, low, high, enough) || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return fmt.Errorf("found no puzzle with %d to %d clues: ask for a wider range", c.MinClues, c.MaxClues)
}

// aim returns the numbers of clues that will do, and the one at which digging stops.
func (c *generator) aim() (low, high, enough int) {
	switch {
	case !c.boundsClues():
		return 0, len(c.puzzle), 0
	case c.Minimal:
		return c.MinClues, c.MaxClues, 0
	default:
		low = max(c.MinClues, min(c.reach().fewestQuickly, c.MaxClues))
		target := low + c.random.IntN(c.MaxClues-low+1)
		if c.reach().guessed {
			return c.MinClues, c.MaxClues, target
		}
		return target, target, target
	}
}

// steer digs a full board, and then shakes it toward a number of clues from low
// to high, keeping each result that is no further off. It reports whether it arrived.
func (c *generator) steer(ctx context.Context, low, high, enough int) bool {
	distance := func(clues int) int { return max(low-clues, clues-high, 0) }
	if !provesAll(c.graph) {
		// Proofs are slow here, and a puzzle that needs them early on is soon too
		// hard to lose more clues. So singles go as far as they can first.
		c.bySingles = true
		defer func() { c.bySingles = c.Singles }()
		if !c.Singles && enough == 0 {
			c.dig(ctx, c.shuffledClues(), 0)
			c.bySingles = false
		}
	}
	off := distance(c.dig(ctx, c.shuffledClues(), enough))
	for range c.reach().shakes {
		if off == 0 || ctx.Err() != nil {
			break
		}
		before := slices.Clone(c.puzzle)
		// An occasional step back leads out of a dead end.
		if now := distance(c.shake(ctx, enough)); now <= off || now == off+1 && c.random.IntN(setbackOdds) == 0 {
			off = now
		} else {
			c.puzzle = before
		}
	}
	return off == 0
}

func countClues(puzzle []uint8) (clues int) {
	for _, digit := range puzzle {
		clues += int(min(digit, 1))
	}
	return clues
}

// shuffledClues returns the cells that hold a clue, in random order.
func (c *generator) shuffledClues() []int {
	return slices.DeleteFunc(c.random.Perm(len(c.puzzle)), func(cell int) bool { return c.puzzle[cell] == 0 })
}

// addClue fills a random blank, of which there must be one, and returns its cell.
func (c *generator) addClue() int {
	for {
		if cell := c.random.IntN(len(c.puzzle)); c.puzzle[cell] == 0 {
			c.puzzle[cell] = c.solution[cell]
			return cell
		}
	}
}

// dig removes, in order, the clues that the puzzle can do without, until only
// fewest are left. It returns how many are left.
func (c *generator) dig(ctx context.Context, cells []int, fewest int) int {
	clues := countClues(c.puzzle)
	for _, cell := range cells {
		if clues <= fewest || ctx.Err() != nil {
			break
		}
		digit := c.puzzle[cell]
		c.puzzle[cell] = 0
		if c.recovers(ctx, cell, digit) {
			clues--
		} else {
			c.puzzle[cell] = digit
		}
	}
	return clues
}

// recovers reports whether the other clues imply the digit that has been taken from a cell.
func (c *generator) recovers(ctx context.Context, cell int, digit uint8) bool {
	switch {
	case isNakedSingle(c.graph, c.puzzle, cell):
		return true
	case c.bySingles:
		return c.solver.SinglesSolve(c.puzzle)
	}
	return c.solver.Forces(ctx, c.puzzle, cell, digit, proofBudget(c.graph))
}

const (
	// largestProved is the largest size at which every proof on a classic board is taken to its end.
	largestProved = 12
	// proofGuesses is how many guesses a proof gets before clause learning takes
	// it over, or before a killer's cages count as too loose.
	proofGuesses = 300
	// shortProof is the conflicts that a proof gets where not all are taken to their end.
	shortProof = 100
)

// provesAll reports whether every proof on g is taken to its end.
func provesAll(g *graph.Graph) bool {
	return g.Size() <= 9 && g.HasOnlyUnitsAndCages() || g.IsClassic() && g.Size() <= largestProved
}

// proofBudget bounds the proof that one clue can go. Where it runs out, the clue stays.
func proofBudget(g *graph.Graph) exact.Budget {
	switch {
	case g == graph.Classic():
		return exact.Budget{Guesses: math.MaxInt}
	case provesAll(g):
		return exact.Budget{Guesses: proofGuesses, Conflicts: math.MaxInt}
	case g.IsClassic() && g.Size() <= 16:
		return exact.Budget{Conflicts: 10_000}
	}
	return exact.Budget{Guesses: proofGuesses, Conflicts: shortProof}
}

func isNakedSingle(g *graph.Graph, puzzle []uint8, cell int) bool {
	var seen uint32
	for peer := range g.Peers(cell) {
		seen |= 1 << (puzzle[peer] & 31)
	}
	return bits.OnesCount32(seen&^1) == g.Size()-1
}

// maxAdded is the most clues that one shake adds.
const maxAdded = 3

// shake moves to a nearby puzzle: it adds a few clues and digs again, the old
// clues first. It returns the new number of clues.
func (c *generator) shake(ctx context.Context, fewest int) int {
	cells := c.shuffledClues()
	for range min(1+c.random.IntN(maxAdded), len(c.puzzle)-len(cells)) {
		cells = append(cells, c.addClue())
	}
	return c.dig(ctx, cells, fewest)
}
