package generate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// plantedShare is about the share of the cells that the lines of a puzzle take.
const plantedShare = 0.42

// fillAndPlant makes the solution a random full board, and draws the recipe's rules over it.
func (c *generator) fillAndPlant(ctx context.Context) error {
	const attempts = 20
	for range attempts {
		rules, share := c.Plant, plantedShare
		c.adoptGraph(c.Graph)
		if c.Planted {
			share *= 0.7 + 2*c.random.Float64()
		}
		if len(rules) == 0 && !c.Classic {
			rules = c.mixOfRules()
		}
		if err := c.fillPlain(ctx); err != nil {
			return err
		}
		c.relabel()
		full, err := c.graph.Board(c.solution)
		if err != nil {
			return err
		}
		terms := c.graph.Variant()
		for _, name := range rules {
			more := terms + " " + full.Plant(c.random, share/float64(len(rules)), name)
			err := c.use(more)
			if len(c.Plant) == 0 && errors.Is(err, cover.ErrTooLarge) {
				continue // a mix does without a rule that is too large for this board
			}
			if err != nil {
				return err
			}
			terms = more
			full, _ = c.graph.Board(c.solution) // it is of the same size
		}
		if kinds := strings.Split(c.graph.Kind(), "+"); !slices.ContainsFunc(c.Plant, func(name string) bool {
			return !slices.Contains(kinds, strings.Replace(name, "futoshiki", "thermo", 1))
		}) {
			return nil
		}
	}
	return fmt.Errorf("found no place for %s on this board", strings.Join(c.Plant, " and "))
}

// mixOfRules draws from one to three rules. Now and then it adds one that the board must be filled under.
func (c *generator) mixOfRules() (rules []string) {
	all := graph.Plantable()
	for _, i := range c.random.Perm(len(all))[:1+c.random.IntN(3)] {
		rules = append(rules, all[i])
	}
	if moves := []string{"antiknight", "antiking"}; c.graph == graph.Classic() && c.random.IntN(6) == 0 {
		_ = c.use(moves[c.random.IntN(len(moves))]) // these are valid terms
	}
	return rules
}

// plant makes a puzzle without a proof that it has one solution. Unless the recipe says how many
// clues to give, it gives them one by one until a short search finds no other solution.
func (c *generator) plant(ctx context.Context) error {
	if err := c.fill(ctx); err != nil {
		return err
	}
	if c.Killer {
		k := c.newKiller()
		k.grow()
		k.useCages()
	}
	if c.Balanced {
		c.puzzle = c.someClues(c.solution, c.random)
		return nil
	}
	if c.boundsClues() {
		for range c.MinClues + c.random.IntN(c.MaxClues-c.MinClues+1) {
			c.addClue()
		}
		return nil
	}
	for {
		cells, _ := c.otherSolution(ctx, exact.Budget{Guesses: proofGuesses, Conflicts: shortProof})
		if len(cells) == 0 {
			return ctx.Err()
		}
		cell := cells[c.random.IntN(len(cells))]
		c.puzzle[cell] = c.solution[cell]
	}
}

// otherSolution returns the cells in which some other solution differs, or none if there is no other.
func (c *generator) otherSolution(ctx context.Context, budget exact.Budget) (cells []int, err error) {
	other := make([]uint8, len(c.puzzle))
	c.solver.Start(c.puzzle, budget)
	for len(cells) == 0 {
		if found, err := c.solver.Read(ctx, other); !found {
			return nil, err
		}
		for cell := range other {
			if other[cell] != c.solution[cell] {
				cells = append(cells, cell)
			}
		}
	}
	return cells, nil
}
