package ops

import (
	"errors"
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
	// Each has a join for each edge.
	peers            kernel.Joins // each target to its sources
	into, outOf      kernel.Joins // each cell to its edges
	sources, targets kernel.Joins // each edge to one cell
	shares           []float32    // 1 over the number of the target's edges
}

// Edges returns the edges between peers: 1,620 on a classic 9x9 board.
func (b *Builder) Edges() *Edges { return b.edgesWith(false) }

// EdgesAndLoops returns those edges, and one from each cell to itself.
func (b *Builder) EdgesAndLoops() *Edges { return b.edgesWith(true) }

func (b *Builder) edgesWith(loops bool) *Edges {
	if b.graph == nil && b.err == nil {
		b.err = errors.New("Edges: they are for a model over cells, and this one is over candidates")
	}
	if b.err != nil {
		return &Edges{b: b, cells: 1, count: 1}
	}
	if b.edges[loops] == nil {
		b.edges[loops] = newEdges(b, neighbours(b.graph, loops))
	}
	return b.edges[loops]
}

// neighbours lists each cell's peers in ascending order, and with loops the cell among them.
func neighbours(g *graph.Graph, loops bool) (s kernel.Joins) {
	for cell := range g.Cells() {
		var row []int32
		for peer := range g.Peers(cell) {
			row = append(row, int32(peer))
		}
		if loops {
			at, _ := slices.BinarySearch(row, int32(cell))
			row = slices.Insert(row, at, int32(cell))
		}
		join(&s, row...)
	}
	return s
}

func newEdges(b *Builder, peers kernel.Joins) *Edges {
	e := &Edges{b: b, cells: peers.Len(), count: len(peers.Rows), peers: peers}
	e.into.Starts, e.outOf.Starts = peers.Starts, peers.Starts
	for target := range int32(e.cells) {
		sources := peers.Of(int(target))
		for _, source := range sources {
			reverse, _ := slices.BinarySearch(peers.Of(int(source)), target)
			e.into.Rows = append(e.into.Rows, int32(len(e.into.Rows)))
			e.outOf.Rows = append(e.outOf.Rows, peers.Starts[source]+int32(reverse))
			join(&e.sources, source)
			join(&e.targets, target)
			e.shares = append(e.shares, 1/float32(len(sources)))
		}
	}
	return e
}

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

func (e *Edges) gather(name string, x *gorgonia.Node, forward, backward kernel.Joins) *gorgonia.Node {
	c := e.b.begin(name, x)
	return c.eachBoard(c.cells("x", x), e.cells, e.count, summing(forward), summing(backward))
}

// Sum gives each cell the sum of the rows of x of the edges into it.
func (e *Edges) Sum(x *gorgonia.Node) *gorgonia.Node {
	c := e.b.begin("Edges.Sum", x)
	return c.eachBoard(e.rows(c, x), e.count, e.cells, summing(e.into), summing(e.targets))
}

// Mean gives each cell the mean of the rows of x of the edges into it.
func (e *Edges) Mean(x *gorgonia.Node) *gorgonia.Node {
	c := e.b.begin("Edges.Mean", x)
	return c.eachBoard(e.rows(c, x), e.count, e.cells, weighing(e.into, e.shares), weighing(e.targets, e.shares))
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
			ofCell, spread := e.b.scratch(0, e.cells, d.cols), e.b.scratch(1, e.count, d.cols)
			for rows := range d.spans(e.count) {
				x, y := d.part(in[0], rows), d.part(out, rows)
				e.into.Max(ofCell, x)
				e.targets.Sum(spread, ofCell, 1)
				kernel.Plus(y.Data, x.Data, spread.Data, -1)
				kernel.Exp(y.Data)
				e.into.Sum(ofCell, y, 1)
				for i, total := range ofCell.Data {
					ofCell.Data[i] = 1 / total
				}
				e.targets.Sum(spread, ofCell, 1)
				kernel.Times(y.Data, y.Data, spread.Data)
			}
		},
		Backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) {
			totals, spread := e.b.scratch(0, e.cells, d.cols), e.b.scratch(1, e.count, d.cols)
			for rows := range d.spans(e.count) {
				dX, dY, y := d.part(dIn[0], rows), d.part(dOut, rows), d.part(out, rows)
				kernel.Times(dX.Data, dY.Data, y.Data)
				e.into.Sum(totals, dX, 1)
				e.targets.Sum(spread, totals, 1)
				kernel.Plus(dX.Data, dY.Data, spread.Data, -1)
				kernel.Times(dX.Data, dX.Data, y.Data)
			}
		},
	})
}
