// Package bitboard searches 9x9 boards with a word of candidates for each digit
// and band, a band being three rows. It allocates nothing.
//
// Cells are numbered from 0 in row order, and digits from 1, as in package graph.
package bitboard

import "math/bits"

// Cells is the number of cells of the only board that this package knows.
const Cells = 81

// A word holds the three rows of a band, ten bits apart. The spare bit above
// each row catches carries, so that one sum works on all three rows.
const (
	rowStride  = 10
	firstRow   = 1<<9 - 1
	rowStarts  = 1 | 1<<rowStride | 1<<(2*rowStride)
	rowCarries = rowStarts << 9
	wholeBand  = firstRow * rowStarts
	boxStarts  = 0b001_001_001 // within a row
)

// cellSet is a set of cells: a word for each band, and one that pads to 128 bits.
type cellSet [4]uint32

// place is a cell as its position in a cellSet: 32 times its band, plus its bit.
type place uint8

func (p place) band() int   { return int(p >> 5 & 3) }
func (p place) bit() uint32 { return 1 << (p & 31) }

func lowestPlace(band int, word uint32) place { return place(band<<5 | bits.TrailingZeros32(word)) }

var placeOf, cellAt, peersAt = func() (placeOf [Cells]place, cellAt [256]uint8, peersAt [256]cellSet) {
	for cell := range Cells {
		band, row, col := cell/27, cell/9%3, cell%9
		p := place(band<<5 + row*rowStride + col)
		placeOf[cell], cellAt[p] = p, uint8(cell)
		column := uint32(rowStarts) << col
		peersAt[p] = cellSet{column, column, column}
		peersAt[p][band] = (firstRow<<(row*rowStride) | 7*rowStarts<<(col/3*3)) &^ p.bit()
	}
	return placeOf, cellAt, peersAt
}()

// Grid holds, for each digit, the cells where it is still a candidate.
type Grid struct {
	digits [9]cellSet
	_      cellSet // pads the digits to five vectors
	// open and pairs are the cells with at least two candidates and with exactly
	// two, as the last propagation left them.
	open, pairs cellSet
}

// Load sets g to a puzzle, with 0 for a blank. Givens that clash leave a grid
// without solutions.
func (g *Grid) Load(puzzle *[Cells]uint8) {
	var holding [16]cellSet
	for i := range 27 {
		bit := placeOf[i].bit()
		holding[puzzle[i]&15][0] |= bit
		holding[puzzle[27+i]&15][1] |= bit
		holding[puzzle[54+i]&15][2] |= bit
	}
	blank := &holding[0]
	for d := range g.digits {
		given := &holding[d+1]
		g.digits[d] = cellSet{given[0] | blank[0], given[1] | blank[1], given[2] | blank[2]}
	}
}

// Simplified returns what is left of a solvable puzzle when a first guess is due.
func Simplified(puzzle *[Cells]uint8) (g Grid) {
	g.Load(puzzle)
	g.propagate()
	return g
}

// Candidates has bit d-1 set for each digit d that a cell may hold.
func (g *Grid) Candidates(cell int) uint32 { return g.candidates(placeOf[cell]) }

// Exclude removes one candidate.
func (g *Grid) Exclude(cell int, digit uint8) {
	p := placeOf[cell]
	g.digits[digit-1][p.band()] &^= p.bit()
}

// Read writes out the digits of a solved grid.
func (g *Grid) Read(solution *[Cells]uint8) {
	for d := range g.digits {
		for band, word := range g.digits[d][:3] {
			for ; word != 0; word &= word - 1 {
				solution[cellAt[lowestPlace(band, word)]] = uint8(d + 1)
			}
		}
	}
}

// set puts the digit of index d in a cell, and takes it from the cell's peers.
func (g *Grid) set(p place, d int) {
	band, bit, peers := p.band(), p.bit(), &peersAt[p]
	for other := range g.digits {
		g.digits[other][band] &^= bit
	}
	cells := &g.digits[d]
	cells[band] |= bit
	cells[0] &^= peers[0]
	cells[1] &^= peers[1]
	cells[2] &^= peers[2]
}

// candidates returns a bit for each digit index that a cell may still hold.
func (g *Grid) candidates(p place) (mask uint32) {
	for d := range g.digits {
		mask |= g.digits[d][p.band()] >> (p & 31) & 1 << d
	}
	return mask
}

// tally updates open and pairs, and reports whether every cell has a candidate.
func (g *Grid) tally() bool {
	for band := range 3 {
		var once, twice, thrice uint32
		for d := range g.digits {
			word := g.digits[d][band]
			thrice |= twice & word
			twice |= once & word
			once |= word
		}
		if once != wholeBand {
			return false
		}
		g.open[band], g.pairs[band] = twice, twice&^thrice
	}
	return true
}

func (g *Grid) solved() bool { return g.open[0]|g.open[1]|g.open[2] == 0 }

// firstWithFewest returns the first of the open cells that have the fewest candidates.
func (g *Grid) firstWithFewest() (best place) {
	for band, word := range g.pairs[:3] {
		if word != 0 {
			return lowestPlace(band, word)
		}
	}
	fewest := 10
	for band, word := range g.open[:3] {
		for ; word != 0 && fewest > 3; word &= word - 1 {
			p := lowestPlace(band, word)
			if n := bits.OnesCount32(g.candidates(p)); n < fewest {
				best, fewest = p, n
			}
		}
	}
	return best
}

// occupiedRows returns the whole of each row in which word has a bit.
func occupiedRows(word uint32) uint32 {
	carries := (word + wholeBand) & rowCarries
	return carries - carries>>9
}

// aloneInRow returns the bits of word that have their row to themselves. No row may be empty.
func aloneInRow(word uint32) uint32 { return word &^ occupiedRows(word&(word-rowStarts)) }
