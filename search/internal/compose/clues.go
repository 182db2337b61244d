package compose

import (
	"context"
	"fmt"
	"slices"
)

// maxAttempts is how many full boards are tried before a number of clues is given up.
const maxAttempts = 20

// shakesPerAttempt is smaller where a shake costs more.
func shakesPerAttempt(size int) int {
	switch {
	case size <= 9:
		return 20_000
	case size <= 12:
		return 2000
	}
	return 200
}

// carve makes a puzzle whose number of clues is in the recipe's range.
func (c *composer) carve(ctx context.Context) error {
	low, high, enough := c.aim()
	for range maxAttempts {
		c.prover.fill(ctx, c.random, c.solution)
		copy(c.puzzle, c.solution)
		if c.steer(ctx, low, high, enough) || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return fmt.Errorf("found no puzzle with %d to %d clues: ask for a wider range", c.MinClues, c.MaxClues)
}

// aim returns the numbers of clues that will do, and the one at which digging stops.
func (c *composer) aim() (low, high, enough int) {
	switch fewest, _ := c.reach(); {
	case !c.boundsClues():
		return 0, len(c.puzzle), 0
	case c.Minimal:
		return c.MinClues, c.MaxClues, 0
	default:
		low = max(c.MinClues, fewest)
		target := low + c.random.IntN(c.MaxClues-low+1)
		return target, target, target
	}
}

// steer digs a full board, and then shakes it toward a number of clues from low
// to high, keeping each result that is no further off. It reports whether it arrived.
func (c *composer) steer(ctx context.Context, low, high, enough int) bool {
	distance := func(clues int) int { return max(low-clues, clues-high, 0) }
	off := distance(c.dig(ctx, c.shuffledClues(), enough))
	for range shakesPerAttempt(c.Graph.Size()) {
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

const setbackOdds = 50
