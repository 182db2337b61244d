package graph_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

// everyGraph returns the graph of each shape of box that is allowed.
func everyGraph(t *testing.T) (graphs []*graph.Graph) {
	t.Helper()
	for rows := 2; rows <= graph.MaxSize; rows++ {
		for cols := 2; rows*cols <= graph.MaxSize; cols++ {
			g, err := graph.New(rows, cols)
			if err != nil {
				t.Fatal(err)
			}
			graphs = append(graphs, g)
		}
	}
	return graphs
}

func TestClassicGraph(t *testing.T) {
	g, edges := graph.Classic(), 0
	for cell := range g.Cells() {
		peers := slices.Compact(slices.Sorted(g.Peers(cell)))
		if len(peers) != 20 {
			t.Errorf("%s has %d distinct peers", g.CellName(cell), len(peers))
		}
		edges += len(slices.Collect(g.Peers(cell)))
	}
	if g.Cells() != 81 || g.Units() != 27 || edges != 1620 {
		t.Errorf("%d cells, %d units, %d edges", g.Cells(), g.Units(), edges)
	}
}

func TestPeersShareARowAColumnOrABox(t *testing.T) {
	for _, g := range everyGraph(t) {
		size := g.Size()
		rows, cols := g.Box()
		for a := range g.Cells() {
			var want []int
			for b := range g.Cells() {
				sameBox := a/size/rows == b/size/rows && a%size/cols == b%size/cols
				if a != b && (a/size == b/size || a%size == b%size || sameBox) {
					want = append(want, b)
				}
			}
			if got := slices.Collect(g.Peers(a)); !slices.Equal(got, want) {
				t.Fatalf("boxes of %d by %d, %s: got %v, want %v", rows, cols, g.CellName(a), got, want)
			}
		}
	}
}

func TestUnitsAreRowsThenColumnsThenBoxes(t *testing.T) {
	for _, g := range everyGraph(t) {
		size := g.Size()
		for unit := range g.Units() {
			cells := slices.Collect(g.Unit(unit))
			strayed := func(cell int) bool { return slices.Collect(g.AllUnitsOf(cell))[unit/size] != unit }
			if len(cells) != size || !slices.IsSorted(cells) || slices.ContainsFunc(cells, strayed) {
				t.Fatalf("size %d, unit %d: %v", size, unit, cells)
			}
		}
		boxRows, _ := g.Box() // which is also the number of boxes in a band
		if got, want := slices.Collect(g.AllUnitsOf(g.Cells()-size)), []int{size - 1, size, 3*size - boxRows}; !slices.Equal(got, want) {
			t.Errorf("size %d: the bottom left cell is in %v, want %v", size, got, want)
		}
	}
}

func TestIteratorsStopAtBreak(t *testing.T) {
	calls := 0
	once := func(int) bool { calls++; return false }
	graph.Classic().Peers(40)(once)
	graph.Classic().Unit(20)(once)
	if calls != 2 {
		t.Errorf("%d calls", calls)
	}
}

func TestUsualShapes(t *testing.T) {
	shapes := map[int][2]int{4: {2, 2}, 6: {2, 3}, 8: {2, 4}, 9: {3, 3}, 10: {2, 5}, 12: {3, 4}, 14: {2, 7}, 15: {3, 5},
		16: {4, 4}, 18: {3, 6}, 20: {4, 5}, 21: {3, 7}, 22: {2, 11}, 24: {4, 6}, 25: {5, 5}, 26: {2, 13}, 27: {3, 9}, 28: {4, 7}, 30: {5, 6}}
	for size := -1; size <= 31; size++ {
		got, err := graph.OfSize(size)
		want, _ := graph.New(shapes[size][0], shapes[size][1])
		if got != want || (err == nil) != (want != nil) {
			t.Errorf("size %d: got %p, %v; want %p", size, got, err, want)
		}
	}
}

func TestImpossibleShapes(t *testing.T) {
	const wrapsToZero = 1 << (strconv.IntSize / 2)
	for _, shape := range [][2]int{{0, 0}, {1, 9}, {9, 1}, {-3, -3}, {2, 51}, {11, 11}, {wrapsToZero, wrapsToZero}} {
		if _, err := graph.New(shape[0], shape[1]); err == nil {
			t.Errorf("%v was accepted", shape)
		}
	}
}
