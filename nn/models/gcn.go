package models

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// gcnConv is the graph convolution of Kipf and Welling, as PyTorch Geometric's
// GCNConv has it. A is the matrix of peers, and D counts a cell and its peers.
//
//	y = relu(D^-1/2 (A+I) D^-1/2 x Wᵀ + b)     x [cells, in], y [cells, H]
//
//	W  lin.weight  [H, in]
//	b  bias        [H]
//
// A stack of them cannot solve Sudoku: after the mean over a cell and its peers,
// the cell cannot tell its own digit from a peer's.
type gcnConv struct{}

func (gcnConv) tensors(layer string, in, out int) []spec.TensorSpec {
	return []spec.TensorSpec{glorot(layer+".lin.weight", out, in), zeroVector(layer+".bias", out)}
}

func (gcnConv) apply(b *ops.Builder, layer string, x *gorgonia.Node) *gorgonia.Node {
	return b.LinearReLU(b.Propagate(x), b.Weight(layer+".lin.weight"), b.Weight(layer+".bias"))
}

// GCN returns the network of an architecture.
func GCN(arch spec.Architecture) Convolutions {
	return Convolutions{arch, gcnConv{}, spec.Advice{Batch: 64, Rate: 0.01, Augment: true}}
}

// RecogniseGCN tells the architecture from tensors that PyTorch Geometric has saved.
func RecogniseGCN(tensors []spec.Tensor) (spec.Architecture, bool) {
	arch, ok := recogniseConvolutions(tensors, ".lin.weight")
	return arch, ok && spec.Shapes(tensors)["conv1.att_src"] == nil // gat has that matrix too
}
