// Package compose makes puzzles that have exactly one solution.
//
// Every budget here counts steps and never time, every random choice comes from
// one seeded generator, and no arithmetic depends on the processor, so a puzzle
// is the same on any machine.
package compose

import (
	"cmp"
	"context"
	"fmt"
	"math"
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
	c := composer{Recipe: r, graph: r.Graph, bySingles: r.Singles}
	if r.isClassic() {
		pool := provers(r.Graph)
		c.prover = pool.Get().(prover)
		defer pool.Put(c.prover)
	} else {
		c.variant = &variantProver{graph: r.Graph}
		c.prover = c.variant
	}
	c.puzzle, c.solution = make([]uint8, r.Graph.Cells()), make([]uint8, r.Graph.Cells())
	c.random = rand.New(rand.NewPCG(scramble(seed), scramble(index^scramble(seed))))
	if r.Killer {
		if err := c.makeKiller(ctx); err != nil {
			return nil, err
		}
		return c.appendFinished(ctx, nil)
	}
	if err := c.carve(ctx); err != nil {
		return nil, err
	}
	classic, isClassic := c.prover.(*classicProver)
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
	rating := c.prover.rating(ctx, c.puzzle, maxRating(c.graph))
	puzzle, errPuzzle := c.graph.Board(c.puzzle)
	solution, errSolution := c.graph.Board(c.solution)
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
	graph            *graph.Graph // the recipe's, with the regions and cages that have been drawn
	prover           prover
	variant          *variantProver // the prover, unless the puzzle is classic
	random           *rand.Rand
	puzzle, solution []uint8
	bySingles        bool // whether a clue may go only if singles then solve the puzzle
}

// use makes the puzzle one of the variant with these terms.
func (c *composer) use(terms string) error {
	g, err := graph.NewVariant(c.Graph.Size(), terms)
	if err == nil {
		c.adoptGraph(g)
	}
	return err
}

func (c *composer) adoptGraph(g *graph.Graph) {
	c.graph, c.variant.graph, c.variant.learner = g, g, nil
}

// fillBudget is how many dead ends a variant may take to be filled.
const fillBudget = 30_000

// fill makes the solution a random full board, under new regions if the recipe asks for them.
func (c *composer) fill(ctx context.Context) error {
	if c.Jigsaw {
		return c.fillJigsaw(ctx)
	}
	return c.fillBoard(ctx)
}

func (c *composer) fillBoard(ctx context.Context) error {
	budget := fillBudget
	if c.graph.IsClassic() {
		budget = math.MaxInt
	}
	switch outcome := c.prover.fill(ctx, c.random, c.solution, budget); {
	case outcome == filled || ctx.Err() != nil:
		return ctx.Err()
	case outcome == undecided:
		return c.errNoBoard("search gave up, so there may be none")
	}
	return c.errNoBoard("search has proved that there is none")
}

func (c *composer) errNoBoard(why string) error {
	return fmt.Errorf("found no full %dx%d board that obeys these rules: %s", c.Graph.Size(), c.Graph.Size(), why)
}

// relabel shuffles the digits, since the solver that filled the board prefers
// low ones. Cages have sums, which that would break.
func (c *composer) relabel() {
	if c.graph.Cages() > 0 {
		return
	}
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
	case isNakedSingle(c.graph, c.puzzle, cell):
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
