package bitboard

// A triad is the three cells that a box shares with a row or a column. Within a
// band, a digit takes one triad from each row and each box, so a triad that is
// part of no such choice loses the digit. The same goes for the columns of a
// stack. This one rule covers locked candidates and the removal of a placed
// digit from its box and column, and turns every hidden single into one in a row.

// triadsOfRow maps a row to a bit for each box in which it has a candidate.
var triadsOfRow = func() (table [512]uint8) {
	for row := range table {
		for box := range 3 {
			if row>>(3*box)&7 != 0 {
				table[row] |= 1 << box
			}
		}
	}
	return table
}()

// usableTriads maps the triads of three rows to the cells of the usable ones.
var usableTriads = func() (table [512]uint32) {
	for _, boxes := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		var chosen int
		var cells uint32
		for row, box := range boxes {
			chosen |= 1 << (3*row + box)
			cells |= 7 << (row*rowStride + 3*box)
		}
		for triads := range table {
			if triads&chosen == chosen {
				table[triads] |= cells
			}
		}
	}
	return table
}()

// lockBand narrows one digit in one band, given the cells with one candidate.
func lockBand(word, settled uint32) uint32 {
	// Of two settled cells in a row only the first keeps the digit, which
	// leaves the other empty for tally to find.
	placed := word & settled
	word &^= occupiedRows(placed) &^ (placed &^ (placed | rowCarries - rowStarts))
	triads := uint(triadsOfRow[word&firstRow]) | uint(triadsOfRow[word>>rowStride&firstRow])<<3 |
		uint(triadsOfRow[word>>(2*rowStride)&firstRow])<<6
	return word & usableTriads[triads&511]
}

// otherColumns marks each column by whether the band has a candidate in the
// next column of the same box, and in the one after that, going round.
func otherColumns(word uint32) (next, last uint32) {
	columns := word | word>>rowStride | word>>(2*rowStride)
	return columns>>1&(3*boxStarts) | columns&boxStarts<<2, columns>>2&boxStarts | columns&(3*boxStarts)<<1
}

// propagatePlain applies singles and locked candidates until nothing changes,
// and reports whether the grid may still have a solution.
func (g *Grid) propagatePlain() bool {
	var seen [9]cellSet // each digit as it was when last looked at
	var wasOpen cellSet
	for changed := true; changed; wasOpen = g.open {
		if !g.tally() {
			return false
		}
		changed = false
		fresh0, fresh1, fresh2 := wasOpen[0]&^g.open[0], wasOpen[1]&^g.open[1], wasOpen[2]&^g.open[2]
		for d := range g.digits {
			cells, was := &g.digits[d], &seen[d]
			a, b, c := cells[0], cells[1], cells[2]
			if (a^was[0])|(b^was[1])|(c^was[2])|a&fresh0|b&fresh1|c&fresh2 == 0 && a != 0 {
				continue
			}
			was[0], was[1], was[2], changed = a, b, c, true
			a, b, c = lockBand(a, ^g.open[0]), lockBand(b, ^g.open[1]), lockBand(c, ^g.open[2])
			if a == 0 || b == 0 || c == 0 {
				return false
			}
			hidden0, hidden1, hidden2 := aloneInRow(a)&g.open[0], aloneInRow(b)&g.open[1], aloneInRow(c)&g.open[2]
			if hidden0|hidden1|hidden2 != 0 {
				for other := range g.digits {
					cells := &g.digits[other]
					cells[0] &^= hidden0
					cells[1] &^= hidden1
					cells[2] &^= hidden2
				}
			}
			a1, a2 := otherColumns(a)
			b1, b2 := otherColumns(b)
			c1, c2 := otherColumns(c)
			cells[0] = a & ((b1&c2 | b2&c1) * rowStarts)
			cells[1] = b & ((a1&c2 | a2&c1) * rowStarts)
			cells[2] = c & ((a1&b2 | a2&b1) * rowStarts)
		}
	}
	return true
}
