package generate

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	// largestFreeJigsaw is the largest size at which random regions are filled quickly.
	largestFreeJigsaw = 11
	// tradesPerCell is enough for regions to forget the boxes that they start from.
	tradesPerCell = 100
	// Most random regions are filled or refuted well within regionBudget conflicts. Others are drawn again.
	regionBudget = 1000
	maxLayouts   = 2000
)

// neighbours yields the cells that share a side with cell.
func neighbours(size, cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		_ = (cell < size || yield(cell-size)) && (cell%size == 0 || yield(cell-1)) &&
			(cell%size == size-1 || yield(cell+1)) && (cell >= size*(size-1) || yield(cell+size))
	}
}

// regions has the region of each cell.
type regions []uint8

// blocks returns the usual boxes or, for a prime size, regions that are nearly boxes.
func blocks(size int) regions {
	height := int(math.Sqrt(float64(size)))
	if g, err := graph.OfSize(size); err == nil {
		height, _ = g.Box()
	}
	r, counted := make(regions, size*size), 0
	for top := 0; top < size; top += height {
		for col := range size {
			for row := top; row < min(top+height, size); row++ {
				r[row*size+col], counted = uint8(counted/size), counted+1
			}
		}
	}
	return r
}

// isWhole reports whether all of the region of cell can be reached from it.
func (r regions) isWhole(size, cell int) bool {
	reached := append(make([]int, 0, graph.MaxSize), cell)
	for i := 0; i < len(reached); i++ {
		for next := range neighbours(size, reached[i]) {
			if r[next] == r[cell] && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return len(reached) == size
}

func (r regions) term() string {
	labels := []byte("regions=")
	for _, region := range r {
		labels = append(labels, 'a'+region)
	}
	return string(labels)
}

// tradeCells returns random connected regions. Neighbouring regions trade two
// cells at a time, which must hold the same digit on the board, if there is one.
func (c *generator) tradeCells(board []uint8) regions {
	size := c.Graph.Size()
	r := blocks(size)
	var others []int
	for range tradesPerCell * len(r) {
		cell := c.random.IntN(len(r))
		others = slices.AppendSeq(others[:0], neighbours(size, cell))
		region := r[others[c.random.IntN(len(others))]]
		if region == r[cell] {
			continue
		}
		others = others[:0]
		for other := range r {
			if r[other] == region && (board == nil || board[other] == board[cell]) {
				others = append(others, other)
			}
		}
		other := others[c.random.IntN(len(others))]
		r[cell], r[other] = r[other], r[cell]
		if !r.isWhole(size, other) || !r.isWhole(size, cell) {
			r[cell], r[other] = r[other], r[cell]
		}
	}
	return r
}

// fillJigsaw draws regions, and fills the board under them and the recipe's other rules.
func (c *generator) fillJigsaw(ctx context.Context) error {
	size, rules := c.Graph.Size(), strings.TrimPrefix(c.Graph.Variant(), "latin")
	if size > largestFreeJigsaw {
		// Here the board comes first, with boxes, and the regions are bent to suit it.
		if err := c.use(rules); err != nil {
			return err
		}
		if err := c.fillBoard(ctx); err != nil {
			return err
		}
		return c.use(c.tradeCells(c.solution).term() + rules)
	}
	for range maxLayouts {
		if err := c.use(c.tradeCells(nil).term() + rules); err != nil {
			return err
		}
		if !isJigsaw(c.graph) {
			continue
		}
		clear(c.solution)
		if found, _ := c.solver.Complete(ctx, c.random, c.solution, regionBudget); found || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return c.errNoBoard("none of many random regions could be filled")
}

// isJigsaw rejects the random regions that, on a small board, turn out to be boxes, rows or columns.
func isJigsaw(g *graph.Graph) bool {
	size, corner := g.Size(), g.RegionOf(0)
	boxRows, _ := g.Box()
	return boxRows == 0 && g.RegionOf(size-1) != corner && g.RegionOf(size*(size-1)) != corner
}
