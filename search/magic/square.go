package magic

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// MaxOrder is the most rows that a square may have.
const MaxOrder = 32

// Square is an arrangement of different numbers from 1 to n², perhaps with
// blanks. It is an immutable value, and equal squares compare equal with ==.
// The zero Square has no cells, and every search refuses it.
type Square struct {
	order int
	cells string // two bytes a cell, in row order
}

// Empty returns the square of the given order with every cell blank.
func Empty(order int) (Square, error) {
	if order < 1 || order > MaxOrder {
		return Square{}, fmt.Errorf("no square of order %d: the orders run from 1 to %d", order, MaxOrder)
	}
	return squareOf(order, make([]int, order*order)), nil
}

func squareOf(order int, numbers []int) Square {
	cells := make([]byte, 0, 2*len(numbers))
	for _, number := range numbers {
		cells = binary.BigEndian.AppendUint16(cells, uint16(number))
	}
	return Square{order, string(cells)}
}

// Order is the number of rows, and of columns.
func (s Square) Order() int { return s.order }

// Numbers returns a copy of the cells in row order, with 0 for a blank.
func (s Square) Numbers() []int {
	numbers := make([]int, len(s.cells)/2)
	for cell := range numbers {
		numbers[cell] = int(s.cells[2*cell])<<8 | int(s.cells[2*cell+1])
	}
	return numbers
}

// Hopeless applies the textbook rule: some full line has the wrong sum. A
// square that is not hopeless may still have no completion.
func (s Square) Hopeless() bool { return arrange(s).hopeless() }

// IsMagic reports whether s is full and every line has the right sum.
func (s Square) IsMagic() bool {
	return s.order > 0 && !slices.Contains(s.Numbers(), 0) && !s.Hopeless()
}
