package ops

import (
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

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
	if c.ok() {
		c.shaped("target", target, source.Shape()...)
	}
	if !c.ok() {
		return nil
	}
	a := newAttention(b, d, source.Shape()[1])
	return c.apply(Func{Shape: d.shape(), Forward: a.forward, Backward: a.backward})
}

// attention takes each head of each cell for a node with a short row, which is
// how they lie in memory. It works a board at a time.
type attention struct {
	b     *Builder
	x     dims // a row for each head of each cell
	heads int
	sums  kernel.Matrix // of each head's columns
	joins kernel.Joins
	// ends holds the products of x with source and with target, and α is shares times scales.
	ends   [2][]float32
	scales []float32
	shares kernel.Matrix // a row for each board
}

func newAttention(b *Builder, x dims, heads int) *attention {
	a := &attention{b: b, x: dims{x.rows * heads, x.cols / heads}, heads: heads, sums: headSums(x.cols, heads)}
	peers := b.EdgesAndLoops().peers
	for node := range peers.Len() * heads {
		rows := slices.Clone(peers.Of(node / heads))
		for i := range rows {
			rows[i] = rows[i]*int32(heads) + int32(node%heads)
		}
		join(&a.joins, rows...)
	}
	a.ends = [2][]float32{make([]float32, a.x.rows), make([]float32, a.x.rows)}
	a.scales = make([]float32, x.rows*x.cols)
	a.shares = kernel.NewMatrix(x.rows/peers.Len(), len(a.joins.Rows))
	return a
}

// byCell gives data a row for each cell of a board.
func (a *attention) byCell(data []float32) kernel.Matrix {
	cells := a.joins.Len() / a.heads
	return kernel.View(data, cells, len(data)/cells)
}

// diagonal returns, in scratch i, source or target with each head in a row and columns of its own.
func (a *attention) diagonal(i int, vectors []float32) kernel.Matrix {
	m := a.b.scratch(i, a.heads, len(vectors))
	clear(m.Data)
	for head := range a.heads {
		copy(m.Row(head)[head*a.x.cols:], vectors[head*a.x.cols:][:a.x.cols])
	}
	return m
}

func (a *attention) forward(out []float32, in [][]float32) {
	var transposed [2]kernel.Matrix
	for end := range transposed {
		transposed[end] = a.b.scratch(end, len(in[1]), a.heads)
		transposed[end].SetTranspose(a.diagonal(2, in[1+end]))
	}
	for board := range a.shares.Rows {
		rows, shares := nth(board, a.joins.Len()), a.shares.Row(board)
		x, source, target := a.x.part(in[0], rows), a.ends[0][rows.start:rows.end], a.ends[1][rows.start:rows.end]
		kernel.Mul(a.byCell(source), a.byCell(x.Data), transposed[0])
		kernel.Mul(a.byCell(target), a.byCell(x.Data), transposed[1])
		a.joins.Scores(shares, source, target)
		kernel.Exp(shares)
		a.joins.Average(a.x.part(out, rows), a.x.part(a.scales, rows), x, shares)
	}
}

func (a *attention) backward(dIn [][]float32, dOut, out []float32, in [][]float32) {
	var vectors, dVectors, terms [2]kernel.Matrix
	for end := range vectors {
		vectors[end], dVectors[end] = a.diagonal(end, in[1+end]), a.b.scratch(2+end, a.heads, len(in[1]))
		terms[end] = a.b.scratch(4+end, a.joins.Len(), a.x.cols)
		clear(dVectors[end].Data)
	}
	dEnd := a.byCell(a.b.scratch(6, a.joins.Len(), 1).Data)
	for board := range a.shares.Rows {
		rows := nth(board, a.joins.Len())
		x, dX := a.x.part(in[0], rows), a.x.part(dIn[0], rows)
		if dIn[0] == nil {
			dX = a.b.scratch(7, x.Rows, x.Cols)
		}
		clear(dX.Data)
		clear(terms[0].Data)
		a.joins.AttendBack(dX, terms[0], terms[1], a.x.part(dOut, rows), a.x.part(out, rows), a.x.part(a.scales, rows), x,
			a.shares.Row(board), a.ends[0][rows.start:rows.end], a.ends[1][rows.start:rows.end])
		for end := range terms {
			kernel.Mul(dEnd, a.byCell(terms[end].Data), a.sums)
			kernel.MulAdd(a.byCell(dX.Data), a.byCell(dX.Data), dEnd, vectors[end])
			kernel.AddOuter(dVectors[end], dEnd, a.byCell(x.Data))
		}
	}
	for end, d := range dIn[1:] {
		for col := range d {
			d[col] = dVectors[end].Row(col / a.x.cols)[col]
		}
	}
}
