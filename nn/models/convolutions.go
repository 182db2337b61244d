// Package models holds the networks that a course on graph networks teaches, one to a file.
// They use nothing that a user's own network cannot. Package nn registers them.
package models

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
	tensors(layer string, in, out int) []spec.TensorSpec
	apply(b *ops.Builder, layer string, x *gorgonia.Node) *gorgonia.Node
}

// Convolutions is the network around the layers of gcn, sage and gat. With C
// classes (the blank and the digits) and width H:
//
//	x      = one-hot digits                     [cells, C]
//	x      = relu(convN(x)), for N = 1, 2, …    [cells, H]
//	logits = classifier(x)                      [cells, C]
type Convolutions struct {
	arch   spec.Architecture
	conv   convolution
	advice spec.Advice
}

// Name implements nn.Network.
func (n Convolutions) Name() string { return n.arch.Name }

// Advice is how the network likes to be trained.
func (n Convolutions) Advice() spec.Advice { return n.advice }

// Tensors lists the weights.
func (n Convolutions) Tensors(g *graph.Graph) (specs []spec.TensorSpec) {
	classes, width := g.Size()+1, n.arch.Hidden
	in := classes
	for layer := range n.arch.Layers {
		specs, in = append(specs, n.conv.tensors(convName(layer), in, width)...), width
	}
	return append(specs, glorot("classifier.weight", classes, width), zeroVector("classifier.bias", classes))
}

// Logits builds the network.
func (n Convolutions) Logits(g *graph.Graph, x *gorgonia.Node, weights gorgonia.Nodes) (*gorgonia.Node, error) {
	b := ops.New(g, weights)
	for layer := range n.arch.Layers {
		x = n.conv.apply(b, convName(layer), x)
	}
	return b.Result(b.Linear(x, b.Weight("classifier.weight"), b.Weight("classifier.bias")))
}

func convName(layer int) string { return fmt.Sprint("conv", layer+1) }

// glorot is a matrix whose first values keep the size of both signals and gradients.
func glorot(name string, out, in int) spec.TensorSpec {
	return spec.TensorSpec{Name: name, Shape: []int{out, in}, Deviation: math.Sqrt(2 / float64(in+out))}
}

func zeroVector(name string, length int) spec.TensorSpec {
	return spec.TensorSpec{Name: name, Shape: []int{length}}
}

// recogniseConvolutions reads the width, depth and board size from a matrix that each layer has.
func recogniseConvolutions(tensors []spec.Tensor, matrix string) (spec.Architecture, bool) {
	shapes := spec.Shapes(tensors)
	first := shapes[convName(0)+matrix]
	if len(first) != 2 {
		return spec.Architecture{}, false
	}
	arch := spec.Architecture{Hidden: first[0], Size: first[1] - 1}
	for shapes[convName(arch.Layers)+matrix] != nil {
		arch.Layers++
	}
	return arch, true
}
