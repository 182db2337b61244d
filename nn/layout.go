package nn

import (
	"math/bits"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// digitSet has bit d-1 set for each digit d.
type digitSet uint32

func only(digit uint8) digitSet         { return 1 << (digit - 1) }
func (s digitSet) has(digit uint8) bool { return s&only(digit) != 0 }
func (s digitSet) count() int           { return bits.OnesCount32(uint32(s)) }
func (s digitSet) first() uint8         { return uint8(bits.TrailingZeros32(uint32(s))) + 1 }

// Candidate is a digit that a cell may hold.
type Candidate struct {
	Cell  int16
	Digit uint8
}

// layout is the part of the constraint graph that a state computes on.
//
// Each live candidate is a node, joined to four units: its cell, and its digit
// in its row, its column and its box. A candidate that is alone in all four can
// neither send nor receive a message, so it gets no node.
type layout struct {
	nodes []Candidate // in order of cell, then digit
	// units gives each node's rows in a table of units, which holds the cells,
	// then the rows and columns, then the boxes.
	units []kernel.Units
	// kindStart bounds those three kinds in the table.
	kindStart [4]int
	// cellStart bounds the nodes of each cell that has any.
	cellStart []int32
}

func newLayout(g *graph.Graph, live []digitSet) layout {
	size := g.Size()
	// once and twice hold the digits that a unit has at least that often.
	var once, twice [3 * graph.MaxSize]digitSet
	total := 0
	for cell, digits := range live {
		total += digits.count()
		for _, unit := range g.UnitsOf(cell) {
			twice[unit] |= once[unit] & digits
			once[unit] |= digits
		}
	}

	l := layout{nodes: make([]Candidate, 0, total), cellStart: make([]int32, 1, len(live)+1)}
	var joined [3 * graph.MaxSize]digitSet
	for cell, digits := range live {
		units := g.UnitsOf(cell)
		if digits.count() == 1 && digits&(twice[units[0]]|twice[units[1]]|twice[units[2]]) == 0 {
			continue
		}
		for _, unit := range units {
			joined[unit] |= digits
		}
		for rest := digits; rest != 0; rest &= rest - 1 {
			l.nodes = append(l.nodes, Candidate{int16(cell), rest.first()})
		}
		l.cellStart = append(l.cellStart, int32(len(l.nodes)))
	}

	var unitStart [3*graph.MaxSize + 1]int
	unitStart[0] = l.cells()
	for unit := range g.Units() {
		unitStart[unit+1] = unitStart[unit] + joined[unit].count()
	}
	l.kindStart = [4]int{0, l.cells(), unitStart[2*size], unitStart[3*size]}
	l.units = make([]kernel.Units, len(l.nodes))
	for i := range l.cells() {
		for node := l.cellStart[i]; node < l.cellStart[i+1]; node++ {
			candidate := l.nodes[node]
			l.units[node][0] = int32(i)
			for j, unit := range g.UnitsOf(int(candidate.Cell)) {
				l.units[node][j+1] = int32(unitStart[unit] + (joined[unit] & (only(candidate.Digit) - 1)).count())
			}
		}
	}
	return l
}

// cells is the number of cells that have nodes.
func (l *layout) cells() int { return len(l.cellStart) - 1 }

// ofCell returns the part of perNode that belongs to the i-th cell with nodes.
func (l *layout) ofCell(i int, perNode []float32) []float32 {
	return perNode[l.cellStart[i]:l.cellStart[i+1]]
}

// ofKind returns the rows of a table of units that belong to one kind.
func (l *layout) ofKind(kind int, table kernel.Matrix) kernel.Matrix {
	return table.Slice(l.kindStart[kind], l.kindStart[kind+1])
}

// isSet is 1 if the i-th cell with nodes has only one, and else 0.
func (l *layout) isSet(i int) int {
	if l.cellStart[i+1]-l.cellStart[i] == 1 {
		return 1
	}
	return 0
}

// softmax turns the nodes' logits into a distribution within each cell, in place.
func (l *layout) softmax(logits []float32) {
	for i := range l.cells() {
		subtractMax(l.ofCell(i, logits))
	}
	kernel.Exp(logits)
	for i := range l.cells() {
		normalize(l.ofCell(i, logits))
	}
}
