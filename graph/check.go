package graph

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// ClashError reports two peers that hold the same digit.
type ClashError struct {
	Board         Board
	First, Second int // cells, with First < Second
}

func (e *ClashError) Error() string {
	g := e.Board.graph
	return fmt.Sprintf("%s and %s clash: both hold %s",
		g.CellName(e.First), g.CellName(e.Second), g.DigitName(e.Board.At(e.First)))
}

// SumError reports a cage whose digits miss its sum, or leave nothing for its blanks.
type SumError struct {
	Board Board
	Cage  int
}

func (e *SumError) Error() string {
	g := e.Board.graph
	c := g.cages[e.Cage]
	sum, blanks := e.Board.tally(c)
	text := fmt.Sprintf("the cage at %s must add up to %d, but its digits make %d", g.CellName(c.cells[0]), c.sum, sum)
	if blanks > 0 {
		text += " before it is full"
	}
	return text
}

var errNoBoard = errors.New("no board")

// Check returns a [*ClashError] for the first two peers that hold the same
// digit, or else a [*SumError] for the first cage that is wrong, or else a
// [*ConstraintError], or else nil. The zero Board is an error too.
func (b Board) Check() error {
	if b.IsZero() {
		return errNoBoard
	}
	if b.obeys() {
		return nil
	}
	if second := b.firstClash(); second < len(b.digits) {
		return &ClashError{Board: b, First: slices.Min(b.clashesWith(second)), Second: second}
	}
	if cage := slices.IndexFunc(b.graph.cages, b.breaks); cage >= 0 {
		return &SumError{Board: b, Cage: cage}
	}
	return b.firstFault()
}

// Faults returns, in order, every filled cell that has a part in breaking a rule.
func (b Board) Faults() (cells []int) {
	g := b.graph
	for cell := range len(b.digits) {
		if b.digits[cell] != 0 && b.clashesWith(cell) != nil {
			cells = append(cells, cell)
		}
		if cage := g.CageOf(cell); cage >= 0 && b.breaks(g.cages[cage]) {
			cells = append(cells, cell)
		}
	}
	for _, c := range g.constraints {
		for group := range c.faults(b) {
			cells = append(cells, group...)
		}
	}
	slices.Sort(cells)
	return slices.DeleteFunc(slices.Compact(cells), func(cell int) bool { return b.digits[cell] == 0 })
}

// clashesWith returns the peers that hold the digit of a cell. It needs no table of peers.
func (b Board) clashesWith(cell int) (peers []int) {
	g := b.graph
	among := func(cells []int) {
		for _, other := range cells {
			if other != cell && b.digits[other] == b.digits[cell] {
				peers = append(peers, other)
			}
		}
	}
	for unit := range g.AllUnitsOf(cell) {
		among(g.unit(unit))
	}
	if cage := g.CageOf(cell); cage >= 0 {
		among(g.cages[cage].cells)
	}
	return peers
}

func (b Board) obeys() bool {
	if b.graph.classic && !b.graph.IsLarge() {
		return b.clashFree()
	}
	return b.firstClash() == len(b.digits) && !slices.ContainsFunc(b.graph.cages, b.breaks) && b.firstFault() == nil
}

func (b Board) breaks(c cage) bool {
	sum, blanks := b.tally(c)
	return blanks > 0 && sum >= c.sum || blanks == 0 && sum != c.sum
}

func (b Board) tally(c cage) (sum, blanks int) {
	for _, cell := range c.cells {
		sum += int(b.digits[cell])
		if b.digits[cell] == 0 {
			blanks++
		}
	}
	return sum, blanks
}

// clashFree is the fast twin of firstClash for classic boards up to MaxSize.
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

// firstClash returns the first cell that holds the digit of an earlier peer, or the number of all cells.
func (b Board) firstClash() int {
	g := b.graph
	second := g.Cells()
	for unit := range g.Units() {
		second = min(second, b.firstRepeat(g.unit(unit)))
	}
	for _, c := range g.cages {
		second = min(second, b.firstRepeat(c.cells))
	}
	return second
}

// firstRepeat returns the first of cells that holds the digit of an earlier one, or the number of all cells.
func (b Board) firstRepeat(cells []int) int {
	var seen [MaxLargeSize + 1]bool
	for _, cell := range cells {
		digit := b.digits[cell]
		if seen[digit] {
			return cell
		}
		seen[digit] = digit != 0
	}
	return len(b.digits)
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
	return !b.IsZero() && b.obeys()
}

// Broken counts what b breaks as an answer to a puzzle of the same graph: each cell that is blank or
// changes a given, each digit that a unit does not hold once, each wrong cage, and each fault of a
// constraint. On a board of units alone, that is what the puzzle's problem counts.
func (b Board) Broken(puzzle Board) (broken int) {
	g := b.graph
	for cell := range len(b.digits) {
		if digit, given := b.digits[cell], puzzle.digits[cell]; digit == 0 || given != 0 && given != digit {
			broken++
		}
	}
	counts := make([]int, g.size+1)
	for unit := range g.Units() {
		clear(counts)
		for _, cell := range g.unit(unit) {
			counts[b.digits[cell]]++
		}
		for _, count := range counts[1:] {
			if count != 1 {
				broken++
			}
		}
	}
	for _, c := range g.cages {
		if b.breaks(c) || b.firstRepeat(c.cells) < len(b.digits) {
			broken++
		}
	}
	for _, c := range g.constraints {
		for range c.faults(b) {
			broken++
		}
	}
	return broken
}
