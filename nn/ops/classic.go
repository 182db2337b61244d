package ops

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// mixClassic gives each cell of a classic board share times the sum of its
// peers, and with loops of itself. It first sums each strip, where a row or a
// column crosses a box. On a 9x9 board, 7 strips then cover a cell and its peers.
func (b *Builder) mixClassic(loops bool, share float32) boardMap {
	size, cells := b.graph.Size(), b.graph.Cells()
	boxRows, boxCols := b.graph.Box()
	var strips, mix kernel.Joins
	// These give each cell's two strips.
	across, down := make([]int32, cells), make([]int32, cells)
	addStrip := func(of []int32, first, length, step int) {
		members := make([]int32, length)
		for i := range members {
			members[i] = int32(first + i*step)
			of[members[i]] = int32(strips.Len())
		}
		join(&strips, members...)
	}
	for cell := range cells {
		if cell%boxCols == 0 {
			addStrip(across, cell, boxCols, 1)
		}
		if cell/size%boxRows == 0 {
			addStrip(down, cell, boxRows, size)
		}
	}
	// Without loops, the table of strips ends with the cells, for those in a cell's own strip.
	sums, tableRows := strips.Len(), strips.Len()
	if !loops {
		tableRows += cells
	}
	for cell := range cells {
		var terms []int32
		for peer := range b.graph.Peers(cell) {
			term := across[peer]
			if peer/size/boxRows != cell/size/boxRows {
				term = down[peer]
			} else if term == across[cell] && !loops {
				term = int32(sums + peer)
			}
			terms = append(terms, term)
		}
		if loops {
			terms = append(terms, across[cell])
		}
		slices.Sort(terms)
		join(&mix, slices.Compact(terms)...)
	}
	return func(dst, x kernel.Matrix) {
		table := b.scratch(0, tableRows, x.Cols)
		strips.Sum(table.Slice(0, sums), x, 1)
		copy(table.Slice(sums, tableRows).Data, x.Data)
		mix.Sum(dst, table, share)
	}
}
