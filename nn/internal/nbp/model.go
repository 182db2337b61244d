package nbp

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// Model is how the engines and the trainer know this model among the others.
type Model interface{ Unpack() *Weights }

// Flat is the tensors of [Weights] end to end, as package nn keeps those of every model. It is a [Model].
type Flat []float32

// Flat returns a copy of the weights.
func (w *Weights) Flat() (flat Flat) {
	for _, tensor := range w.Tensors() {
		flat = append(flat, tensor.Data...)
	}
	return flat
}

// Unpack returns a copy of the weights.
func (f Flat) Unpack() *Weights {
	w := new(Weights)
	for _, tensor := range w.Tensors() {
		f = f[copy(tensor.Data, f):]
	}
	return w
}

// Architecture is the same for all weights.
func (Flat) Architecture() spec.Architecture { return spec.Architecture{Name: Name, Revision: 1} }

// Accepts takes every puzzle.
func (Flat) Accepts(cover.Puzzle) error { return nil }

// Load returns the tensors of a checkpoint, if they are this model's.
func Load(arch spec.Architecture, tensors []spec.Tensor) (flat Flat, err error) {
	if arch != flat.Architecture() {
		return nil, fmt.Errorf("its %s needs a later sudokugnn", arch.Describe())
	}
	shapes, values := map[string][]int{}, spec.Values(tensors)
	for _, tensor := range new(Weights).Tensors() {
		shapes[tensor.Name], flat = tensor.Shape, append(flat, values[tensor.Name]...)
	}
	return flat, tensorfile.CheckShapes(tensors, shapes, arch)
}
