// Package recurrent is the arithmetic of the recurrent model, forward and
// backward, without gorgonia. nn.Recurrent states the equations, and names the
// letters used here.
package recurrent

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// Name is the model's name in checkpoints.
const Name = "recurrent"

// LatestRevision is the last revision of the model that this package computes.
const LatestRevision = 3

// Shapes gives the shape of each tensor of a revision, by name.
func Shapes(revision, hidden int) map[string][]int {
	h, k := hidden, 2*hidden
	shapes := map[string][]int{"self": {h, k}, "update": {h, h}, "belief": {h}, "dead.weight": {h}, "dead.bias": {1}}
	if revision == 1 {
		shapes["cell"], shapes["line"], shapes["box"] = []int{h, k}, []int{h, k}, []int{h, k}
		shapes["status"], shapes["inputs"] = []int{2, k}, []int{2, k}
	} else {
		shapes["heard"], shapes["inputs"] = []int{k, k}, []int{inputCount, k}
		shapes["ahead.weight"], shapes["ahead.bias"] = []int{h}, []int{1}
	}
	if revision >= 3 {
		shapes["at_most_one.heard"], shapes["at_most_one.inputs"] = []int{h, k}, []int{rivalInputCount, k}
	}
	return shapes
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
	if err := tensorfile.CheckShapes(tensors, Shapes(arch.Revision, arch.Hidden), arch); err != nil {
		return nil, err
	}
	return new(Bind(arch.Revision, arch.Hidden, spec.Values(tensors))), nil
}

// Weights names the parts of the weights, or of their gradient. Those that a revision lacks are empty.
type Weights struct {
	self, update, inputs, belief     kernel.Matrix
	dead, deadBias, ahead, aheadBias kernel.Matrix
	rivalsHeard, rivalInputs         kernel.Matrix
	heard, status                    kernel.Matrix
	units                            [3]kernel.Matrix // cell, line, box
}

// Bind views tensors that have the right [Shapes], without copying them.
func Bind(revision, hidden int, tensors map[string][]float32) Weights {
	m := map[string]kernel.Matrix{}
	for name, shape := range Shapes(revision, hidden) {
		cols := shape[len(shape)-1]
		m[name] = kernel.View(tensors[name], len(tensors[name])/cols, cols)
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
