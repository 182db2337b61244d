package bitboard

import (
	"context"
	"math/bits"
)

// applySingles places naked and hidden singles, and nothing cleverer, until
// none is left. It reports whether every cell still has a candidate and every
// digit a cell in each unit. Cells outside g.open must have left their peers.
func (g *Grid) applySingles() bool {
	unplaced := g.open
	for changed := true; changed; {
		if !g.tally() {
			return false
		}
		changed = false
		for d := range g.digits {
			cells := &g.digits[d]
			hidden, ok := hiddenSingles(cells)
			if !ok {
				return false
			}
			for band := range 3 {
				singles := (hidden[band] | ^g.open[band]) & unplaced[band]
				for singles &= cells[band]; singles != 0; singles &= cells[band] & (singles - 1) {
					p := lowestPlace(band, singles)
					g.set(p, d)
					unplaced[band] &^= p.bit()
					changed = true
				}
			}
		}
	}
	return true
}

// hiddenSingles returns the cells that are alone in a unit, and whether every unit has a cell.
func hiddenSingles(cells *cellSet) (alone cellSet, ok bool) {
	var inColumn, twiceInColumn uint32
	for band, word := range cells[:3] {
		once, twice := overlap(word, rowStride, firstRow)
		inBox, twiceInBox := overlap(once, 1, boxStarts)
		if inBox != boxStarts || occupiedRows(word) != wholeBand {
			return alone, false
		}
		twiceInBox |= (twice | twice>>1 | twice>>2) & boxStarts
		alone[band] = aloneInRow(word) | word&^(twiceInBox*7*rowStarts)
		twiceInColumn |= twice | inColumn&once
		inColumn |= once
	}
	for band, word := range cells[:3] {
		alone[band] |= word &^ (twiceInColumn * rowStarts)
	}
	return alone, inColumn == firstRow
}

// overlap lays three fields of word on each other, and returns the bits set in one or more, and in two or more.
func overlap(word uint32, stride uint, field uint32) (once, twice uint32) {
	a, b, c := word, word>>stride, word>>(2*stride)
	return (a | b | c) & field, (a&b | (a|b)&c) & field
}

// SinglesSolve reports whether naked and hidden singles alone solve a puzzle.
func SinglesSolve(puzzle *[Cells]uint8) bool {
	g := unplaced(puzzle)
	return g.applySingles() && g.solved()
}

func unplaced(puzzle *[Cells]uint8) Grid {
	g := Grid{open: cellSet{wholeBand, wholeBand, wholeBand}}
	g.Load(puzzle)
	return g
}

// Rating counts the branch points, up to limit, in the whole tree of the search
// that applies singles and branches on the first cell with the fewest candidates.
func Rating(ctx context.Context, puzzle *[Cells]uint8, limit int) (int, error) {
	g := unplaced(puzzle)
	return g.branchPoints(ctx, 0, limit), ctx.Err()
}

// branchPoints adds those at and below g to count.
func (g *Grid) branchPoints(ctx context.Context, count, limit int) int {
	if count >= limit || !g.applySingles() || g.solved() {
		return count
	}
	count++
	if count%pollInterval == 0 && ctx.Err() != nil {
		return limit
	}
	p := g.firstWithFewest()
	for digits := g.candidates(p); digits != 0; digits &= digits - 1 {
		child := *g
		child.set(p, bits.TrailingZeros32(digits))
		count = child.branchPoints(ctx, count, limit)
	}
	return count
}
