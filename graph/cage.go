package graph

import (
	"fmt"
	"iter"
	"slices"
)

// MaxCageSets is the most sets of digits that may have the size and sum of a
// cage. Every cage on a board of up to 18x18 is within it, and on larger boards
// every cage of up to 5 cells.
const MaxCageSets = 2000

// anyCageFits is the largest size on which no cage passes MaxCageSets.
const anyCageFits = 18

// cage holds different digits that add up to sum.
type cage struct {
	sum   int
	cells []int // ascending
}

// Cages is the number of cages. They are in the order of their first cells.
func (g *Graph) Cages() int { return len(g.cages) }

// Cage yields the cells of a cage in ascending order.
func (g *Graph) Cage(cage int) iter.Seq[int] { return slices.Values(g.cages[cage].cells) }

// CageSum is what the digits of a cage add up to.
func (g *Graph) CageSum(cage int) int { return g.cages[cage].sum }

// CageOf returns the cage of a cell, or -1 if it is in none.
func (g *Graph) CageOf(cell int) int {
	if g.cageOf == nil {
		return -1
	}
	return int(g.cageOf[cell])
}

// CageSets yields, in ascending order, the sets of digits that have the size
// and sum of a cage. Bit 0 of a set stands for the digit 1.
func (g *Graph) CageSets(cage int) iter.Seq[uint32] { return g.cages[cage].sets(g.size) }

func (c cage) sets(size int) iter.Seq[uint32] {
	return func(yield func(uint32) bool) { extendSet(0, len(c.cells), c.sum, size, yield) }
}

// extendSet yields set with every choice of count digits, up to top, that add up to sum.
func extendSet(set uint32, count, sum, top int, yield func(uint32) bool) bool {
	if count == 0 {
		return yield(set)
	}
	for digit := count; digit <= top; digit++ {
		least, most := sumRange(count-1, digit-1)
		if rest := sum - digit; rest >= least && rest <= most &&
			!extendSet(set|1<<(digit-1), count-1, rest, digit-1, yield) {
			return false
		}
	}
	return true
}

// sumRange bounds the sum of count different digits up to top. Every sum between occurs.
func sumRange(count, top int) (least, most int) {
	least = count * (count + 1) / 2
	return least, least + count*(top-count)
}

func (c cage) check(size int) error {
	count := len(c.cells)
	if count > size {
		return fmt.Errorf("%d cells cannot hold different digits from 1 to %d", count, size)
	}
	if least, most := sumRange(count, size); c.sum < least || c.sum > most {
		return fmt.Errorf("the sum %d is impossible: on a %dx%d board this cage adds up to between %d and %d",
			c.sum, size, size, least, most)
	}
	if size <= anyCageFits {
		return nil
	}
	sets := 0
	for range c.sets(size) {
		sets++
		if sets > MaxCageSets {
			return fmt.Errorf("more than %d sets of digits fit this cage, which is the limit; a cage of up to 5 cells is always within it", MaxCageSets)
		}
	}
	return nil
}

// CheckTotal returns an error if cages cover the whole board, and their sums do not add up
// to those of its rows. No board of such a graph has a solution.
func (g *Graph) CheckTotal() error {
	total, cells, want := 0, 0, g.Cells()*(g.size+1)/2
	for _, c := range g.cages {
		total, cells = total+c.sum, cells+len(c.cells)
	}
	if cells == g.Cells() && total != want {
		return fmt.Errorf("the cages add up to %d, but must make %d", total, want)
	}
	return nil
}
