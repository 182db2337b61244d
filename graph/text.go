package graph

import (
	"fmt"
	"math"
	"unicode/utf8"
)

const symbols = ".123456789ABCDEFGHIJKLMNOP"

// Parse reads the form that [Board.String] writes, and also takes 0 for a
// blank. The length gives the size. The digits may clash; see [Board.Check].
// Package dataset reads the many other forms in which puzzles are kept.
func Parse(line string) (Board, error) {
	g := withCells(len(line))
	if g == nil {
		return Board{}, parseError(line)
	}
	var buffer [MaxSize * MaxSize]uint8
	digits, size := buffer[:len(line)], uint8(g.size)
	for cell := range digits {
		digit := digitOf[line[cell]]
		if digit > size {
			return Board{}, parseError(line)
		}
		digits[cell] = digit
	}
	return Board{g, string(digits)}, nil
}

// withCells returns the usual graph that has so many cells, or nil.
func withCells(cells int) *Graph {
	if g, err := OfSize(int(math.Sqrt(float64(cells)))); err == nil && g.Cells() == cells {
		return g
	}
	return nil
}

// parseError says why line is no board, counting in characters rather than bytes.
func parseError(line string) error {
	cells := utf8.RuneCountInString(line)
	g := withCells(cells)
	if g == nil {
		return fmt.Errorf("%d characters, but a 9x9 board has 81 (other sizes have 16, 36, 144, 256 or 625)", cells)
	}
	cell := 0
	for int(digitOf[line[cell]]) <= g.size {
		cell++
	}
	stray, _ := utf8.DecodeRuneInString(line[cell:])
	return fmt.Errorf("character %d (%s) is %q, which is neither a blank nor a digit of a %dx%d board",
		cell+1, g.CellName(cell), stray, g.size, g.size)
}

// digitOf maps a byte to its digit, or to a value above MaxSize.
var digitOf = func() (table [256]uint8) {
	for i := range table {
		table[i] = math.MaxUint8
	}
	for digit := range uint8(len(symbols)) {
		table[symbols[digit]] = digit
	}
	table['0'] = 0
	return table
}()

// String returns the cells in row order: "." for a blank, then 1-9, then A-P.
func (b Board) String() string {
	return string(b.appendLine(make([]byte, 0, len(b.digits))))
}

// AppendText appends the form of [Board.String] to text. It never fails.
func (b Board) AppendText(text []byte) ([]byte, error) { return b.appendLine(text), nil }

// MarshalText returns the form of [Board.String].
func (b Board) MarshalText() ([]byte, error) { return b.AppendText(nil) }

// UnmarshalText reads what [Parse] reads. Empty text is the zero Board.
func (b *Board) UnmarshalText(text []byte) (err error) {
	*b = Board{}
	if len(text) > 0 {
		*b, err = Parse(string(text))
	}
	return err
}

func (b Board) appendLine(text []byte) []byte {
	start := len(text)
	text = append(text, b.digits...)
	line := text[start:]
	for cell, digit := range line {
		line[cell] = symbols[digit]
	}
	return text
}
