package nn

import (
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// TensorSpec describes one tensor of a model's weights.
type TensorSpec struct {
	Name string
	// Shape has one or two dimensions.
	Shape []int
	// Mean and Deviation give the normal distribution of the first values.
	Mean, Deviation float64

	// muonRate, if set, has Muon train the tensor at this share of the learning rate.
	muonRate float32
}

// Size is the number of values in the tensor.
func (s TensorSpec) Size() int {
	size := 1
	for _, length := range s.Shape {
		size *= length
	}
	return size
}

// Tensor is a named part of a model's weights, in row order.
type Tensor struct {
	Name  string
	Shape []int
	Data  []float32
}

// Weights are all the parameters of a model, one tensor after another.
// Gradients have the same length and order as Data.
type Weights struct {
	Data  []float32
	specs []TensorSpec
}

func newWeights(specs []TensorSpec, seed uint64) *Weights {
	rng := rand.New(rand.NewPCG(seed, 0))
	w := &Weights{specs: specs}
	for _, spec := range specs {
		for range spec.Size() {
			w.Data = append(w.Data, float32(spec.Mean+spec.Deviation*rng.NormFloat64()))
		}
	}
	return w
}

// Tensors returns the weights by name. The tensors share their memory with Data.
func (w *Weights) Tensors() []Tensor {
	tensors := make([]Tensor, len(w.specs))
	for i, m := range w.matrices(w.Data) {
		tensors[i] = Tensor{w.specs[i].Name, slices.Clone(w.specs[i].Shape), m.Data}
	}
	return tensors
}

// matrices cuts weights, or their gradient, into tensors. A vector becomes one row.
func (w *Weights) matrices(flat []float32) []kernel.Matrix {
	matrices := make([]kernel.Matrix, len(w.specs))
	for i, spec := range w.specs {
		size, cols := spec.Size(), spec.Shape[len(spec.Shape)-1]
		matrices[i], flat = kernel.View(flat[:size:size], size/cols, cols), flat[size:]
	}
	return matrices
}

func (w *Weights) clone() *Weights { return &Weights{slices.Clone(w.Data), w.specs} }
