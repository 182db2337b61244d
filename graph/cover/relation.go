package cover

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// Different has variables take different values, by an at-most-one unit for each value.
func (b *Builder) Different(variables ...Variable) {
	var unit []Candidate
	for value := 0; value == 0 || len(unit) > 0; value++ {
		unit = unit[:0]
		for _, v := range variables {
			if value < b.valuesOf(v) {
				unit = append(unit, v.Is(value))
			}
		}
		b.AtMostOne(unit...)
	}
}

// Relation allows two variables only the pairs of values for which allowed is true.
//
// For each value of one, all that it forbids in the other make an at-most-one unit,
// together with every value of its own that forbids as much. That is done both ways round.
func (b *Builder) Relation(x, y Variable, allowed func(xValue, yValue int) bool) {
	if x == y {
		b.failf("a relation needs two variables, and has variable %d twice", x)
	}
	xValues, yValues := b.valuesOf(x), b.valuesOf(y)
	if xValues*yValues > MaxJoins {
		b.failf("%w: a relation has more than %d pairs of values", ErrTooLarge, MaxJoins)
	}
	if b.err != nil {
		return
	}
	xForbids, yForbids := newBitRows(xValues, yValues), newBitRows(yValues, xValues)
	for i := range xValues {
		for j := range yValues {
			if !allowed(i, j) {
				xForbids.set(i, j)
				yForbids.set(j, i)
			}
		}
	}
	first := b.atMostOne.Len()
	b.forbid(x, y, xForbids, first)
	b.forbid(y, x, yForbids, first)
}

// forbid adds a relation's unit for each value of x that forbids something, unless that unit is among those from first on.
func (b *Builder) forbid(x, y Variable, forbids bitRows, first int) {
	for value := range b.valuesOf(x) {
		unit := b.scratch[:0]
		for other := range b.valuesOf(y) {
			if forbids.has(value, other) {
				unit = append(unit, y.Is(other))
			}
		}
		if len(unit) == 0 {
			continue
		}
		for alike := range b.valuesOf(x) {
			if forbids.includes(alike, value) {
				unit = append(unit, x.Is(alike))
			}
		}
		b.scratch = unit
		if b.err == nil {
			b.AtMostOne(unit...)
			dropRepeat(&b.atMostOne, first)
		}
	}
}

// dropRepeat removes the last list if it equals an earlier one, from first on.
func dropRepeat(l *lists.Of[int32], first int) {
	for i, last := first, l.Len()-1; i < last; i++ {
		if slices.Equal(l.At(i), l.At(last)) {
			l.Drop()
			return
		}
	}
}

// bitRows is a matrix of bits.
type bitRows struct {
	words []uint64
	width int
}

func newBitRows(rows, columns int) bitRows {
	width := (columns + 63) / 64
	return bitRows{make([]uint64, rows*width), width}
}

func (m bitRows) set(row, column int) { m.words[row*m.width+column/64] |= 1 << (column % 64) }

func (m bitRows) has(row, column int) bool { return m.words[row*m.width+column/64]>>(column%64)&1 != 0 }

// includes reports whether one row has every bit of another.
func (m bitRows) includes(row, other int) bool {
	for i := range m.width {
		if m.words[other*m.width+i]&^m.words[row*m.width+i] != 0 {
			return false
		}
	}
	return true
}

// Table allows some variables only the values of one of the rows, each of which has a
// value for every variable. It returns a new auxiliary variable whose values are the rows. It adds,
// for each variable and value, an exact unit of the rows with that value and the
// variable's other values. Without rows the problem has no solution.
func (b *Builder) Table(variables []Variable, rows [][]int) (table Variable) {
	b.checkTable(variables, rows)
	if b.err != nil {
		return table
	}
	table = b.Auxiliary(max(len(rows), 1), variables[0])
	if len(rows) == 0 {
		b.ExactlyOne()
		return table
	}
	for column, v := range variables {
		units := make([][]Candidate, b.valuesOf(v))
		for i, row := range rows {
			if b.err == nil {
				units[row[column]] = append(units[row[column]], table.Is(i))
			}
		}
		for value, unit := range units {
			for other := range b.valuesOf(v) {
				if other != value {
					unit = append(unit, v.Is(other))
				}
			}
			b.ExactlyOne(unit...)
		}
	}
	return table
}

func (b *Builder) checkTable(variables []Variable, rows [][]int) {
	if len(variables) == 0 {
		b.failf("a table needs a variable")
	}
	for i, row := range rows {
		if len(row) != len(variables) {
			b.failf("row %d of a table has %d values for %d variables", i, len(row), len(variables))
			return
		}
		for column, value := range row {
			if !has(b.starts, variables[column].Is(value)) {
				b.failf("row %d of a table gives variable %d the value %d, which it does not have", i, variables[column], value)
			}
		}
	}
	// A repeated row would have each of its solutions counted twice.
	if sorted := slices.SortedFunc(slices.Values(rows), slices.Compare); len(slices.CompactFunc(sorted, slices.Equal)) < len(rows) {
		b.failf("a table has the same row twice")
	}
}
