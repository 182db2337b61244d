package ops

import (
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Edges has the ops that go between cells and edges. Two peers have an edge each
// way. A board's edges are in the order of their targets, and then of their sources.
type Edges struct {
	b            *Builder
	cells, count int
	// Each has an entry for each edge.
	peers            kernel.Sparse // a row for each target, of its sources
	into, outOf      kernel.Sparse // a row for each cell, of its edges
	sources, targets kernel.Sparse // a row for each edge, of one cell
	ones, shares     []float32     // 1, and 1 over the number of the target's edges
}

// Edges returns the edges between peers: 1,620 on a classic 9x9 board.
func (b *Builder) Edges() *Edges { return b.edgesWith(false) }

// EdgesAndLoops returns those edges, and one from each cell to itself.
func (b *Builder) EdgesAndLoops() *Edges { return b.edgesWith(true) }

func (b *Builder) edgesWith(loops bool) *Edges {
	if b.err != nil {
		return &Edges{b: b, cells: 1, count: 1}
	}
	if b.edges[loops] == nil {
		b.edges[loops] = newEdges(b, neighbours(b.graph, loops))
	}
	return b.edges[loops]
}

// neighbours lists each cell's peers in ascending order, and with loops the cell among them.
func neighbours(g *graph.Graph, loops bool) (s kernel.Sparse) {
	for cell := range g.Cells() {
		var row []int32
		for peer := range g.Peers(cell) {
			row = append(row, int32(peer))
		}
		if loops {
			at, _ := slices.BinarySearch(row, int32(cell))
			row = slices.Insert(row, at, int32(cell))
		}
		s.AddRow(row...)
	}
	return s
}

func newEdges(b *Builder, peers kernel.Sparse) *Edges {
	e := &Edges{b: b, cells: peers.Rows(), count: len(peers.Cols), peers: peers}
	e.into.Starts, e.outOf.Starts = peers.Starts, peers.Starts
	for target := range int32(e.cells) {
		sources := peers.Row(int(target))
		for _, source := range sources {
			reverse, _ := slices.BinarySearch(peers.Row(int(source)), target)
			e.into.Cols = append(e.into.Cols, int32(len(e.into.Cols)))
			e.outOf.Cols = append(e.outOf.Cols, peers.Starts[source]+int32(reverse))
			e.sources.AddRow(source)
			e.targets.AddRow(target)
			e.ones, e.shares = append(e.ones, 1), append(e.shares, 1/float32(len(sources)))
		}
	}
	return e
}

// Count is the number of edges of one board.
func (e *Edges) Count() int { return e.count }

// rows requires x to be a matrix with a row for each edge of whole boards.
func (e *Edges) rows(c call, x *gorgonia.Node) dims {
	d := c.matrix("x", x)
	c.require(d.rows%e.count == 0, "x must have a row for each of the %d edges of each board", e.count)
	return d
}

// Sources gives each edge its source's row of x: PyTorch Geometric's x_j.
func (e *Edges) Sources(x *gorgonia.Node) *gorgonia.Node {
	return e.gather("Sources", x, e.sources, e.outOf)
}

// Targets gives each edge its target's row of x: PyTorch Geometric's x_i.
func (e *Edges) Targets(x *gorgonia.Node) *gorgonia.Node {
	return e.gather("Targets", x, e.targets, e.into)
}

func (e *Edges) gather(name string, x *gorgonia.Node, forward, backward kernel.Sparse) *gorgonia.Node {
	c := e.b.begin(name, x)
	return c.eachBoard(c.cells("x", x), e.cells, e.count, product(forward, e.ones), product(backward, e.ones))
}

// Sum gives each cell the sum of the rows of x of the edges into it.
func (e *Edges) Sum(x *gorgonia.Node) *gorgonia.Node { return e.scatter("Edges.Sum", x, e.ones) }

// Mean gives each cell the mean of the rows of x of the edges into it.
func (e *Edges) Mean(x *gorgonia.Node) *gorgonia.Node { return e.scatter("Edges.Mean", x, e.shares) }

func (e *Edges) scatter(name string, x *gorgonia.Node, values []float32) *gorgonia.Node {
	c := e.b.begin(name, x)
	return c.eachBoard(e.rows(c, x), e.count, e.cells, product(e.into, values), product(e.targets, values))
}

// Max gives each cell the greatest of the rows of x of the edges into it. Ties share the gradient.
func (e *Edges) Max(x *gorgonia.Node) *gorgonia.Node {
	c := e.b.begin("Edges.Max", x)
	return c.greatest(e.rows(c, x), e.count, e.into)
}

// Softmax turns each column of x into shares that add up to 1 over the edges into each cell.
func (e *Edges) Softmax(x *gorgonia.Node) *gorgonia.Node {
	c := e.b.begin("Edges.Softmax", x)
	d := e.rows(c, x)
	return c.apply(Func{
		Shape: d.shape(),
		Forward: func(out []float32, in [][]float32) {
			for rows := range d.spans(e.count) {
				e.softmax(d.part(out, rows), d.part(in[0], rows))
			}
		},
		Backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) {
			totals, spread := e.b.scratch(0, e.cells, d.cols), e.b.scratch(1, e.count, d.cols)
			for rows := range d.spans(e.count) {
				dX, dY, y := d.part(dIn[0], rows), d.part(dOut, rows), d.part(out, rows)
				kernel.Times(dX.Data, dY.Data, y.Data)
				e.into.Mul(totals, dX, e.ones)
				e.targets.Mul(spread, totals, e.ones)
				kernel.Plus(dX.Data, dY.Data, spread.Data, -1)
				kernel.Times(dX.Data, dX.Data, y.Data)
			}
		},
	})
}

// softmax works on one board, and uses scratch 0 and 1.
func (e *Edges) softmax(y, x kernel.Matrix) {
	ofCell, spread := e.b.scratch(0, e.cells, x.Cols), e.b.scratch(1, e.count, x.Cols)
	e.into.Max(ofCell, x)
	e.targets.Mul(spread, ofCell, e.ones)
	kernel.Plus(y.Data, x.Data, spread.Data, -1)
	kernel.Exp(y.Data)
	e.into.Mul(ofCell, y, e.ones)
	for i, total := range ofCell.Data {
		ofCell.Data[i] = 1 / total
	}
	e.targets.Mul(spread, ofCell, e.ones)
	kernel.Times(y.Data, y.Data, spread.Data)
}

// boardMap is a linear function of the rows of one board.
type boardMap func(dst, x kernel.Matrix)

func product(s kernel.Sparse, values []float32) boardMap {
	return func(dst, x kernel.Matrix) { s.Mul(dst, x, values) }
}

// eachBoard adds an op that maps each board's fromRows rows to toRows rows.
func (c call) eachBoard(from dims, fromRows, toRows int, forward, transposed boardMap) *gorgonia.Node {
	boards := from.rows / fromRows
	to := dims{boards * toRows, from.cols}
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			for board := range boards {
				forward(to.part(out, nth(board, toRows)), from.part(in[0], nth(board, fromRows)))
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			for board := range boards {
				transposed(from.part(dIn[0], nth(board, fromRows)), to.part(dOut, nth(board, toRows)))
			}
		},
	})
}

// greatest adds an op that takes the greatest, for each row of s, among a board's fromRows rows.
func (c call) greatest(from dims, fromRows int, s kernel.Sparse) *gorgonia.Node {
	boards, cells := from.rows/fromRows, s.Rows()
	to := dims{boards * cells, from.cols}
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			for board := range boards {
				s.Max(to.part(out, nth(board, cells)), from.part(in[0], nth(board, fromRows)))
			}
		},
		Backward: func(dIn [][]float32, dOut, out []float32, in [][]float32) {
			clear(dIn[0])
			for board := range boards {
				x, y := nth(board, fromRows), nth(board, cells)
				s.MaxBack(from.part(dIn[0], x), to.part(dOut, y), to.part(out, y), from.part(in[0], x))
			}
		},
	})
}
