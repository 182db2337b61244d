package generate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

const (
	// largestKiller is the largest size at which a killer without givens is proved unique quickly.
	largestKiller = 16
	longestCage   = 5
	// stepsPerCell bounds the work of making one killer unique.
	stepsPerCell    = 20
	stepsBeforeLone = 3 // for each cell
)

// cageLengths is drawn from evenly. Cages that are hemmed in end up shorter.
var cageLengths = []int{2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5}

// cages names the cage of each cell by one of its cells.
type cages []int

const (
	uncaged = -1
	fixed   = -2 // in a cage of the recipe's own
)

func (k cages) cellsOf(cage int) (cells []int) {
	for cell := range k {
		if k[cell] == cage {
			cells = append(cells, cell)
		}
	}
	return cells
}

// killer is the work of drawing cages over a generator's solution.
type killer struct {
	*generator
	rules *graph.Graph // without the drawn cages
	cages cages
}

func (c *generator) newKiller() *killer {
	k := &killer{c, c.graph, slices.Repeat(cages{uncaged}, len(c.puzzle))}
	for cell := range k.cages {
		if c.graph.CageOf(cell) >= 0 {
			k.cages[cell] = fixed
		}
	}
	return k
}

// makeKiller fills the board, and covers it with cages that leave no other solution.
func (c *generator) makeKiller(ctx context.Context) error {
	for range c.reach().attempts {
		c.adoptGraph(c.Graph)
		if err := c.fill(ctx); err != nil {
			return err
		}
		c.relabel()
		if k := c.newKiller(); k.tighten(ctx) {
			k.climb(ctx)
			return ctx.Err()
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return errors.New("found no cages that leave one solution")
}

// tighten draws cages, and redraws those around undecided cells until there are none. It reports whether it got there.
func (k *killer) tighten(ctx context.Context) bool {
	k.grow()
	undecided, open := k.judge(ctx)
	for step := 0; len(undecided) > 0 && step < stepsPerCell*len(k.cages) && ctx.Err() == nil; step++ {
		before := slices.Clone(k.cages)
		// Some pairs of solutions differ in no cage but one of a single cell, so late steps may draw one.
		k.redraw(undecided[k.random.IntN(len(undecided))], step > stepsBeforeLone*len(k.cages) && k.random.IntN(4) == 0)
		if nowUndecided, nowOpen := k.judge(ctx); nowOpen <= open {
			undecided, open = nowUndecided, nowOpen
		} else {
			k.cages = before
		}
	}
	return len(undecided) == 0
}

func (k *killer) useCages() {
	lists, sums := make([]string, len(k.cages)), make([]int, len(k.cages))
	for cell, cage := range k.cages {
		if cage != fixed {
			lists[cage], sums[cage] = lists[cage]+k.rules.CellName(cell), sums[cage]+int(k.solution[cell])
		}
	}
	terms := []byte(k.rules.Variant())
	for cage, list := range lists {
		if list != "" {
			terms = fmt.Appendf(terms, " cage=%d:%s", sums[cage], list)
		}
	}
	if err := k.use(string(terms)); err != nil {
		panic(err) // short cages that are read off a solution are always valid
	}
}

// judge makes the cages the generator's graph. It returns no cells if it proves that there is one
// solution, by singles if the recipe asks for that. If it finds a second solution, it returns
// the cells that differ. Otherwise it returns the cells that deduction leaves
// open, and the number of their candidates.
func (k *killer) judge(ctx context.Context) (undecided []int, open int) {
	k.useCages()
	if k.Singles || !k.solver.DerivesSums() {
		return k.openCells(k.solver.AfterSingles(k.puzzle))
	}
	cells, err := k.otherSolution(ctx, exact.Budget{Guesses: proofGuesses})
	if err != nil {
		return k.openCells(k.solver.AfterSums(k.puzzle))
	}
	return cells, 0
}

func (k *killer) openCells(left func(cell int) int) (cells []int, open int) {
	for cell := range k.puzzle {
		if count := left(cell); count > 1 {
			cells, open = append(cells, cell), open+count
		}
	}
	return cells, open
}

// climb keeps each redrawing that leaves one solution and no lower rating.
func (k *killer) climb(ctx context.Context) {
	if k.Climbs == 0 {
		return
	}
	limit, hardest := MaxRating(k.graph), k.graph
	best := k.rating(ctx, k.puzzle, limit)
	for step := 0; step < k.Climbs && best < limit && ctx.Err() == nil; step++ {
		before, rating := slices.Clone(k.cages), -1
		k.redraw(k.random.IntN(len(k.cages)), false)
		if undecided, _ := k.judge(ctx); len(undecided) == 0 {
			rating = k.rating(ctx, k.puzzle, limit)
		}
		if rating < best {
			k.cages = before
		} else {
			best, hardest = rating, k.graph
		}
	}
	k.adoptGraph(hardest)
}

// redraw replaces the cage of a cell, and about half of those beside the cell.
// If alone is set, the cell starts out in a cage of its own.
func (k *killer) redraw(cell int, alone bool) {
	doomed := []int{k.cages[cell]}
	for next := range neighbours(k.rules.Size(), cell) {
		if k.random.IntN(2) == 0 {
			doomed = append(doomed, k.cages[next])
		}
	}
	for cell, cage := range k.cages {
		if cage != fixed && slices.Contains(doomed, cage) {
			k.cages[cell] = uncaged
		}
	}
	if alone && k.cages[cell] == uncaged {
		k.cages[cell] = cell
	}
	k.grow()
}

// grow puts every uncaged cell in a cage. Each cage starts at a cell that is
// most hemmed in, so that few are left alone.
func (k *killer) grow() {
	left := k.cages.cellsOf(uncaged)
	k.random.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	for len(left) > 0 {
		first := slices.MinFunc(left, func(a, b int) int { return len(k.openings([]int{a})) - len(k.openings([]int{b})) })
		cells := []int{first}
		k.cages[first] = first
		for length := cageLengths[k.random.IntN(len(cageLengths))]; len(cells) < length; {
			openings := k.openings(cells)
			if len(openings) == 0 {
				break
			}
			next := openings[k.random.IntN(len(openings))]
			cells, k.cages[next] = append(cells, next), first
		}
		if len(cells) == 1 {
			k.joinNeighbour(first)
		}
		left = slices.DeleteFunc(left, func(cell int) bool { return k.cages[cell] != uncaged })
	}
}

// openings returns the uncaged cells that could extend a cage, once for each side that they share with it.
func (k *killer) openings(cells []int) (openings []int) {
	for _, cell := range cells {
		for next := range neighbours(k.rules.Size(), cell) {
			if k.cages[next] == uncaged && k.fits(cells, next) {
				openings = append(openings, next)
			}
		}
	}
	return openings
}

func (k *killer) fits(cells []int, added int) bool {
	return !slices.ContainsFunc(cells, func(cell int) bool { return k.solution[cell] == k.solution[added] })
}

// joinNeighbour moves a lone cell to the shortest cage beside it that has room, if one has.
func (k *killer) joinNeighbour(cell int) {
	shortest := longestCage
	for next := range neighbours(k.rules.Size(), cell) {
		if cage := k.cages[next]; cage >= 0 && cage != k.cages[cell] {
			if cells := k.cages.cellsOf(cage); len(cells) < shortest && k.fits(cells, cell) {
				k.cages[cell], shortest = cage, len(cells)
			}
		}
	}
}
