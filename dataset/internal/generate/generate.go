// Package generate makes puzzles that have exactly one solution, and planted ones, which may have more.
//
// Every budget here counts steps and never time, every random choice comes from
// one seeded generator, and no arithmetic depends on the processor, so a puzzle
// is the same on any machine.
package generate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/exact"
	"github.com/sudokugnn/sudokugnn/internal/portable"
)

// Result is a puzzle with its solution, which has been proved the only one unless the puzzle is planted.
type Result struct {
	Puzzle, Solution graph.Board
	Rating           int
}

// Generate returns a family of puzzles that depends only on the recipe, seed and index.
// Unless the recipe asks for more, a family is one puzzle. The recipe must have passed [Recipe.Check].
func Generate(ctx context.Context, r Recipe, seed, index uint64) (family []Result, err error) {
	random := rand.New(rand.NewPCG(portable.Scramble(seed), portable.Scramble(index^portable.Scramble(seed))))
	if r.walks() {
		made, err := r.walked(random)
		return []Result{made}, cmp.Or(err, ctx.Err())
	}
	c := generator{Recipe: r, graph: r.Graph, solver: exact.Open(r.Graph), random: random, bySingles: r.Singles}
	defer c.solver.Close()
	c.puzzle, c.solution = make([]uint8, r.Graph.Cells()), make([]uint8, r.Graph.Cells())
	switch {
	case r.Planted:
		err = c.plant(ctx)
	case r.Killer:
		err = c.makeKiller(ctx)
	default:
		err = c.carve(ctx)
	}
	switch {
	case err != nil:
		return nil, err
	case r.Climbs == 0 || r.Killer: // a killer climbs by its cages
		return c.appendFinished(ctx, nil)
	case c.graph != graph.Classic():
		c.climb(ctx)
		return c.appendFinished(ctx, nil)
	}
	climbed, err := c.climbBySwaps(ctx)
	for i := 0; err == nil && i < len(climbed); i++ {
		c.adopt(ctx, &climbed[i])
		family, err = c.appendFinished(ctx, family)
	}
	return family, err
}

// appendFinished relabels and rates the generator's puzzle, and adds it to a family.
func (c *generator) appendFinished(ctx context.Context, family []Result) ([]Result, error) {
	c.relabel()
	rating := 0
	if !c.Planted {
		rating = c.rating(ctx, c.puzzle, MaxRating(c.graph))
	}
	puzzle, errPuzzle := c.graph.Board(c.puzzle)
	solution, errSolution := c.graph.Board(c.solution)
	if err := cmp.Or(ctx.Err(), errPuzzle, errSolution); err != nil {
		return nil, err
	}
	return append(family, Result{puzzle, solution, rating}), nil
}

// MaxRating is where the count of a rating stops: on large boards and variants it has no useful bound.
func MaxRating(g *graph.Graph) int {
	switch {
	case g.IsClassic() && g.Size() <= 9:
		return math.MaxInt
	case !g.HasOnlyUnitsAndCages():
		return 1000
	}
	return 100_000
}

// rating means nothing once ctx has ended, so its callers check ctx afterwards.
func (c *generator) rating(ctx context.Context, puzzle []uint8, limit int) int {
	rating, _ := c.solver.Rating(ctx, puzzle, limit)
	return rating
}

// generator is the work on one puzzle. Between steps, solution is its only solution.
type generator struct {
	Recipe
	graph            *graph.Graph  // the recipe's, with the regions and cages that have been drawn
	solver           *exact.Solver // for graph
	random           *rand.Rand
	puzzle, solution []uint8
	bySingles        bool // whether a clue may go only if singles then solve the puzzle
}

// use makes the puzzle one of the variant with these terms.
func (c *generator) use(terms string) error {
	g, err := graph.NewVariant(c.Graph.Size(), terms)
	if err == nil {
		c.adoptGraph(g)
	}
	return err
}

func (c *generator) adoptGraph(g *graph.Graph) {
	c.graph = g
	c.solver.Use(g)
}

// relabel shuffles the digits, since the solver that filled the board prefers
// low ones. That would break sums, lines and dots.
func (c *generator) relabel() {
	if c.graph.Cages() > 0 || !c.graph.HasOnlyUnitsAndCages() {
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
