package nn

import (
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// gcnConv is a graph convolution and the ReLU after it, as one op:
//
//	y = relu(D^-1/2 (A+I) D^-1/2 x Wᵀ + b)     x [boards*cells, in], W [out, in], y [boards*cells, out]
//
// Every cell has equally many peers, so the first factor is the mean over a cell and its peers.
func gcnConv(name string, g *graph.Graph, x, weight, bias *gorgonia.Node) (*gorgonia.Node, error) {
	layer, cells, mean := newAffine(weight), g.Cells(), newPeerMean(g)
	rows := x.Shape()[0]
	means := kernel.NewMatrix(rows, layer.in)
	dAffine, dMeans := kernel.NewMatrix(cells, layer.out), kernel.NewMatrix(cells, layer.in)
	return fused{
		name: name, shape: tensor.Shape{rows, layer.out},
		// One board at a time keeps the work in cache.
		forward: func(out []float32, in [][]float32) {
			layer.load(in[1], in[2])
			x, y := kernel.View(in[0], rows, layer.in), kernel.View(out, rows, layer.out)
			for start := 0; start < rows; start += cells {
				end := start + cells
				mean.apply(means.Slice(start, end), x.Slice(start, end))
				layer.forward(y.Slice(start, end), means.Slice(start, end))
				kernel.Relu(y.Slice(start, end).Data)
			}
		},
		backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) {
			clear(dIn[1])
			clear(dIn[2])
			dX, dY, y := kernel.View(dIn[0], rows, layer.in), kernel.View(dOut, rows, layer.out), kernel.View(out, rows, layer.out)
			for start := 0; start < rows; start += cells {
				end := start + cells
				kernel.ReluBack(dAffine.Data, dY.Slice(start, end).Data, y.Slice(start, end).Data)
				layer.backward(dMeans, dIn[1], dIn[2], dAffine, means.Slice(start, end))
				mean.apply(dX.Slice(start, end), dMeans) // the mean is its own transpose
			}
		},
	}.apply(x, weight, bias)
}
