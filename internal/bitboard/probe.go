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

// Prober probes one grid after another. It first tries the candidates that it has lately
// refuted, which changes no result, and saves most of the work on grids that are alike.
type Prober struct{ suspects [9]cellSet }

// refuted yields the candidates of a simplified grid that a probe refutes, as a
// place and a digit's index. If the grid is narrowed meanwhile, it may miss some.
func (pr *Prober) refuted(g *Grid) iter.Seq2[place, int] {
	return func(yield func(place, int) bool) {
		untried := g.digits
		for _, others := range [...]uint32{0, wholeBand} {
			for d := range untried {
				for band := range 3 {
					left, suspects := &untried[d][band], &pr.suspects[d][band]
					for word := *left & g.open[band] & (*suspects | others); word != 0; word &= *left & g.digits[d][band] {
						p := lowestPlace(band, word)
						*left &^= p.bit()
						*suspects &^= p.bit()
						if g.survives(p, d, &untried) {
							continue
						}
						*suspects |= p.bit()
						if !yield(p, d) {
							return
						}
					}
				}
			}
		}
	}
}

// survives probes a candidate. If that holds, so would a probe of each candidate that it
// settles, and it takes those out of untried.
func (g *Grid) survives(p place, d int, untried *[9]cellSet) bool {
	probe := *g
	probe.set(p, d)
	if !probe.propagate() {
		return false
	}
	for d := range untried {
		for band := range 3 {
			untried[d][band] &^= probe.digits[d][band] &^ probe.open[band]
		}
	}
	return true
}

// Refutable counts, up to limit, the candidates of a simplified grid that a probe refutes.
func (pr *Prober) Refutable(g *Grid, limit int) (count int) {
	for range pr.refuted(g) {
		count++
		if count >= limit {
			break
		}
	}
	return count
}

// Resists reports whether a solvable, simplified grid still has so many open candidates
// when refuted ones have been removed until there are no more.
func (pr *Prober) Resists(g Grid, candidates int) bool {
	for changed := true; changed; {
		changed = false
		for p, d := range pr.refuted(&g) {
			g.digits[d][p.band()] &^= p.bit()
			g.propagate()
			if g.OpenCandidates() < candidates {
				return false
			}
			changed = true
		}
	}
	return g.OpenCandidates() >= candidates
}
