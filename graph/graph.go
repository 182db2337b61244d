package graph

import (
	"fmt"
	"iter"
	"slices"
	"sync"
)

// MaxSize is the largest number of digits that a board may have.
const MaxSize = 25

// Graph is the constraint graph for one shape of box: a node for each cell,
// and an edge between every two peers.
type Graph struct {
	boxRows, boxCols int
	size             int
	units            [][]int
	unitsOf          [][3]int
	peers            [][]int
}

// graphs keeps one Graph for each shape, so that boards compare with ==.
var graphs [MaxSize + 1][MaxSize + 1]struct {
	once  sync.Once
	graph *Graph
}

// New returns the graph whose boxes have the given rows and columns. The same
// shape always gives the same pointer.
func New(boxRows, boxCols int) (*Graph, error) {
	if min(boxRows, boxCols) < 2 || max(boxRows, boxCols) > MaxSize || boxRows*boxCols > MaxSize {
		return nil, fmt.Errorf("boxes of %d by %d cells: a box needs at least 2 rows and 2 columns, and at most %d cells",
			boxRows, boxCols, MaxSize)
	}
	return shaped(boxRows, boxCols), nil
}

// OfSize returns the usual graph for a board of size by size cells. The sizes
// are 4, 6, 9, 12, 16 and 25. Boxes that are not square are wider than tall.
func OfSize(size int) (*Graph, error) {
	switch size {
	case 4, 6:
		return shaped(2, size/2), nil
	case 9, 12:
		return shaped(3, size/3), nil
	case 16:
		return shaped(4, 4), nil
	case 25:
		return shaped(5, 5), nil
	}
	return nil, fmt.Errorf("no board of size %d: the sizes are 4, 6, 9, 12, 16 and 25", size)
}

// Classic returns the 9x9 graph: 81 cells with 20 peers each.
func Classic() *Graph { return shaped(3, 3) }

func shaped(boxRows, boxCols int) *Graph {
	entry := &graphs[boxRows][boxCols]
	entry.once.Do(func() { entry.graph = build(boxRows, boxCols) })
	return entry.graph
}

func build(boxRows, boxCols int) *Graph {
	size := boxRows * boxCols
	g := &Graph{boxRows: boxRows, boxCols: boxCols, size: size, units: make([][]int, 3*size)}
	for cell := range size * size {
		row, col := cell/size, cell%size
		box := row/boxRows*boxRows + col/boxCols
		units := [3]int{row, size + col, 2*size + box}
		g.unitsOf = append(g.unitsOf, units)
		for _, unit := range units {
			g.units[unit] = append(g.units[unit], cell)
		}
	}
	for cell, units := range g.unitsOf {
		peers := slices.Concat(g.units[units[0]], g.units[units[1]], g.units[units[2]])
		peers = slices.DeleteFunc(peers, func(peer int) bool { return peer == cell })
		slices.Sort(peers)
		g.peers = append(g.peers, slices.Compact(peers))
	}
	return g
}

// Size is the number of digits, which is also the number of cells in a unit.
func (g *Graph) Size() int { return g.size }

// Box returns the rows and columns of one box.
func (g *Graph) Box() (rows, cols int) { return g.boxRows, g.boxCols }

// Cells is the number of cells.
func (g *Graph) Cells() int { return len(g.unitsOf) }

// Units is the number of units. Rows come first, then columns, then boxes.
func (g *Graph) Units() int { return len(g.units) }

// Unit yields the cells of a unit in ascending order.
func (g *Graph) Unit(unit int) iter.Seq[int] { return slices.Values(g.units[unit]) }

// UnitsOf returns the units of a cell: its row, its column and its box.
func (g *Graph) UnitsOf(cell int) [3]int { return g.unitsOf[cell] }

// Peers yields, in ascending order, the other cells that share a unit with cell.
func (g *Graph) Peers(cell int) iter.Seq[int] { return slices.Values(g.peers[cell]) }

// CellName names a cell as players do: "r1c1" is the top left.
func (g *Graph) CellName(cell int) string {
	return fmt.Sprintf("r%dc%d", cell/g.size+1, cell%g.size+1)
}
