package nn

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
)

// The names of the built-in models.
const (
	RecurrentName = "recurrent"
	GCNName       = "gcn"
)

// MaxHidden is the greatest width of a built-in model.
const MaxHidden = 1024

// Architecture says which model a set of weights belongs to.
type Architecture struct {
	// Name is RecurrentName, GCNName, or the name of a user's Network.
	Name string `json:"model"`
	// Hidden is the width of a built-in model. Given to New, 0 picks the usual one.
	Hidden int `json:"hidden,omitempty"`
	// Size is the one board size that a feed-forward model takes. Given to New,
	// 0 means 9. A recurrent model takes every size, and reports 0.
	Size int `json:"size,omitempty"`
}

// Model is a [*Recurrent] or a [*FeedForward]. To add a model, write a [Network].
type Model interface {
	Architecture() Architecture
	Weights() *Weights
	// Accepts returns an error if the model cannot take boards of g.
	Accepts(g *graph.Graph) error
	// Clone returns a model with its own copy of the weights.
	Clone() Model
	// NewLearner returns a learner that follows the model's weights as they change.
	NewLearner() Learner

	sealed()
}

// New returns a built-in model with weights drawn from seed.
func New(arch Architecture, seed uint64) (Model, error) {
	if arch.Hidden < 0 || arch.Hidden > MaxHidden {
		return nil, fmt.Errorf("a hidden width of %d is outside 1 to %d", arch.Hidden, MaxHidden)
	}
	switch arch.Name {
	case RecurrentName:
		return newRecurrent(arch.Hidden, seed), nil
	case GCNName:
		return newGCN(arch, seed)
	}
	return nil, fmt.Errorf("no built-in model is named %q: there are %s and %s", arch.Name, RecurrentName, GCNName)
}
