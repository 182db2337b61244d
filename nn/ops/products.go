package ops

import (
	"math"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// MatMul is x w, plus the same of any further terms. Either factor may be an activation.
// Unlike the weight of [Builder.Linear], w is not transposed, and a vector is one column.
//
//	y = x w     x [rows, in], w [in, out] or [in], y [rows, out] or [rows, 1]
func (b *Builder) MatMul(x, w *gorgonia.Node, more ...Term) *gorgonia.Node {
	operands := gorgonia.Nodes{x, w}
	for _, term := range more {
		operands = append(operands, term.X, term.Weight)
	}
	c := b.begin("MatMul", operands...)
	var lefts, rights []dims
	for term := range slices.Chunk(operands, 2) {
		left := c.matrix("x", term[0])
		right := dims{left.cols, 1}
		if c.ok() && term[1].Dims() == 1 {
			c.shaped("w", term[1], left.cols)
		} else {
			right = c.matrix("w", term[1])
		}
		lefts, rights = append(lefts, left), append(rights, right)
		c.require(right.rows == left.cols && left.rows == lefts[0].rows && right.cols == rights[0].cols, "the shapes do not match")
	}
	to := dims{lefts[0].rows, rights[0].cols}
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			if to.cols == 1 && len(lefts) == 1 {
				kernel.Dot(out, lefts[0].view(in[0]), in[1])
				return
			}
			for rows := range to.spans(blockRows) {
				y, base := to.part(out, rows), kernel.Matrix{}
				for i, left := range lefts {
					kernel.MulAdd(y, base, left.part(in[2*i], rows), rights[i].view(in[2*i+1]))
					base = y
				}
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			for i, left := range lefts {
				b.productBack(dIn[2*i], dIn[2*i+1], to.view(dOut), left.view(in[2*i]), rights[i].view(in[2*i+1]))
			}
		},
	})
}

// productBack sets those of the gradients of x and w that are not nil.
func (b *Builder) productBack(dX, dW []float32, dY, x, w kernel.Matrix) {
	from, to := dims{x.Rows, x.Cols}, dims{dY.Rows, dY.Cols}
	transposed := b.scratch(0, w.Cols, w.Rows)
	transposed.SetTranspose(w)
	clear(dW)
	for rows := range to.spans(blockRows) {
		if dX != nil {
			kernel.Mul(from.part(dX, rows), to.part(dY.Data, rows), transposed)
		}
		if dW != nil && w.Cols == 1 { // as a row, the product fills the vector registers
			kernel.AddOuter(kernel.View(dW, 1, w.Rows), to.part(dY.Data, rows), from.part(x.Data, rows))
		} else if dW != nil {
			kernel.AddOuter(kernel.View(dW, w.Rows, w.Cols), from.part(x.Data, rows), to.part(dY.Data, rows))
		}
	}
}

// Attention is PyTorch's scaled_dot_product_attention over all the cells of each board, or
// over all the candidates of a state. The columns fall into heads of equal width, and in each:
//
//	y = softmax(q kᵀ / √width) v     q, k, v and y [rows, heads*width]
func (b *Builder) Attention(q, k, v *gorgonia.Node, heads int) *gorgonia.Node {
	c := b.begin("Attention", q, k, v)
	a := &fullAttention{b: b, heads: heads}
	if b.candidates == nil {
		a.dims = c.cells("q", q)
	} else {
		a.dims = dims{b.candidates.Rows, c.nodes("q", q, 0).cols}
	}
	c.require(heads > 0 && a.cols%heads == 0, "the columns do not fall into %d heads", heads)
	return c.alike(Func{Forward: a.forward, Backward: a.backward})
}

// fullAttention works on one head of one board at a time.
type fullAttention struct {
	b *Builder
	dims
	heads int
	// shares has the softmax of each head of each board.
	shares []kernel.Matrix
}

// headBlock is the rows of one board and the columns of one head.
type headBlock struct {
	rows     span
	from, to int
}

func (a *fullAttention) blocks() (blocks []headBlock) {
	var boards []span
	if a.b.candidates != nil {
		boards = []span{{0, a.b.candidates.State.Len()}}
	} else {
		boards = slices.Collect(a.spans(a.b.graph.Cells()))
	}
	for _, rows := range boards {
		for head, width := 0, a.cols/a.heads; head < a.heads; head++ {
			blocks = append(blocks, headBlock{rows, head * width, (head + 1) * width})
		}
	}
	return blocks
}

// take copies a block into scratch i, and its transpose into scratch i+1.
func (a *fullAttention) take(i int, data []float32, block headBlock) (m, transposed kernel.Matrix) {
	m = a.b.scratch(i, block.rows.end-block.rows.start, block.to-block.from)
	takeColumns(m.Data, a.part(data, block.rows), block.from, block.to)
	transposed = a.b.scratch(i+1, m.Cols, m.Rows)
	transposed.SetTranspose(m)
	return m, transposed
}

func (a *fullAttention) put(data []float32, block headBlock, m kernel.Matrix) {
	if data != nil {
		putColumns(a.part(data, block.rows), m.Data, block.from, block.to)
	}
}

func (a *fullAttention) scale() float32 { return float32(1 / math.Sqrt(float64(a.cols/a.heads))) }

func (a *fullAttention) forward(out []float32, in [][]float32) {
	clear(out)
	for i, block := range a.blocks() {
		q, _ := a.take(0, in[0], block)
		_, kT := a.take(2, in[1], block)
		v, _ := a.take(4, in[2], block)
		if i == len(a.shares) {
			a.shares = append(a.shares, kernel.Matrix{})
		}
		shares := &a.shares[i]
		shares.Resize(q.Rows, q.Rows)
		kernel.AddScaled(q.Data, q.Data, a.scale()-1)
		kernel.Mul(*shares, q, kT)
		softmaxRows(*shares, *shares)
		kernel.Mul(q, *shares, v)
		a.put(out, block, q)
	}
}

func (a *fullAttention) backward(dIn [][]float32, dOut, _ []float32, in [][]float32) {
	clearAll(dIn)
	for i, block := range a.blocks() {
		q, _ := a.take(0, in[0], block)
		k, _ := a.take(2, in[1], block)
		_, vT := a.take(4, in[2], block)
		dY, _ := a.take(6, dOut, block)
		d, dShares, dLogits := a.b.scratch(8, q.Rows, q.Cols), a.b.scratch(9, q.Rows, q.Rows), a.b.scratch(10, q.Rows, q.Rows)
		clear(d.Data)
		kernel.AddOuter(d, a.shares[i], dY)
		a.put(dIn[2], block, d)

		kernel.AddScaled(dY.Data, dY.Data, a.scale()-1)
		kernel.Mul(dShares, dY, vT)
		softmaxRowsBack(dLogits, dShares, a.shares[i])
		kernel.Mul(d, dLogits, k)
		a.put(dIn[0], block, d)
		clear(d.Data)
		kernel.AddOuter(d, dLogits, q)
		a.put(dIn[1], block, d)
	}
}
