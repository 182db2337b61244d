package generate

import (
	"context"
	"fmt"
	"math"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// fillBudget is how many conflicts the search for a full board of a variant may take.
const fillBudget = 30_000

// fill makes the solution a random full board, under new regions and rules if the recipe asks for them.
func (c *generator) fill(ctx context.Context) error {
	if c.plants() {
		return c.fillAndPlant(ctx)
	}
	return c.fillPlain(ctx)
}

func (c *generator) fillPlain(ctx context.Context) error {
	switch {
	case c.Jigsaw:
		return c.fillJigsaw(ctx)
	case c.graph == graph.Classic() && !c.Killer:
		return c.fillClassic(ctx)
	}
	return c.fillBoard(ctx)
}

func (c *generator) fillClassic(ctx context.Context) error {
	// The boxes on the diagonal share no unit, so any filling of them can be completed.
	clear(c.solution)
	for box := range 3 {
		for i, d := range c.random.Perm(9) {
			c.solution[30*box+i/3*9+i%3] = uint8(d + 1)
		}
	}
	c.solver.Start(c.solution, exact.Budget{Guesses: math.MaxInt})
	_, err := c.solver.Read(ctx, c.solution)
	return err
}

func (c *generator) fillBoard(ctx context.Context) error {
	budget := fillBudget
	if c.graph.IsClassic() {
		budget = math.MaxInt
	}
	clear(c.solution)
	switch found, err := c.solver.Complete(ctx, c.random, c.solution, budget); {
	case found || ctx.Err() != nil:
		return ctx.Err()
	case err != nil && c.fillFromPattern(ctx):
		return ctx.Err()
	case err != nil:
		return c.errNoBoard("search gave up, so there may be none")
	}
	return c.errNoBoard("search has proved that there is none")
}

// Each stir of a pattern blanks stirredDigits digits, and each digit is blanked in about stirsPerDigit stirs.
const stirredDigits, stirsPerDigit = 5, 50

// fillFromPattern fills a board that is too large for search to fill from nothing, and reports
// whether it could. It starts from a pattern, and loses it by
// blanking a few digits at a time and filling them anew.
func (c *generator) fillFromPattern(ctx context.Context) bool {
	size := c.graph.Size()
	if boxRows, _ := c.graph.Box(); boxRows == 0 {
		return false
	}
	c.solution = patterned(c.graph)
	if pattern, err := c.graph.Board(c.solution); err != nil || pattern.Check() != nil {
		return false
	}
	partial := make([]uint8, len(c.solution))
	for range size * stirsPerDigit / stirredDigits {
		order := c.random.Perm(size)
		for cell, digit := range c.solution {
			partial[cell] = digit
			if order[digit-1] < stirredDigits {
				partial[cell] = 0
			}
		}
		if found, _ := c.solver.Complete(ctx, c.random, partial, fillBudget); found {
			copy(c.solution, partial)
		}
	}
	return true
}

func (c *generator) errNoBoard(why string) error {
	return fmt.Errorf("found no full %dx%d board that obeys these rules: %s", c.Graph.Size(), c.Graph.Size(), why)
}
