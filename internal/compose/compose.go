// Package compose makes puzzles that have exactly one solution.
//
// Every budget here counts steps and never time, every random choice comes from
// one seeded generator, and no arithmetic depends on the processor, so a puzzle
// is the same on any machine.
package compose

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Composition is a puzzle that has been proved to have one solution.
type Composition struct {
	Puzzle, Solution graph.Board
	Rating           int
}

// Compose returns a family of puzzles that depends only on the recipe, seed and
// index. Unless the recipe asks for more, a family is one puzzle.
func Compose(ctx context.Context, r Recipe, seed, index uint64) (family []Composition, err error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	prover, release := proverFor(r.Graph)
	defer release()
	c := composer{Recipe: r, prover: prover, bySingles: r.Singles}
	c.puzzle, c.solution = make([]uint8, r.Graph.Cells()), make([]uint8, r.Graph.Cells())
	c.random = rand.New(rand.NewPCG(scramble(seed), scramble(index^scramble(seed))))
	if err := c.carve(ctx); err != nil {
		return nil, err
	}
	classic, isClassic := prover.(*classicProver)
	if !isClassic || r.Climbs == 0 {
		if r.Climbs > 0 {
			c.climb(ctx)
		}
		return c.appendFinished(ctx, nil)
	}
	climbed, err := c.climbBySwaps(ctx, &classic.search)
	for i := 0; err == nil && i < len(climbed); i++ {
		c.adopt(ctx, &climbed[i], &classic.search)
		family, err = c.appendFinished(ctx, family)
	}
	return family, err
}

// appendFinished relabels and rates the composer's puzzle, and adds it to a family.
func (c *composer) appendFinished(ctx context.Context, family []Composition) ([]Composition, error) {
	c.relabel()
	rating := c.prover.rating(ctx, c.puzzle, maxRating(c.Graph))
	puzzle, errPuzzle := c.Graph.Board(c.puzzle)
	solution, errSolution := c.Graph.Board(c.solution)
	if err := cmp.Or(ctx.Err(), errPuzzle, errSolution); err != nil {
		return nil, err
	}
	return append(family, Composition{puzzle, solution, rating}), nil
}

// scramble is the output function of SplitMix64. It keeps neighbouring seeds and indexes apart.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// composer is the work on one puzzle, which between steps has no solution but solution.
type composer struct {
	Recipe
	prover           prover
	random           *rand.Rand
	puzzle, solution []uint8
	bySingles        bool // whether a clue may go only if singles then solve the puzzle
}

// relabel shuffles the digits, since the solver that filled the board prefers low ones.
func (c *composer) relabel() {
	labels := c.random.Perm(c.Graph.Size())
	for _, board := range [][]uint8{c.puzzle, c.solution} {
		for cell, digit := range board {
			if digit != 0 {
				board[cell] = uint8(labels[digit-1] + 1)
			}
		}
	}
}

func countClues(puzzle []uint8) (clues int) {
	for _, digit := range puzzle {
		clues += int(min(digit, 1))
	}
	return clues
}

// shuffledClues returns the cells that hold a clue, in random order.
func (c *composer) shuffledClues() []int {
	return slices.DeleteFunc(c.random.Perm(len(c.puzzle)), func(cell int) bool { return c.puzzle[cell] == 0 })
}

// addClue fills a random blank, of which there must be one, and returns its cell.
func (c *composer) addClue() int {
	for {
		if cell := c.random.IntN(len(c.puzzle)); c.puzzle[cell] == 0 {
			c.puzzle[cell] = c.solution[cell]
			return cell
		}
	}
}

// dig removes, in order, the clues that the puzzle can do without, until only
// fewest are left. It returns how many are left.
func (c *composer) dig(ctx context.Context, cells []int, fewest int) int {
	clues := countClues(c.puzzle)
	for _, cell := range cells {
		if clues <= fewest || ctx.Err() != nil {
			break
		}
		digit := c.puzzle[cell]
		if c.puzzle[cell] = 0; c.recovers(ctx, cell, digit) {
			clues--
		} else {
			c.puzzle[cell] = digit
		}
	}
	return clues
}

// recovers reports whether the puzzle is still as it should be without the digit that a cell held.
func (c *composer) recovers(ctx context.Context, cell int, digit uint8) bool {
	switch {
	case isNakedSingle(c.Graph, c.puzzle, cell):
		return true
	case c.bySingles:
		return c.prover.singlesSolve(c.puzzle)
	}
	return c.prover.forces(ctx, c.puzzle, cell, digit)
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
func (c *composer) shake(ctx context.Context, fewest int) int {
	cells := c.shuffledClues()
	for range min(1+c.random.IntN(maxAdded), len(c.puzzle)-len(cells)) {
		cells = append(cells, c.addClue())
	}
	return c.dig(ctx, cells, fewest)
}
