package nn

import (
	"cmp"
	"fmt"
)

// The names of the first release's models. [Definitions] lists them all.
const (
	RecurrentName = "recurrent"
	GCNName       = "gcn"
)

// The limits of a registered model.
const (
	MaxHidden = 1024
	MaxLayers = 1024
)

// Architecture says which model a set of weights belongs to. A field that does
// not apply to the model is 0. Given to [New], 0 picks the model's default.
type Architecture struct {
	// Name is that of a [Definition], or of a [Network] that is not registered.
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
	if a.Revision == 0 && a.Hidden != 0 && (a.Name == RecurrentName || a.Name == GCNName) {
		a.Revision = 1
		if a.Name == GCNName {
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
