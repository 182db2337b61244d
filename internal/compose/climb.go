package compose

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// climb makes a puzzle of any size harder: it keeps each shake unless the
// rating falls by more than a tenth, and ends on the hardest puzzle that it saw.
func (c *composer) climb(ctx context.Context) {
	fewest, most := 0, len(c.puzzle)
	if c.boundsClues() {
		fewest = countClues(c.puzzle)
		most = c.MaxClues
	}
	limit := maxRating(c.graph)
	now := c.prover.rating(ctx, c.puzzle, limit)
	best, hardest := now, slices.Clone(c.puzzle)
	for step := 0; step < c.Climbs && best < limit && ctx.Err() == nil; step++ {
		before, rating := slices.Clone(c.puzzle), -1
		if c.shake(ctx, fewest) <= most {
			rating = c.prover.rating(ctx, c.puzzle, limit)
		}
		if rating < now-now/10 {
			c.puzzle = before
		} else if now = rating; now > best {
			best, hardest = now, slices.Clone(c.puzzle)
		}
	}
	c.puzzle = hardest
}

// symmetry is a rearrangement of the cells that keeps the rules: for each cell,
// the one that moves there.
type symmetry []int

func randomSymmetry(g *graph.Graph, random *rand.Rand) symmetry {
	lines := func(perBox int) (order []int) {
		for _, box := range random.Perm(g.Size() / perBox) {
			for _, line := range random.Perm(perBox) {
				order = append(order, box*perBox+line)
			}
		}
		return order
	}
	boxRows, boxCols := g.Box()
	rows, cols := lines(boxRows), lines(boxCols)
	rowStep, colStep := g.Size(), 1
	if boxRows == boxCols && random.IntN(2) == 0 {
		rowStep, colStep = colStep, rowStep
	}
	s := make(symmetry, 0, g.Cells())
	for _, row := range rows {
		for _, col := range cols {
			s = append(s, row*rowStep+col*colStep)
		}
	}
	return s
}

func (s symmetry) apply(to, from []uint8) {
	for cell, source := range s {
		to[cell] = from[source]
	}
}
