package graph

import (
	"errors"
	"fmt"
	"math/bits"
)

// ClashError reports two peers that hold the same digit.
type ClashError struct {
	Board         Board
	First, Second int // cells, with First < Second
}

func (e *ClashError) Error() string {
	g := e.Board.graph
	return fmt.Sprintf("%s and %s clash: both hold %c",
		g.CellName(e.First), g.CellName(e.Second), symbols[e.Board.At(e.First)])
}

var errNoBoard = errors.New("no board")

// Check returns a [*ClashError] for the first two peers that hold the same
// digit, and nil if there are none. The zero Board is an error too.
func (b Board) Check() error {
	if b.IsZero() {
		return errNoBoard
	}
	if b.clashFree() {
		return nil
	}
	return b.firstClash()
}

// clashFree is the fast twin of firstClash, run on every puzzle that is read.
// Without a clash, each filled cell adds a new digit to each of its three units.
func (b Board) clashFree() bool {
	size, boxCols, digits := b.graph.size, b.graph.boxCols, b.digits
	var cols, boxes [MaxSize]uint32 // sets of digits, in which bit 0 is the blank
	distinct := 0
	for band := 0; band < size; band += b.graph.boxRows {
		for range b.graph.boxRows {
			var row uint32
			for col, box := 0, band; col < size; box++ {
				var part uint32
				for end := col + boxCols; col < end; col++ {
					bit := uint32(1) << (digits[col] & 31)
					cols[col] |= bit
					part |= bit
				}
				boxes[box] |= part
				row |= part
			}
			distinct += bits.OnesCount32(row >> 1)
			digits = digits[size:]
		}
	}
	for i := range size {
		distinct += bits.OnesCount64(uint64(cols[i]>>1)<<32 | uint64(boxes[i]>>1))
	}
	return distinct == 3*b.Clues()
}

func (b Board) firstClash() error {
	var seen [3 * MaxSize]uint32
	for cell, units := range b.graph.unitsOf {
		bit := uint32(1) << (b.digits[cell] & 31) &^ 1 // a blank has no bit
		if (seen[units[0]]|seen[units[1]]|seen[units[2]])&bit != 0 {
			return b.clashAt(cell)
		}
		seen[units[0]] |= bit
		seen[units[1]] |= bit
		seen[units[2]] |= bit
	}
	return nil
}

func (b Board) clashAt(cell int) error {
	for _, peer := range b.graph.peers[cell] {
		if b.digits[peer] == b.digits[cell] {
			return &ClashError{Board: b, First: peer, Second: cell}
		}
	}
	return nil
}

// Solves reports whether b is full, breaks no rule and keeps every given of puzzle.
func (b Board) Solves(puzzle Board) bool {
	if b.graph != puzzle.graph {
		return false
	}
	for cell := range len(b.digits) {
		digit, given := b.digits[cell], puzzle.digits[cell]
		if digit == 0 || given != 0 && given != digit {
			return false
		}
	}
	return b.Check() == nil
}
