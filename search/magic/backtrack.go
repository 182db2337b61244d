package magic

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// Backtrack yields every magic square that completes start, each once and
// always in the same order. The error of ctx ends the stream.
func (s Solver) Backtrack(ctx context.Context, start Square) iter.Seq2[Square, error] {
	return s.stream(ctx, start, func(r *run, yield func(Square) bool) bool {
		// One bad early guess can lead into a vast barren branch, so the search starts
		// over, with a larger budget, until it has one. Nothing has been yielded by
		// then, so nothing is repeated. The budget of a small square grows faster,
		// because its search may have to run to the end to show that there is none.
		n := float64(start.order)
		random := rand.New(rand.NewPCG(1, 1))
		for budget := 300 + 2*n*n; ; budget *= 1 + 4/n {
			b := newBacktracker(r, start, func(a *arrangement) bool { return yield(a.square()) })
			b.random, b.restartAt, r.Share = random, r.Checked+int64(budget), 0
			if finished := b.search(0, 1); finished || r.Found > 0 || ctx.Err() != nil {
				return finished
			}
		}
	})
}

// backtracker is one pass over the tree that a pruner leaves.
type backtracker struct {
	*run
	*pruner
	found     func(*arrangement) bool // reports whether to go on
	restartAt int64                   // the value of Checked at which to stop, unless a square was found
	random    *rand.Rand              // nil leaves the candidates ascending
	buffers   [][]int                 // for each depth, room for the candidates
	costs     []float64               // for each number
}

func newBacktracker(r *run, start Square, found func(*arrangement) bool) *backtracker {
	cells := start.order * start.order
	b := &backtracker{run: r, pruner: newPruner(start), found: found, restartAt: math.MaxInt64, costs: make([]float64, cells+1)}
	for depth := range cells + 1 {
		b.buffers = append(b.buffers, make([]int, cells-depth))
	}
	return b
}

// search walks the arrangement's branch, which is share of the whole tree, and
// reports whether it reached the end.
func (b *backtracker) search(depth int, share float64) bool {
	if b.Found == 0 && b.Checked >= b.restartAt || !b.check() {
		return false
	}
	cell, candidates, magic := b.choose(b.buffers[depth])
	if len(candidates) == 0 {
		b.Share += share
	}
	if magic {
		b.Found++
		return b.found(b.arrangement)
	}
	if b.random != nil && len(candidates) > 2 {
		b.sortByPromise(cell, candidates)
	}
	for _, number := range candidates {
		b.place(cell, number)
		if !b.search(depth+1, share/float64(len(candidates))) {
			return false
		}
		b.clear(cell)
	}
	return true
}

// sortByPromise puts first the numbers that keep the cell's lines near their
// fair share and that lie far from the mean. The last blanks then get numbers
// close to one another, which can make the missing sums in the most ways.
func (b *backtracker) sortByPromise(cell int, candidates []int) {
	free := float64(len(b.free))
	mean := float64(b.most(len(b.free))) / free
	jitter := 0.1 * math.Sqrt(free) // so that each restart takes another path
	for _, number := range candidates {
		offset := float64(number) - mean + jitter*b.random.NormFloat64()
		cost := -offset * offset
		for _, i := range b.linesOf[cell] {
			l := b.lines[i]
			imbalance := float64(l.missing) - float64(l.blanks)*mean - offset
			cost += imbalance * imbalance / float64(l.blanks-1)
		}
		b.costs[number] = cost
	}
	slices.SortFunc(candidates, func(x, y int) int { return cmp.Compare(b.costs[x], b.costs[y]) })
}
