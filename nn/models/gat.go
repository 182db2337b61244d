package models

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// gatConv is the graph attention layer of Veličković and others, as PyTorch
// Geometric's GATConv has it. Each of K heads has H/K columns of z and y. In a
// head, for a cell i and each j among i and its peers:
//
//	z      = x Wᵀ                                           x [cells, in], z [cells, H]
//	α[i,j] = softmax over j of leakyrelu(s·z[j] + t·z[i], 0.2)
//	y[i]   = relu(Σ α[i,j] z[j] + b)                        y [cells, H]
//
//	W  lin.weight  [H, in]
//	s  att_src     [1, K, H/K]
//	t  att_dst     [1, K, H/K]
//	b  bias        [H]
type gatConv struct{ heads int }

func (c gatConv) tensors(layer string, in, out int) []spec.TensorSpec {
	vectors := func(name string) spec.TensorSpec {
		tensor := glorot(layer+name, c.heads, out/c.heads)
		tensor.Shape = []int{1, c.heads, out / c.heads}
		return tensor
	}
	return []spec.TensorSpec{glorot(layer+".lin.weight", out, in), vectors(".att_src"), vectors(".att_dst"), zeroVector(layer+".bias", out)}
}

func (gatConv) apply(b *ops.Builder, layer string, x *gorgonia.Node) *gorgonia.Node {
	z := b.Linear(x, b.Weight(layer+".lin.weight"), nil)
	attended := b.Attend(z, b.Weight(layer+".att_src"), b.Weight(layer+".att_dst"))
	return b.ReLU(b.AddBias(attended, b.Weight(layer+".bias")))
}

// GAT returns the network of an architecture.
func GAT(arch spec.Architecture) Convolutions {
	return Convolutions{arch, gatConv{arch.Heads}, spec.Advice{Batch: 32, Rate: 0.01, Augment: true}}
}

// RecogniseGAT tells the architecture from tensors that PyTorch Geometric has saved.
func RecogniseGAT(tensors []spec.Tensor) (spec.Architecture, bool) {
	arch, ok := recogniseConvolutions(tensors, ".lin.weight")
	vectors := spec.Shapes(tensors)["conv1.att_src"]
	if !ok || len(vectors) != 3 {
		return spec.Architecture{}, false
	}
	arch.Heads = vectors[1]
	return arch, true
}
