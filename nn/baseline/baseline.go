// Package baseline holds models without weights, which run under the same engines,
// budgets and reports as a network. They show how much of a result comes from learning.
//
// Each has engine settings of its own, which were tuned for it: see [infer.SettingsFor].
package baseline

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// The names of the baselines.
const (
	// Singles takes every forced move in a round, guesses where the candidates are
	// fewest, and knows a dead end by a contradiction.
	Singles = "singles"
	// BP is loopy belief propagation, with a field that leans toward its own beliefs.
	BP = "bp"
)

// New returns the baseline with a name.
func New(name string) (infer.Guessing, error) {
	switch name {
	case Singles:
		return singles{}, nil
	case BP:
		return beliefPropagation{}, nil
	}
	return nil, fmt.Errorf("no baseline is named %q: there are %s and %s", name, Singles, BP)
}

// cleared returns n zeros, in the memory of x if that is enough.
func cleared[T any](x []T, n int) []T { return append(x[:0], make([]T, n)...) }
