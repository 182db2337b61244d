package graph

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const symbols = ".123456789ABCDEFGHIJKLMNOP"

// Parse reads the form that [Board.String] writes, and also takes 0 for a
// blank. The length gives the size. The digits may clash; see [Board.Check].
// Package dataset reads the many other forms in which puzzles are kept.
func Parse(line string) (Board, error) { return ParseVariant(line, "") }

// ParseVariant is [Parse] for a board under the terms of [NewVariant].
func ParseVariant(line, terms string) (Board, error) {
	if len(line) > MaxSize*MaxSize {
		if numbers := strings.Fields(line); len(numbers) > MaxSize*MaxSize {
			return parseNumbers(numbers, terms)
		}
	}
	cells := utf8.RuneCountInString(line)
	size := int(math.Sqrt(float64(cells)))
	if size*size != cells || size < MinSize || size > MaxSize {
		return Board{}, fmt.Errorf("%d characters, but a 9x9 board has 81 (and other sizes the square of %d to %d)", cells, MinSize, MaxSize)
	}
	g, err := NewVariant(size, terms)
	if err != nil {
		return Board{}, err
	}
	var buffer [MaxSize * MaxSize]uint8
	digits := buffer[:cells]
	for cell := range digits {
		digit := digitOf[line[cell]]
		if int(digit) > size {
			stray, _ := utf8.DecodeRuneInString(line[cell:])
			return Board{}, fmt.Errorf("character %d (%s) is %q, which is neither a blank nor a digit of a %dx%d board",
				cell+1, g.CellName(cell), stray, size, size)
		}
		digits[cell] = digit
	}
	return Board{g, string(digits)}, nil
}

// parseNumbers reads the cells of a large board.
func parseNumbers(numbers []string, terms string) (Board, error) {
	size := int(math.Sqrt(float64(len(numbers))))
	if size*size != len(numbers) || size > MaxLargeSize {
		return Board{}, fmt.Errorf("%d numbers, but a large board has the square of %d to %d", len(numbers), MaxSize+1, MaxLargeSize)
	}
	g, err := NewVariant(size, terms)
	if err != nil {
		return Board{}, err
	}
	digits := make([]uint8, len(numbers))
	for cell, number := range numbers {
		if number == "." {
			continue
		}
		digit, err := strconv.ParseUint(number, 10, 8)
		if err != nil || int(digit) > size {
			return Board{}, fmt.Errorf("number %d (%s) is %s, which is neither a blank nor a digit of a %dx%d board",
				cell+1, g.CellName(cell), quoted(number), size, size)
		}
		digits[cell] = uint8(digit)
	}
	return Board{g, string(digits)}, nil
}

// DigitName writes a digit as [Board.String] does.
func (g *Graph) DigitName(digit uint8) string {
	if g.IsLarge() && digit != 0 {
		return strconv.Itoa(int(digit))
	}
	return symbols[digit : digit+1]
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
// A large board has numbers from 1 and ".", with a space between them.
// The rules are not part of it: see [Graph.Variant].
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
	if !b.IsZero() && b.graph.IsLarge() {
		return b.appendNumbers(text)
	}
	start := len(text)
	text = append(text, b.digits...)
	line := text[start:]
	for cell, digit := range line {
		line[cell] = symbols[digit]
	}
	return text
}

func (b Board) appendNumbers(text []byte) []byte {
	for cell, digit := range []uint8(b.digits) {
		if cell > 0 {
			text = append(text, ' ')
		}
		text = append(text, b.graph.DigitName(digit)...)
	}
	return text
}
