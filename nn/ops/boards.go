package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// join adds a node that is joined to some rows.
func join(joins *kernel.Joins, rows ...int32) {
	if joins.Starts == nil {
		joins.Starts = []int32{0}
	}
	joins.Rows = append(joins.Rows, rows...)
	joins.Starts = append(joins.Starts, int32(len(joins.Rows)))
}

// boardMap is a linear function of the rows of one board.
type boardMap func(dst, x kernel.Matrix)

func summing(joins kernel.Joins) boardMap {
	return func(dst, x kernel.Matrix) { joins.Sum(dst, x, 1) }
}

func weighing(joins kernel.Joins, weights []float32) boardMap {
	return func(dst, x kernel.Matrix) { joins.Weigh(dst, x, weights) }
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

// greatest adds an op that takes the greatest, for each node of s, among a board's fromRows rows.
func (c call) greatest(from dims, fromRows int, s kernel.Joins) *gorgonia.Node {
	boards, cells := from.rows/fromRows, s.Len()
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
