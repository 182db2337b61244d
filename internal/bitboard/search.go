package bitboard

import "math/bits"

// pollInterval is how many branch points pass between two looks at a context.
const pollInterval = 1024

// Search is a depth-first search that can be paused. It is large, so reuse it.
type Search struct {
	// stack holds the grids still to be searched. Each guess settles a cell,
	// so there is at most one for each cell.
	stack [Cells + 1]Grid
	depth int
	// Guesses counts the guesses since Start.
	Guesses int
	// InOrder makes this search guess in the first cell with the fewest
	// candidates, instead of the most promising one. Start clears it.
	InOrder bool
}

// Start begins a new search, and returns its root for the caller to fill.
func (s *Search) Start() *Grid {
	s.depth, s.Guesses, s.InOrder = 1, 0, false
	return &s.stack[0]
}

// Grid is the solution that Next has just found.
func (s *Search) Grid() *Grid { return &s.stack[s.depth] }

// Next looks for another solution, and pauses once Guesses has reached limit. It may then be called again.
func (s *Search) Next(limit int) (found, paused bool) {
	for s.depth > 0 {
		g := &s.stack[s.depth-1]
		switch {
		case !g.propagate():
			s.depth--
		case g.solved():
			s.depth--
			return true, false
		case s.Guesses >= limit:
			return false, true
		default:
			s.Guesses++
			p := g.bestGuess(s.InOrder)
			d := bits.TrailingZeros32(g.candidates(p))
			child := &s.stack[s.depth]
			*child = *g
			child.set(p, d)
			g.digits[d][p.band()] &^= p.bit()
			s.depth++
		}
	}
	return false, false
}

// bestGuess returns the cell with two candidates that has the most open peers,
// since either digit then removes many candidates.
func (g *Grid) bestGuess(inOrder bool) place {
	if inOrder || g.pairs[0]|g.pairs[1]|g.pairs[2] == 0 {
		return g.firstWithFewest()
	}
	open01, open2 := uint64(g.open[0])|uint64(g.open[1])<<32, g.open[2]
	top := 0
	for band, word := range g.pairs[:3] {
		for ; word != 0; word &= word - 1 {
			p := lowestPlace(band, word)
			peers := &peersAt[p]
			score := bits.OnesCount64(open01&(uint64(peers[0])|uint64(peers[1])<<32)) + bits.OnesCount32(open2&peers[2])
			top = max(top, score<<8|int(p))
		}
	}
	return place(top)
}
