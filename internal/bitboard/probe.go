package bitboard

import (
	"iter"
	"math/bits"
)

// To probe a candidate is to place it and apply singles and locked candidates.
// If that leaves some cell or unit without a choice, the probe refutes it.

// OpenCandidates counts the candidates of the unsettled cells of a simplified grid.
func (g *Grid) OpenCandidates() (count int) {
	for d := range g.digits {
		for band, word := range g.digits[d][:3] {
			count += bits.OnesCount32(word & g.open[band])
		}
	}
	return count
}

// refuted yields the candidates of a simplified grid that a probe refutes, as a
// place and a digit's index. The grid may be narrowed meanwhile.
func (g *Grid) refuted() iter.Seq2[place, int] {
	return func(yield func(place, int) bool) {
		for d := range g.digits {
			for band := range 3 {
				cells := &g.digits[d][band]
				for word := *cells & g.open[band]; word != 0; word &= (word - 1) & *cells & g.open[band] {
					p, probe := lowestPlace(band, word), *g
					probe.set(p, d)
					if !probe.propagate() && !yield(p, d) {
						return
					}
				}
			}
		}
	}
}

// Refutable counts, up to limit, the candidates of a simplified grid that a probe refutes.
func (g *Grid) Refutable(limit int) (count int) {
	for range g.refuted() {
		count++
		if count >= limit {
			break
		}
	}
	return count
}

// Probed returns what is left of a solvable, simplified grid when refuted
// candidates have been removed until there are no more.
func (g Grid) Probed() Grid {
	for changed := true; changed; {
		changed = false
		for p, d := range g.refuted() {
			g.digits[d][p.band()] &^= p.bit()
			g.propagate()
			changed = true
		}
	}
	return g
}
