// Package recurrent is the arithmetic of the recurrent model, forward and
// backward, without gorgonia. nn.Recurrent states the equations, and names the
// letters used here.
package recurrent

import (
	"fmt"
	"math"

	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// Name is the model's name in checkpoints.
const Name = "recurrent"

// LatestRevision is the last revision of the model that this package computes.
const LatestRevision = 3

// Specs describes the tensors of an architecture, in the order of its weights.
func Specs(arch spec.Architecture) (specs []spec.TensorSpec) {
	add := func(has bool, tensor spec.TensorSpec, shape ...int) {
		if has {
			tensor.Shape = shape
			specs = append(specs, tensor)
		}
	}
	type tensor = spec.TensorSpec
	revision, h, k, unit := arch.Revision, arch.Hidden, 2*arch.Hidden, 1/math.Sqrt(float64(arch.Hidden))
	add(true, tensor{Name: "self", Deviation: unit, MuonRate: 1}, h, k)                               // W0
	add(revision >= 2, tensor{Name: "heard", Deviation: 0.4 * unit, MuonRate: 0.7}, k, k)             // U
	add(revision == 1, tensor{Name: "cell", Deviation: 0.4 * unit, MuonRate: 0.5}, h, k)              // Uc
	add(revision == 1, tensor{Name: "line", Deviation: 0.4 * unit, MuonRate: 0.5}, h, k)              // Ul
	add(revision == 1, tensor{Name: "box", Deviation: 0.4 * unit, MuonRate: 0.5}, h, k)               // Ub
	add(true, tensor{Name: "update", Deviation: 0.3 * unit, MuonRate: 1}, h, h)                       // W1
	add(revision == 1, tensor{Name: "status", Deviation: 1}, 2, k)                                    // E
	add(revision == 1, tensor{Name: "inputs", Deviation: 0.2}, 2, k)                                  // Y
	add(revision >= 2, tensor{Name: "inputs", Deviation: 0.2}, InputColumns, k)                       // Y
	add(true, tensor{Name: "belief", Deviation: 0.3}, h)                                              // o
	add(true, tensor{Name: "dead.weight", Deviation: 0.1}, h)                                         // q
	add(true, tensor{Name: "dead.bias", Mean: -7}, 1)                                                 // b
	add(revision >= 2, tensor{Name: "ahead.weight", Deviation: 0.05}, h)                              // a
	add(revision >= 2, tensor{Name: "ahead.bias", Mean: 2}, 1)                                        // c
	add(revision >= 3, tensor{Name: "at_most_one.heard", Deviation: 0.4 * unit, MuonRate: 0.7}, h, k) // R
	add(revision >= 3, tensor{Name: "at_most_one.inputs", Deviation: 0.2}, RivalInputColumns, k)      // V
	return specs
}

// Recognise tells the architecture from the tensors of a plain file, and reports false if they are another model's.
func Recognise(tensors []spec.Tensor) (spec.Architecture, bool) {
	values := spec.Values(tensors)
	arch := spec.Architecture{Name: Name, Hidden: len(values["belief"]), Revision: 3}
	switch {
	case values["heard"] == nil:
		arch.Revision = 1
	case values["at_most_one.heard"] == nil:
		arch.Revision = 2
	}
	return arch, arch.Hidden > 0
}

// Load views the tensors of a checkpoint, if they are those of the architecture.
func Load(arch spec.Architecture, tensors []spec.Tensor) (*Weights, error) {
	if arch.Revision < 1 || arch.Revision > LatestRevision {
		return nil, fmt.Errorf("it holds revision %d of the recurrent model, which needs a later sudokugnn", arch.Revision)
	}
	shapes := map[string][]int{}
	for _, tensor := range Specs(arch) {
		shapes[tensor.Name] = tensor.Shape
	}
	if err := tensorfile.CheckShapes(tensors, shapes, arch); err != nil {
		return nil, err
	}
	return new(Bind(arch, spec.Values(tensors))), nil
}

// Weights names the parts of the weights, or of their gradient. Those that a revision lacks are empty.
type Weights struct {
	self, update, inputs, belief     kernel.Matrix
	dead, deadBias, ahead, aheadBias kernel.Matrix
	rivalsHeard, rivalInputs         kernel.Matrix
	heard, status                    kernel.Matrix
	units                            [3]kernel.Matrix // cell, line, box
}

// Bind views tensors that have the shapes of [Specs], without copying them.
func Bind(arch spec.Architecture, tensors map[string][]float32) Weights {
	m := map[string]kernel.Matrix{}
	for _, tensor := range Specs(arch) {
		cols := tensor.Shape[len(tensor.Shape)-1]
		m[tensor.Name] = kernel.View(tensors[tensor.Name], tensor.Size()/cols, cols)
	}
	return Weights{
		self: m["self"], update: m["update"], inputs: m["inputs"], belief: m["belief"],
		dead: m["dead.weight"], deadBias: m["dead.bias"], ahead: m["ahead.weight"], aheadBias: m["ahead.bias"],
		rivalsHeard: m["at_most_one.heard"], rivalInputs: m["at_most_one.inputs"],
		heard: m["heard"], status: m["status"], units: [3]kernel.Matrix{m["cell"], m["line"], m["box"]},
	}
}

// Hidden is the length of a node's vector.
func (w *Weights) Hidden() int { return w.self.Rows }

// HearsAtMostOne reports whether the weights have the tensors for at-most-one units. Revisions 1 and 2 lack them.
func (w *Weights) HearsAtMostOne() bool { return w.rivalsHeard.Rows > 0 }

// NeedsLines reports whether the weights have a tensor for a board's rows and columns, as revision 1 does.
func (w *Weights) NeedsLines() bool { return w.units[1].Rows > 0 }
