package nn

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/ops"
)

// sageConv is the GraphSAGE layer of Hamilton, Ying and Leskovec, as PyTorch
// Geometric's SAGEConv has it. A cell's own row has a matrix of its own.
//
//	m[i] = the mean of x[j] over the peers j of i     x and m [cells, in]
//	y    = relu(m Wlᵀ + b + x Wrᵀ)                    y [cells, H]
//
//	Wl  lin_l.weight  [H, in]
//	b   lin_l.bias    [H]
//	Wr  lin_r.weight  [H, in]
type sageConv struct{}

func (sageConv) tensors(layer string, in, out int) []TensorSpec {
	return []TensorSpec{glorot(layer+".lin_l.weight", out, in), zeroVector(layer+".lin_l.bias", out), glorot(layer+".lin_r.weight", out, in)}
}

func (sageConv) apply(b *ops.Builder, layer string, x *gorgonia.Node) *gorgonia.Node {
	own := ops.Term{X: x, Weight: b.Weight(layer + ".lin_r.weight")}
	return b.LinearReLU(b.MeanPeers(x), b.Weight(layer+".lin_l.weight"), b.Weight(layer+".lin_l.bias"), own)
}

func init() {
	Register(Definition{
		Defaults: Architecture{Name: "sage", Hidden: 64, Layers: 4, Size: 9},
		Summary:  "GraphSAGE: a cell beside the mean of its peers",
		New: func(arch Architecture, seed uint64) (Model, error) {
			return NewOnePass(arch, convolutions{arch, sageConv{}, Advice{Batch: 32, Rate: 0.01, Augment: true}}, seed)
		},
		Recognise: func(tensors []Tensor) (Architecture, bool) { return recogniseConvolutions(tensors, ".lin_l.weight") },
	})
}
