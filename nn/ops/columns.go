package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Zeros is a matrix of zeros, with as many rows as like.
func (b *Builder) Zeros(like *gorgonia.Node, cols int) *gorgonia.Node {
	c := b.begin("Zeros", like)
	d := c.matrix("the operand", like)
	c.require(cols > 0, "there must be at least one column, not %d", cols)
	return c.apply(Func{Shape: []int{d.rows, cols}, Forward: func(out []float32, _ [][]float32) { clear(out) }})
}

// Concat sets matrices of equally many rows side by side.
func (b *Builder) Concat(parts ...*gorgonia.Node) *gorgonia.Node {
	c := b.begin("Concat", parts...)
	var whole dims
	edges := []int{0} // the column at which each part starts
	for _, part := range parts {
		d := c.matrix("every operand", part)
		c.require(whole.rows == 0 || d.rows == whole.rows, "every operand must have %d rows", whole.rows)
		whole = dims{d.rows, whole.cols + d.cols}
		edges = append(edges, whole.cols)
	}
	return c.apply(Func{
		Shape: whole.shape(),
		Forward: func(out []float32, in [][]float32) {
			for i, part := range in {
				putColumns(whole.view(out), part, edges[i], edges[i+1])
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			for i, d := range dIn {
				if d != nil {
					takeColumns(d, whole.view(dOut), edges[i], edges[i+1])
				}
			}
		},
	})
}

// Columns is the columns of x from start up to end.
func (b *Builder) Columns(x *gorgonia.Node, start, end int) *gorgonia.Node {
	c := b.begin("Columns", x)
	d := c.matrix("x", x)
	c.require(0 <= start && start < end && end <= d.cols, "x has no columns from %d up to %d", start, end)
	return c.apply(Func{
		Shape:   []int{d.rows, end - start},
		Forward: func(out []float32, in [][]float32) { takeColumns(out, d.view(in[0]), start, end) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			clear(dIn[0])
			putColumns(d.view(dIn[0]), dOut, start, end)
		},
	})
}

func takeColumns(dst []float32, x kernel.Matrix, start, end int) {
	for row := range x.Rows {
		copy(dst[row*(end-start):], x.Row(row)[start:end])
	}
}

func putColumns(dst kernel.Matrix, x []float32, start, end int) {
	for row := range dst.Rows {
		copy(dst.Row(row)[start:end], x[row*(end-start):])
	}
}

// Reshape is a copy of x in another shape of the same size.
func (b *Builder) Reshape(x *gorgonia.Node, shape ...int) *gorgonia.Node {
	c := b.begin("Reshape", x)
	c.require(c.ok() && isPositive(shape) && sizeOf(shape) == sizeOf(x.Shape()), "x does not fit the shape %v", shape)
	return c.apply(Func{
		Shape:    shape,
		Forward:  func(out []float32, in [][]float32) { copy(out, in[0]) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) { copy(dIn[0], dOut) },
	})
}

// AddBias adds a vector to every row of x.
func (b *Builder) AddBias(x, bias *gorgonia.Node) *gorgonia.Node {
	c := b.begin("AddBias", x, bias)
	d := c.matrix("x", x)
	c.shaped("the bias", bias, d.cols)
	return c.apply(Func{
		Shape: d.shape(),
		Forward: func(out []float32, in [][]float32) {
			if d.cols == 1 {
				for i, value := range in[0] {
					out[i] = value + in[1][0]
				}
				return
			}
			for rows := range d.spans(blockRows) {
				block := d.part(in[0], rows)
				kernel.MulAdd(d.part(out, rows), block, kernel.View(ones, block.Rows, 1), kernel.View(in[1], 1, d.cols))
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			copy(dIn[0], dOut)
			clear(dIn[1])
			addRows(dIn[1], d.view(dOut))
		},
	})
}

// MulGain multiplies every row of x by a vector.
func (b *Builder) MulGain(x, gain *gorgonia.Node) *gorgonia.Node {
	c := b.begin("MulGain", x, gain)
	d := c.matrix("x", x)
	c.shaped("the gain", gain, d.cols)
	scaleRows := func(dst, x, gain []float32) {
		for row := range d.rows {
			kernel.Times(d.view(dst).Row(row), d.view(x).Row(row), gain)
		}
	}
	return c.apply(Func{
		Shape:   d.shape(),
		Forward: func(out []float32, in [][]float32) { scaleRows(out, in[0], in[1]) },
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			if dIn[0] != nil {
				scaleRows(dIn[0], dOut, in[1])
			}
			clear(dIn[1])
			for row := 0; dIn[1] != nil && row < d.rows; row++ {
				kernel.AddTimes(dIn[1], d.view(dOut).Row(row), d.view(in[0]).Row(row))
			}
		},
	})
}

// SumHeads cuts each row of x into heads of equal width, and sums each: [rows, heads].
func (b *Builder) SumHeads(x *gorgonia.Node, heads int) *gorgonia.Node {
	c := b.begin("SumHeads", x)
	d := c.matrix("x", x)
	c.require(heads > 0 && d.cols%heads == 0, "the columns do not fall into %d heads", heads)
	if !c.ok() {
		return nil
	}
	return c.times(d, headSums(d.cols, heads))
}

// RepeatHeads repeats each column of x width times: [rows, cols*width]. With
// Mul, it weighs the heads of a message, or a whole row.
func (b *Builder) RepeatHeads(x *gorgonia.Node, width int) *gorgonia.Node {
	c := b.begin("RepeatHeads", x)
	d := c.matrix("x", x)
	c.require(width > 0, "the width must be at least 1, not %d", width)
	if !c.ok() {
		return nil
	}
	return c.times(d, transposeOf(headSums(d.cols*width, d.cols)))
}

// times multiplies the operand by a constant matrix.
func (c call) times(from dims, by kernel.Matrix) *gorgonia.Node {
	to, transposed := dims{from.rows, by.Cols}, transposeOf(by)
	return c.apply(Func{
		Shape:   to.shape(),
		Forward: func(out []float32, in [][]float32) { kernel.Mul(to.view(out), from.view(in[0]), by) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			kernel.Mul(from.view(dIn[0]), to.view(dOut), transposed)
		},
	})
}

// headSums is the matrix that adds up the columns of each head. Its transpose repeats a number across its head.
func headSums(cols, heads int) kernel.Matrix {
	sums := kernel.NewMatrix(cols, heads)
	for col := range cols {
		sums.Row(col)[col/(cols/heads)] = 1
	}
	return sums
}

func transposeOf(m kernel.Matrix) (transposed kernel.Matrix) {
	transposed.SetTranspose(m)
	return transposed
}
