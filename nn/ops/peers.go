package ops

import (
	"math"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// SumPeers gives each cell the sum of its peers' rows of x.
func (b *Builder) SumPeers(x *gorgonia.Node) *gorgonia.Node {
	return b.mixPeers("SumPeers", x, false, func(_, _ int) float64 { return 1 })
}

// MeanPeers gives each cell the mean of its peers' rows of x.
func (b *Builder) MeanPeers(x *gorgonia.Node) *gorgonia.Node {
	return b.mixPeers("MeanPeers", x, false, func(to, _ int) float64 { return 1 / float64(to) })
}

// Propagate is the step of a graph convolution, D^-1/2 (A+I) D^-1/2 x, where D
// counts a cell and its peers. On a classic board that is their mean.
func (b *Builder) Propagate(x *gorgonia.Node) *gorgonia.Node {
	return b.mixPeers("Propagate", x, true, func(to, from int) float64 { return 1 / math.Sqrt(float64(to*from)) })
}

func (b *Builder) mixPeers(name string, x *gorgonia.Node, loops bool, share func(to, from int) float64) *gorgonia.Node {
	c := b.begin(name, x)
	d := c.cells("x", x)
	if !c.ok() {
		return nil
	}
	cells := b.graph.Cells()
	forward := kernel.Sparse{Starts: []int32{0}}
	for cell := range cells {
		for peer := range b.graph.Peers(cell) {
			forward.Cols = append(forward.Cols, int32(peer))
		}
		if loops {
			forward.Cols = append(forward.Cols, int32(cell))
		}
		forward.Starts = append(forward.Starts, int32(len(forward.Cols)))
	}
	backward := forward
	degree := func(cell int32) int { return int(forward.Starts[cell+1] - forward.Starts[cell]) }
	for cell := range int32(cells) {
		for _, peer := range slices.Clone(forward.Cols[forward.Starts[cell]:forward.Starts[cell+1]]) {
			forward.Values = append(forward.Values, float32(share(degree(cell), degree(peer))))
			backward.Values = append(backward.Values, float32(share(degree(peer), degree(cell))))
		}
	}
	mix := func(s kernel.Sparse, dst, x []float32) {
		for start := 0; start < d.rows; start += cells {
			s.Mul(d.view(dst).Slice(start, start+cells), d.view(x).Slice(start, start+cells))
		}
	}
	return c.apply(Func{
		Shape:    d.shape(),
		Forward:  func(out []float32, in [][]float32) { mix(forward, out, in[0]) },
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) { mix(backward, dIn[0], dOut) },
	})
}
