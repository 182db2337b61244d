package nn

import (
	"fmt"
	"math"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// convolution is a kind of layer from PyTorch Geometric, with the ReLU after it.
// The names of a layer's tensors start with its own.
type convolution interface {
	tensors(layer string, in, out int) []TensorSpec
	apply(b *ops.Builder, layer string, x *gorgonia.Node) *gorgonia.Node
}

// convolutions is the network around the layers of gcn, sage and gat. With C
// classes (the blank and the digits) and width H:
//
//	x      = one-hot digits                     [cells, C]
//	x      = relu(convN(x)), for N = 1, 2, …    [cells, H]
//	logits = classifier(x)                      [cells, C]
type convolutions struct {
	arch   Architecture
	conv   convolution
	advice Advice
}

func (n convolutions) Name() string   { return n.arch.Name }
func (n convolutions) Advice() Advice { return n.advice }

func (n convolutions) Tensors(g *graph.Graph) (specs []TensorSpec) {
	classes, width := g.Size()+1, n.arch.Hidden
	in := classes
	for layer := range n.arch.Layers {
		specs, in = append(specs, n.conv.tensors(convName(layer), in, width)...), width
	}
	return append(specs, glorot("classifier.weight", classes, width), zeroVector("classifier.bias", classes))
}

func (n convolutions) Logits(g *graph.Graph, x *gorgonia.Node, weights gorgonia.Nodes) (*gorgonia.Node, error) {
	b := ops.New(g, weights)
	for layer := range n.arch.Layers {
		x = n.conv.apply(b, convName(layer), x)
	}
	return b.Result(b.Linear(x, b.Weight("classifier.weight"), b.Weight("classifier.bias")))
}

func convName(layer int) string { return fmt.Sprint("conv", layer+1) }

// glorot is a matrix whose first values keep the size of both signals and gradients.
func glorot(name string, out, in int) TensorSpec {
	return TensorSpec{Name: name, Shape: []int{out, in}, Deviation: math.Sqrt(2 / float64(in+out))}
}

func zeroVector(name string, length int) TensorSpec {
	return TensorSpec{Name: name, Shape: []int{length}}
}

// recogniseConvolutions reads the width, depth and board size from a matrix that each layer has.
func recogniseConvolutions(tensors []Tensor, matrix string) (Architecture, bool) {
	shapes := spec.Shapes(tensors)
	first := shapes[convName(0)+matrix]
	if len(first) != 2 {
		return Architecture{}, false
	}
	arch := Architecture{Hidden: first[0], Size: first[1] - 1}
	for arch.Layers <= MaxLayers && shapes[convName(arch.Layers)+matrix] != nil {
		arch.Layers++
	}
	return arch, true
}
