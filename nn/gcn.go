package nn

import (
	"cmp"
	"math"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
)

// gcn is the textbook baseline, tensor for tensor as in PyTorch Geometric.
// With C classes (the blank and the digits) and width H:
//
//	x      = one-hot digits            [cells, C]
//	x      = relu(GCNConv(x))          [cells, H]
//	x      = relu(GCNConv(x))          [cells, H]
//	logits = Linear(x)                 [cells, C]
//
// It cannot solve Sudoku: after the mean over a cell and its peers, the cell
// cannot tell its own digit from a peer's.
type gcn struct{ hidden int }

const defaultGCNHidden = 128

func newGCN(arch Architecture, seed uint64) (Model, error) {
	g, err := graph.OfSize(cmp.Or(arch.Size, 9))
	if err != nil {
		return nil, err
	}
	network := gcn{cmp.Or(arch.Hidden, defaultGCNHidden)}
	model, err := NewFeedForward(network, g, seed)
	if err != nil {
		return nil, err
	}
	model.hidden = network.hidden
	return model, nil
}

func (gcn) Name() string { return GCNName }

func (n gcn) Tensors(g *graph.Graph) []TensorSpec {
	glorot := func(name string, out, in int) TensorSpec {
		return TensorSpec{Name: name, Shape: []int{out, in}, Deviation: math.Sqrt(2 / float64(in+out))}
	}
	h, classes := n.hidden, g.Size()+1
	return []TensorSpec{
		glorot("conv1.lin.weight", h, classes), {Name: "conv1.bias", Shape: []int{h}},
		glorot("conv2.lin.weight", h, h), {Name: "conv2.bias", Shape: []int{h}},
		glorot("classifier.weight", classes, h), {Name: "classifier.bias", Shape: []int{classes}},
	}
}

func (gcn) Logits(g *graph.Graph, x *gorgonia.Node, w gorgonia.Nodes) (*gorgonia.Node, error) {
	x, err := gcnConv("conv1", g, x, w[0], w[1])
	if err != nil {
		return nil, err
	}
	if x, err = gcnConv("conv2", g, x, w[2], w[3]); err != nil {
		return nil, err
	}
	return linear("classifier", x, w[4], w[5])
}
