// Package recurrent is the arithmetic of the recurrent model, forward and
// backward, without gorgonia. nn.Recurrent states the equations, and names the
// letters used here.
package recurrent

import "github.com/sudokugnn/sudokugnn/nn/internal/kernel"

// Name is the model's name in checkpoints.
const Name = "recurrent"

// LatestRevision is the last revision of the model that this package computes.
const LatestRevision = 1

// Shapes gives the shape of each tensor, by name.
func Shapes(hidden int) map[string][]int {
	h, k := hidden, 2*hidden
	return map[string][]int{
		"self": {h, k}, "cell": {h, k}, "line": {h, k}, "box": {h, k}, "update": {h, h},
		"status": {2, k}, "inputs": {2, k}, "belief": {h}, "dead.weight": {h}, "dead.bias": {1},
	}
}

// Weights names the parts of the weights, or of their gradient.
type Weights struct {
	self, update, status, inputs, belief, dead kernel.Matrix
	units                                      [3]kernel.Matrix // cell, line, box
	deadBias                                   *float32
}

// Bind views tensors that have the right [Shapes], without copying them.
func Bind(hidden int, tensors map[string][]float32) Weights {
	shapes := Shapes(hidden)
	matrix := func(name string) kernel.Matrix {
		cols := shapes[name][len(shapes[name])-1]
		return kernel.View(tensors[name], len(tensors[name])/cols, cols)
	}
	return Weights{
		self: matrix("self"), update: matrix("update"), status: matrix("status"), inputs: matrix("inputs"),
		units:  [3]kernel.Matrix{matrix("cell"), matrix("line"), matrix("box")},
		belief: matrix("belief"), dead: matrix("dead.weight"), deadBias: &tensors["dead.bias"][0],
	}
}

// Hidden is the length of a node's vector.
func (w *Weights) Hidden() int { return w.self.Rows }
