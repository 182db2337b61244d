package graph

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	// MinSize is the smallest number of digits that a board may have.
	MinSize = 4
	// MaxSize is the most digits of a board that may have any rule. Each digit then
	// has one symbol, and a set of digits fits 32 bits.
	MaxSize = 25
	// MaxLargeSize is the most digits of a classic board or a Latin square. See [Graph.IsLarge].
	MaxLargeSize = 100
)

// Graph is the constraint graph for one size and variant: a node for each
// cell, and an edge between every two peers.
type Graph struct {
	size             int
	boxRows, boxCols int // 0 without boxes
	variant, kind    string
	classic          bool
	unitCells        []int    // size for each unit
	regionOf         []uint8  // for each cell, its box or region; nil without them
	housesOf         [][]int  // for each cell, as units; nil without houses
	houseTerms       []string // for each house, the term that made it
	cages            []cage
	cageOf           []int16 // nil without cages
	constraints      []*Constraint

	// Exact search needs no peers, and many graphs last for one puzzle.
	peersOnce   sync.Once
	peers       [][]int
	problemOnce sync.Once
	problem     *cover.Problem
	derived     sync.Map
}

// graphs keeps one Graph for each shape, so that boards compare with ==.
var graphs [MaxLargeSize/2 + 1][MaxLargeSize/2 + 1]struct {
	once  sync.Once
	graph *Graph
}

// New returns the graph whose boxes have the given rows and columns. The same
// shape always gives the same pointer.
func New(boxRows, boxCols int) (*Graph, error) {
	if min(boxRows, boxCols) < 2 || max(boxRows, boxCols) > MaxLargeSize || boxRows*boxCols > MaxLargeSize {
		return nil, fmt.Errorf("boxes of %d by %d cells: a box needs at least 2 rows and 2 columns, and at most %d cells",
			boxRows, boxCols, MaxLargeSize)
	}
	return shaped(boxRows, boxCols), nil
}

// OfSize returns the usual graph for a board of size by size cells. Its boxes
// are the squarest that fit, and wider than tall. A prime size has none: see
// [NewVariant].
func OfSize(size int) (*Graph, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	rows, cols := usualBox(size)
	if rows == 0 && size > MaxSize {
		return nil, fmt.Errorf("a %dx%d board cannot have boxes, so its variant needs the term latin", size, size)
	}
	if rows == 0 {
		return nil, fmt.Errorf("a %dx%d board cannot have boxes, so its variant needs the term latin or regions=", size, size)
	}
	return shaped(rows, cols), nil
}

func checkSize(size int) error {
	if size < MinSize || size > MaxLargeSize {
		return fmt.Errorf("no board of size %d: the sizes run from %d to %d", size, MinSize, MaxLargeSize)
	}
	return nil
}

// usualBox returns 0, 0 for a prime size.
func usualBox(size int) (rows, cols int) {
	for n := 2; n*n <= size; n++ {
		if size%n == 0 {
			rows, cols = n, size/n
		}
	}
	return rows, cols
}

// Classic returns the 9x9 graph: 81 cells with 20 peers each.
func Classic() *Graph { return shaped(3, 3) }

func shaped(boxRows, boxCols int) *Graph {
	entry := &graphs[boxRows][boxCols]
	entry.once.Do(func() {
		r := layout{size: boxRows * boxCols, boxRows: boxRows, boxCols: boxCols}
		entry.graph = r.build(r.String())
	})
	return entry.graph
}

// Size is the number of digits, which is also the number of cells in a unit.
func (g *Graph) Size() int { return g.size }

// IsLarge reports whether g has more than [MaxSize] digits. It is then classic or a Latin
// square, and its digits are written as numbers.
func (g *Graph) IsLarge() bool { return g.size > MaxSize }

// IsLatin reports whether g has rows and columns, and no other rule.
func (g *Graph) IsLatin() bool { return g.kind == "latin" }

// Box returns the rows and columns of one box, or 0, 0 if there are no boxes.
func (g *Graph) Box() (rows, cols int) { return g.boxRows, g.boxCols }

// Cells is the number of cells.
func (g *Graph) Cells() int { return g.size * g.size }

// Units is the number of units. Rows come first, then columns, then boxes or
// regions if there are any, then houses.
func (g *Graph) Units() int { return len(g.unitCells) / g.size }

// Unit yields the cells of a unit in ascending order.
func (g *Graph) Unit(unit int) iter.Seq[int] { return slices.Values(g.unit(unit)) }

func (g *Graph) unit(unit int) []int { return g.unitCells[unit*g.size:][:g.size] }

// RegionOf returns the box or region of a cell, counted from 0, or -1 if there are none.
func (g *Graph) RegionOf(cell int) int {
	if g.regionOf == nil {
		return -1
	}
	return int(g.regionOf[cell])
}

// Houses yields each unit that is no row, column, box or region, with the name
// of the term that made it: diagonal, windoku, disjoint or house.
func (g *Graph) Houses() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, term := range g.houseTerms {
			if !yield(g.Units()-len(g.houseTerms)+i, term) {
				return
			}
		}
	}
}

// AllUnitsOf yields every unit of a cell, in ascending order.
func (g *Graph) AllUnitsOf(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !yield(cell/g.size) || !yield(g.size+cell%g.size) || g.regionOf != nil && !yield(2*g.size+g.RegionOf(cell)) {
			return
		}
		if g.housesOf != nil {
			slices.Values(g.housesOf[cell])(yield)
		}
	}
}

// Peers yields, in ascending order, the other cells that share a unit or a cage with cell.
// The first call makes a table for all cells, which takes 23 MB at 100x100.
func (g *Graph) Peers(cell int) iter.Seq[int] {
	g.peersOnce.Do(g.findPeers)
	return slices.Values(g.peers[cell])
}

func (g *Graph) findPeers() {
	g.peers = make([][]int, g.Cells())
	var peers []int
	for cell := range g.peers {
		peers = peers[:0]
		for unit := range g.AllUnitsOf(cell) {
			peers = append(peers, g.unit(unit)...)
		}
		if cage := g.CageOf(cell); cage >= 0 {
			peers = append(peers, g.cages[cage].cells...)
		}
		peers = slices.DeleteFunc(peers, func(peer int) bool { return peer == cell })
		slices.Sort(peers)
		g.peers[cell] = slices.Clone(slices.Compact(peers))
	}
}

// CellName names a cell as players do: "r1c1" is the top left.
func (g *Graph) CellName(cell int) string { return cellName(cell, g.size) }

func cellName(cell, size int) string { return string(appendCells(nil, size, cell)) }

// Derived returns a function that calls derive for a graph that it has not
// seen, and from then on returns that result. The result is kept in the graph,
// and so is freed with it, where a map keyed by graph would hold the graph of
// every killer for ever. Call Derived once, for a variable of the package.
func Derived[T any](derive func(*Graph) T) func(*Graph) T {
	key := &derive
	return func(g *Graph) T {
		known, ok := g.derived.Load(key)
		if !ok {
			known, _ = g.derived.LoadOrStore(key, derive(g))
		}
		return known.(T)
	}
}
