package compose

import (
	"context"
	"fmt"
	"slices"
)

// setbackOdds is how many shakes that lead one clue the wrong way are refused for each one kept.
const setbackOdds = 50

// carve makes a puzzle whose number of clues is in the recipe's range.
func (c *composer) carve(ctx context.Context) error {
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
func (c *composer) aim() (low, high, enough int) {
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
func (c *composer) steer(ctx context.Context, low, high, enough int) bool {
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
