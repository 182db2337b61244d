package nn

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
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

func init() {
	Register(Definition{
		Defaults: Architecture{Name: GCNName, Hidden: 128, Layers: 2, Size: 9},
		Summary:  "graph convolutions",
		New:      func(arch Architecture, seed uint64) (Model, error) { return NewOnePass(arch, gcn{arch.Hidden}, seed) },
		Recognise: func(tensors []Tensor) (Architecture, bool) {
			for _, first := range tensors {
				if first.Name == "conv1.lin.weight" && len(first.Shape) == 2 {
					return Architecture{Hidden: first.Shape[0], Size: first.Shape[1] - 1}, true
				}
			}
			return Architecture{}, false
		},
	})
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
	b := ops.New(g, w)
	for _, conv := range []string{"conv1", "conv2"} {
		x = b.ReLU(b.Linear(b.Propagate(x), b.Weight(conv+".lin.weight"), b.Weight(conv+".bias")))
	}
	return b.Result(b.Linear(x, b.Weight("classifier.weight"), b.Weight("classifier.bias")))
}
