package nn

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// peerMean averages a cell and its peers. Those are its box, its column in the
// other bands, and its row in the other stacks. Each part mixes only whole rows
// of the board or the cells within one, so it is a product with a small matrix,
// and together they are a third of the work of the adjacency matrix.
type peerMean struct {
	boxRows                 int
	otherBands, otherStacks kernel.Matrix // [size, size]
	band                    kernel.Matrix // [bands, size]
	sameStack               kernel.Matrix // [size, size]
	bandSums                kernel.Matrix // [bands, size*width], scratch
}

func newPeerMean(g *graph.Graph) *peerMean {
	size := g.Size()
	boxRows, boxCols := g.Box()
	share := 1 / float32(3*size-boxRows-boxCols)
	where := func(rows int, value float32, holds func(i, j int) bool) kernel.Matrix {
		m := kernel.NewMatrix(rows, size)
		for at := range m.Data {
			if holds(at/size, at%size) {
				m.Data[at] = value
			}
		}
		return m
	}
	return &peerMean{
		boxRows:     boxRows,
		otherBands:  where(size, share, func(i, j int) bool { return i/boxRows != j/boxRows }),
		otherStacks: where(size, share, func(i, j int) bool { return i/boxCols != j/boxCols }),
		band:        where(size/boxRows, 1, func(band, j int) bool { return band == j/boxRows }),
		sameStack:   where(size, share, func(i, j int) bool { return i/boxCols == j/boxCols }),
	}
}

// apply sets dst to the means of x. Both are [cells, width].
func (m *peerMean) apply(dst, x kernel.Matrix) {
	size, width := m.band.Cols, x.Cols
	byRow := func(cells kernel.Matrix) kernel.Matrix { return kernel.View(cells.Data, size, size*width) }
	kernel.Mul(byRow(dst), m.otherBands, byRow(x))
	m.bandSums.Resize(m.band.Rows, size*width)
	kernel.Mul(m.bandSums, m.band, byRow(x))
	for row := range size {
		means := dst.Slice(row*size, (row+1)*size)
		kernel.MulAdd(means, means, m.otherStacks, x.Slice(row*size, (row+1)*size))
		kernel.MulAdd(means, means, m.sameStack, kernel.View(m.bandSums.Row(row/m.boxRows), size, width))
	}
}
