package models

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/spec"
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

func (sageConv) tensors(layer string, in, out int) []spec.TensorSpec {
	return []spec.TensorSpec{glorot(layer+".lin_l.weight", out, in), zeroVector(layer+".lin_l.bias", out), glorot(layer+".lin_r.weight", out, in)}
}

func (sageConv) apply(b *ops.Builder, layer string, x *gorgonia.Node) *gorgonia.Node {
	own := ops.Term{X: x, Weight: b.Weight(layer + ".lin_r.weight")}
	return b.LinearReLU(b.MeanPeers(x), b.Weight(layer+".lin_l.weight"), b.Weight(layer+".lin_l.bias"), own)
}

// SAGE returns the network of an architecture.
func SAGE(arch spec.Architecture) Convolutions {
	return Convolutions{arch, sageConv{}, spec.Advice{Batch: 32, Rate: 0.01, Augment: true}}
}

// RecogniseSAGE tells the architecture from tensors that PyTorch Geometric has saved.
func RecogniseSAGE(tensors []spec.Tensor) (spec.Architecture, bool) {
	return recogniseConvolutions(tensors, ".lin_l.weight")
}
