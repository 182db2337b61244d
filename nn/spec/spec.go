// Package spec describes a model: its architecture, its tensors, and how it likes to be trained.
// Package nn has these types under the same names. They stand apart for the packages below it.
package spec

import (
	"cmp"
	"fmt"
)

// Architecture says which model a set of weights belongs to. A field that does
// not apply to the model is 0. Given to nn.New, 0 picks the model's default.
type Architecture struct {
	// Name is that of a registered model, or of a network that is not.
	Name string `json:"model"`
	// Hidden is the width.
	Hidden int `json:"hidden,omitempty"`
	// Size is the one size of board that the model takes, if it does not take all.
	Size int `json:"size,omitempty"`
	// Layers is the depth, and Heads the number of attention heads.
	Layers int `json:"layers,omitempty"`
	Heads  int `json:"heads,omitempty"`
	// Revision tells apart the networks that have had one name, from 1. It is 0
	// for a model that is not registered.
	Revision int `json:"revision,omitempty"`
}

// Explicit returns a stored architecture with what format version 1 left unsaid:
// its two built-in models were of revision 1, and its gcn had two layers.
func (a Architecture) Explicit() Architecture {
	if a.Revision == 0 && a.Hidden != 0 && (a.Name == "recurrent" || a.Name == "gcn") {
		a.Revision = 1
		if a.Name == "gcn" {
			a.Layers = cmp.Or(a.Layers, 2)
		}
	}
	return a
}

// Describe returns a phrase such as "gcn model of width 128, depth 2 for 9x9 boards".
func (a Architecture) Describe() string {
	text, joint := a.Name+" model", " of "
	add := func(applies bool, format string, value int) {
		if applies {
			text, joint = text+joint+fmt.Sprintf(format, value), ", "
		}
	}
	add(a.Hidden != 0, "width %d", a.Hidden)
	add(a.Layers != 0, "depth %d", a.Layers)
	add(a.Heads != 0, "heads %d", a.Heads)
	add(a.Revision > 1, "revision %d", a.Revision)
	if a.Size != 0 {
		text += fmt.Sprintf(" for %[1]dx%[1]d boards", a.Size)
	}
	return text
}

// TensorSpec describes one tensor of a model's weights.
type TensorSpec struct {
	Name string
	// Shape has one to three dimensions.
	Shape []int
	// Mean and Deviation give the normal distribution of the first values.
	Mean, Deviation float64
	// MuonRate, if set, has Muon train a matrix at this share of the learning rate. Otherwise Adam does.
	MuonRate float32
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

// Shapes returns the shapes of tensors, by name.
func Shapes(tensors []Tensor) map[string][]int {
	shapes := map[string][]int{}
	for _, tensor := range tensors {
		shapes[tensor.Name] = tensor.Shape
	}
	return shapes
}

// Values returns the numbers of tensors by name, without copying them.
func Values(tensors []Tensor) map[string][]float32 {
	values := map[string][]float32{}
	for _, tensor := range tensors {
		values[tensor.Name] = tensor.Data
	}
	return values
}

// Advice is how a model likes to be trained. Its numbers may be left at zero.
type Advice struct {
	// Batch is the number of puzzles in a step, and Rate the peak learning rate.
	Batch int
	Rate  float64
	// Rounds is how many rounds a step back-propagates through.
	Rounds int
	// Augment asks for puzzles shuffled by Sudoku's symmetries, which suits a
	// model that does not respect them by construction.
	Augment bool
}
