package ops

import (
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// blockRows is how many rows an op takes at a time, so that they stay in cache.
const blockRows = 96

// dims are the dimensions of a matrix.
type dims struct{ rows, cols int }

// span is the rows from start up to end.
type span struct{ start, end int }

func (d dims) shape() []int                      { return []int{d.rows, d.cols} }
func (d dims) size() int                         { return d.rows * d.cols }
func (d dims) view(data []float32) kernel.Matrix { return kernel.View(data, d.rows, d.cols) }

// part returns some rows of a matrix. A gradient that nothing needs stays nil.
func (d dims) part(data []float32, rows span) kernel.Matrix {
	if data == nil {
		return kernel.Matrix{}
	}
	return d.view(data).Slice(rows.start, rows.end)
}

// spans yields the rows in runs of a length. The last may be shorter.
func (d dims) spans(length int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for start := 0; start < d.rows; start += length {
			if !yield(span{start, min(start+length, d.rows)}) {
				return
			}
		}
	}
}

// nth is run i of those with a length.
func nth(i, length int) span { return span{i * length, (i + 1) * length} }

// ones sums the rows of a block, as a product.
var ones = slices.Repeat([]float32{1}, blockRows)

// addRows adds every row of x to sum, unless that is nil.
func addRows(sum []float32, x kernel.Matrix) {
	for start := 0; sum != nil && start < x.Rows; start += blockRows {
		block := x.Slice(start, min(start+blockRows, x.Rows))
		kernel.AddOuter(kernel.View(sum, 1, x.Cols), kernel.View(ones, block.Rows, 1), block)
	}
}

func clearAll(gradients [][]float32) {
	for _, d := range gradients {
		clear(d)
	}
}

func sum(x []float32) (total float32) {
	for _, value := range x {
		total += value
	}
	return total
}
