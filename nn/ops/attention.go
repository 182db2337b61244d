package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// attentionSlope is the default slope of GATConv's leaky ReLU.
const attentionSlope = 0.2

// Attend is the attention of PyTorch Geometric's GATConv, without its linear
// layer and bias. In each head, for a cell i and each j among i and its peers:
//
//	α[i,j] = softmax over j of leakyrelu(source·x[j] + target·x[i], 0.2)
//	y[i]   = Σ α[i,j] x[j]      x and y [rows, heads*width], source and target [1, heads, width]
//
// The ops of [Edges] give the same, more slowly.
func (b *Builder) Attend(x, source, target *gorgonia.Node) *gorgonia.Node {
	c := b.begin("Attend", x, source, target)
	d := c.cells("x", x)
	c.require(c.ok() && source.Dims() == 3 && source.Shape()[0] == 1 && sizeOf(source.Shape()) == d.cols,
		"source must have the shape [1 heads %d/heads]", d.cols)
	if !c.ok() {
		return nil
	}
	c.shaped("target", target, source.Shape()...)
	a := newAttention(b.EdgesAndLoops(), d, source.Shape()[1])
	return c.apply(Func{Shape: d.shape(), Forward: a.forward, Backward: a.backward})
}

// attention works a board at a time. A number for each head is kept in a row of
// whole vectors, whose spare lanes hold harmless values.
type attention struct {
	*Edges
	x            dims
	heads, lanes int
	headMap
	reverse kernel.Sparse // a row for each edge, of the edge that goes the other way
	// vectors hold source and target, a head in each lane: [heads*width, lanes].
	vectors [2]kernel.Matrix
	// shares is α, and leaked is α times the slope of the leaky ReLU: [edges, lanes].
	shares, leaked kernel.Matrix
}

func newAttention(e *Edges, x dims, heads int) *attention {
	const vector = 8
	lanes, edges := (heads+vector-1)/vector*vector, x.rows/e.cells*e.count
	return &attention{
		Edges: e, x: x, heads: heads, lanes: lanes, headMap: newHeadMap(x.cols, heads, lanes),
		reverse: kernel.Sparse{Starts: e.sources.Starts, Cols: e.outOf.Cols},
		vectors: [2]kernel.Matrix{kernel.NewMatrix(x.cols, lanes), kernel.NewMatrix(x.cols, lanes)},
		shares:  kernel.NewMatrix(edges, lanes), leaked: kernel.NewMatrix(edges, lanes),
	}
}

// laneOf is where a column's number is in a matrix like vectors.
func (a *attention) laneOf(col int) int { return col*a.lanes + col/(a.x.cols/a.heads) }

func (a *attention) ofBoard(m kernel.Matrix, board int) kernel.Matrix {
	return m.Slice(board*a.count, (board+1)*a.count)
}

func (a *attention) forward(out []float32, in [][]float32) {
	for end, vectors := range a.vectors {
		for col, value := range in[1+end] {
			vectors.Data[a.laneOf(col)] = value
		}
	}
	ofCell := a.b.scratch(2, a.cells, a.lanes)
	for board := range a.x.rows / a.cells {
		x, shares, scores := a.x.part(in[0], nth(board, a.cells)), a.ofBoard(a.shares, board), a.ofBoard(a.leaked, board)
		kernel.Mul(ofCell, x, a.vectors[0])
		a.sources.Mul(scores, ofCell, a.ones)
		kernel.Mul(ofCell, x, a.vectors[1])
		a.targets.Mul(shares, ofCell, a.ones)
		kernel.AddScaled(scores.Data, shares.Data, 1)
		kernel.Leak(shares.Data, scores.Data, scores.Data, attentionSlope)
		a.softmax(shares, shares)
		kernel.Leak(scores.Data, shares.Data, scores.Data, attentionSlope)
		a.peers.MulHeads(a.x.part(out, nth(board, a.cells)), x, shares, a.heads)
	}
}

// backward needs no product for each edge. With β for leaked, the gradient of a
// score is β[i,j] (dy[i]·x[j] - dy[i]·y[i]), and only its sums over i and over j
// are wanted. Each is a sum of rows weighted by β, and then a product for each cell.
func (a *attention) backward(dIn [][]float32, dOut, out []float32, in [][]float32) {
	b, cols := a.b, a.x.cols
	wide, reversed, ofEdge := b.scratch(0, a.cells, cols), b.scratch(1, a.count, a.lanes), b.scratch(2, a.count, a.lanes)
	along, excess := b.scratch(3, a.cells, a.lanes), b.scratch(4, a.cells, a.lanes)
	var dScores, dVectors, transposed [2]kernel.Matrix
	for end := range 2 {
		dScores[end], dVectors[end], transposed[end] = b.scratch(5+end, a.cells, a.lanes), b.scratch(7+end, cols, a.lanes), b.scratch(9+end, a.lanes, cols)
		clear(dVectors[end].Data)
		transposed[end].SetTranspose(a.vectors[end])
	}
	// dots sets dst to the product of u and v in each head.
	dots := func(dst, u, v kernel.Matrix) {
		kernel.Times(wide.Data, u.Data, v.Data)
		kernel.Mul(dst, wide, a.sums)
	}
	for board := range a.x.rows / a.cells {
		rows, leaked := nth(board, a.cells), a.ofBoard(a.leaked, board)
		x, dY := a.x.part(in[0], rows), a.x.part(dOut, rows)
		dots(along, dY, a.x.part(out, rows))
		a.targets.Mul(ofEdge, along, a.ones)
		kernel.Times(ofEdge.Data, ofEdge.Data, leaked.Data)

		a.reverse.Mul(reversed, leaked, a.ones)
		a.peers.MulHeads(wide, dY, reversed, a.heads)
		dots(dScores[0], wide, x)
		a.peers.MulHeads(wide, x, leaked, a.heads)
		dots(dScores[1], wide, dY)
		for end, edges := range []kernel.Sparse{a.outOf, a.into} {
			edges.Mul(excess, ofEdge, a.ones)
			kernel.AddScaled(dScores[end].Data, excess.Data, -1)
			kernel.AddOuter(dVectors[end], x, dScores[end])
		}
		if dIn[0] != nil {
			dX := a.x.part(dIn[0], rows)
			a.reverse.Mul(reversed, a.ofBoard(a.shares, board), a.ones)
			a.peers.MulHeads(dX, dY, reversed, a.heads)
			kernel.MulAdd(dX, dX, dScores[0], transposed[0])
			kernel.MulAdd(dX, dX, dScores[1], transposed[1])
		}
	}
	for end, d := range dIn[1:] {
		for col := range d {
			d[col] = dVectors[end].Data[a.laneOf(col)]
		}
	}
}
