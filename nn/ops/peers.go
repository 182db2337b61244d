package ops

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// SumPeers gives each cell the sum of its peers' rows of x.
func (b *Builder) SumPeers(x *gorgonia.Node) *gorgonia.Node {
	return b.mixPeers("SumPeers", x, false, func(_, _ int) float64 { return 1 })
}

// MeanPeers gives each cell the mean of its peers' rows of x.
func (b *Builder) MeanPeers(x *gorgonia.Node) *gorgonia.Node {
	return b.mixPeers("MeanPeers", x, false, func(target, _ int) float64 { return 1 / float64(target) })
}

// Propagate is the step of a graph convolution, D^-1/2 (A+I) D^-1/2 x, where D
// counts a cell and its peers. On a classic board that is their mean.
func (b *Builder) Propagate(x *gorgonia.Node) *gorgonia.Node {
	return b.mixPeers("Propagate", x, true, func(target, source int) float64 { return 1 / math.Sqrt(float64(target*source)) })
}

// mixPeers sums over each cell's edges. An edge's share follows from how many edges its two ends have.
func (b *Builder) mixPeers(name string, x *gorgonia.Node, loops bool, share func(target, source int) float64) *gorgonia.Node {
	c := b.begin(name, x)
	d, e := c.cells("x", x), b.edgesWith(loops)
	if !c.ok() {
		return nil
	}
	degree := func(cell int32) int { return len(e.peers.Of(int(cell))) }
	if b.graph.IsClassic() {
		mix := b.mixClassic(loops, float32(share(degree(0), degree(0)))) // it is its own transpose
		return c.eachBoard(d, e.cells, e.cells, mix, mix)
	}
	forward, backward := make([]float32, e.count), make([]float32, e.count)
	for edge, source := range e.sources.Rows {
		target := e.targets.Rows[edge]
		forward[edge], backward[edge] = float32(share(degree(target), degree(source))), float32(share(degree(source), degree(target)))
	}
	return c.eachBoard(d, e.cells, e.cells, weighing(e.peers, forward), weighing(e.peers, backward))
}

// MaxPeers gives each cell the greatest of its peers' rows of x. Ties share the gradient.
func (b *Builder) MaxPeers(x *gorgonia.Node) *gorgonia.Node {
	c := b.begin("MaxPeers", x)
	d, e := c.cells("x", x), b.Edges()
	return c.greatest(d, e.cells, e.peers)
}

// SumPairs gives each cell i the sum of relu(target[i] + source[j]) over its
// peers j. That is the hidden layer of an MLP on the two ends of every edge,
// whose first layer has been applied to the cells. It equals
// Sum(ReLU(Add(Targets(target), Sources(source)))), and keeps no row for an edge.
func (b *Builder) SumPairs(target, source *gorgonia.Node) *gorgonia.Node {
	c := b.begin("SumPairs", target, source)
	d, e := c.cells("each operand", target), b.Edges()
	return c.alike(Func{
		Forward: func(out []float32, in [][]float32) {
			for rows := range d.spans(e.cells) {
				e.peers.Pairs(d.part(out, rows), d.part(in[0], rows), d.part(in[1], rows))
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			for rows := range d.spans(e.cells) {
				var parts [2]kernel.Matrix
				for i := range parts {
					parts[i] = d.part(dIn[i], rows)
					if dIn[i] == nil {
						parts[i] = b.scratch(0, e.cells, d.cols)
					}
				}
				dY, target, source := d.part(dOut, rows), d.part(in[0], rows), d.part(in[1], rows)
				e.peers.PairsBack(parts[0], parts[1], dY, target, source, dY, target, source)
			}
		},
	})
}
