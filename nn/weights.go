package nn

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// TensorSpec describes one tensor of a model's weights: its name, its shape, and how it starts and is trained.
type TensorSpec = spec.TensorSpec

// The optimisers that a recipe can name.
const (
	// Muon trains the tensors that have a MuonRate or, if none has, every matrix. Adam trains the rest.
	Muon = "muon"
	// Adam trains every tensor.
	Adam = "adam"
)

// Tensor is a named part of a model's weights, in row order.
type Tensor = spec.Tensor

// Weights are all the parameters of a model, one tensor after another.
// Gradients have the same length and order as Data.
type Weights struct {
	Data  []float32
	specs []TensorSpec
}

// NewWeights draws the tensors from seed. They may have 2²⁶ values in all, as a checkpoint may.
func NewWeights(specs []TensorSpec, seed uint64) (*Weights, error) {
	if _, err := Kernels(); err != nil {
		return nil, err
	}
	total, err := checkSpecs(specs)
	if err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	w := &Weights{make([]float32, 0, total), slices.Clone(specs)}
	for _, spec := range specs {
		for range spec.Size() {
			w.Data = append(w.Data, float32(spec.Mean+float64(spec.Deviation*portable.Normal(rng))))
		}
	}
	return w, nil
}

func checkSpecs(specs []TensorSpec) (total int, err error) {
	if len(specs) == 0 {
		return 0, errors.New("there are no tensors")
	}
	taken := map[string]bool{"": true}
	for _, spec := range specs {
		if taken[spec.Name] || len(spec.Shape) < 1 || len(spec.Shape) > 3 || slices.Min(spec.Shape) < 1 {
			return 0, fmt.Errorf("tensor %q of shape %v needs a name of its own, and one to three positive dimensions", spec.Name, spec.Shape)
		}
		if !(spec.MuonRate >= 0) || spec.MuonRate > 0 && len(spec.Shape) != 2 {
			return 0, fmt.Errorf("tensor %q of shape %v has a MuonRate of %v: Muon takes matrices, at a positive rate", spec.Name, spec.Shape, spec.MuonRate)
		}
		size, ok := tensorfile.SizeOf(spec.Shape, tensorfile.MaxWeights-total)
		if !ok {
			return 0, fmt.Errorf("tensor %q takes it past the limit of %d weights", spec.Name, tensorfile.MaxWeights)
		}
		taken[spec.Name], total = true, total+size
	}
	return total, nil
}

// Specs describes the tensors, in order.
func (w *Weights) Specs() []TensorSpec { return slices.Clone(w.specs) }

// Tensors returns the weights with their names and shapes. The tensors share their memory with Data.
func (w *Weights) Tensors() []Tensor { return w.cut(w.Data) }

// ByName cuts Data, or a gradient of it, into its tensors, without copying.
func (w *Weights) ByName(flat []float32) map[string][]float32 { return spec.Values(w.cut(flat)) }

func (w *Weights) cut(flat []float32) []Tensor {
	tensors := make([]Tensor, len(w.specs))
	for i, spec := range w.specs {
		size := spec.Size()
		tensors[i], flat = Tensor{Name: spec.Name, Shape: slices.Clone(spec.Shape), Data: flat[:size:size]}, flat[size:]
	}
	return tensors
}

// Clone returns a copy.
func (w *Weights) Clone() *Weights { return &Weights{slices.Clone(w.Data), w.specs} }
