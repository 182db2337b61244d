// Package compose makes puzzles that have exactly one solution.
//
// Every budget here counts steps and never time, and every random choice comes
// from one seeded generator, so a puzzle is the same on any machine.
package compose

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Recipe is documented as search.Recipe.
type Recipe struct {
	Graph              *graph.Graph
	Singles, Minimal   bool
	Climbs             int
	MinClues, MaxClues int
}

// Composition is documented as search.Composition.
type Composition struct {
	Puzzle, Solution graph.Board
	Rating           int
}

// Check returns an error if the recipe cannot be followed.
func (r Recipe) Check() error {
	if r.Climbs != 0 || r.MaxClues != 0 {
		return errors.ErrUnsupported
	}
	return nil
}

// composer is the work on one puzzle.
type composer struct {
	Recipe
	prover           prover
	random           *rand.Rand
	puzzle, solution []uint8
}

// Compose follows a recipe.
func Compose(ctx context.Context, r Recipe, seed, index uint64) (made Composition, err error) {
	if err := r.Check(); err != nil {
		return made, err
	}
	p, release := proverFor(r.Graph)
	defer release()
	c := composer{Recipe: r, prover: p, random: rand.New(rand.NewPCG(scramble(seed), scramble(index^scramble(seed)))), solution: make([]uint8, r.Graph.Cells())}
	p.fill(ctx, c.random, c.solution)
	c.puzzle = slices.Clone(c.solution)
	c.dig(ctx, c.random.Perm(len(c.puzzle)))
	made.Rating = p.rating(ctx, c.puzzle, maxRating)
	if err := ctx.Err(); err != nil {
		return Composition{}, err
	}
	if made.Puzzle, err = r.Graph.Board(c.puzzle); err == nil {
		made.Solution, err = r.Graph.Board(c.solution)
	}
	return made, err
}

// scramble is the output function of SplitMix64. It keeps neighbouring seeds and indexes apart.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// dig removes, in order, each of the clues that the puzzle can do without.
func (c *composer) dig(ctx context.Context, clues []int) {
	for _, cell := range clues {
		digit := c.puzzle[cell]
		c.puzzle[cell] = 0
		if c.Singles && !c.prover.singlesSolve(c.puzzle) || !c.Singles && !c.prover.forces(ctx, c.puzzle, cell, digit) {
			c.puzzle[cell] = digit
		}
	}
}
