package infer

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// Choice is a [Model] that stands for the two embedded networks. Options.Model picks one.
// Without that, Rollout and Branch run Recurrent, and Hybrid runs it on classic boards
// up to 9x9, and NBP on everything else.
type Choice struct{ Recurrent, NBP Model }

// Accepts implements [Model].
func (c Choice) Accepts(puzzle cover.Puzzle) error { return c.Recurrent.Accepts(puzzle) }

// String names both networks.
func (c Choice) String() string { return NameOf(c.Recurrent) + " and " + NameOf(c.NBP) }

// usual returns the model itself or, of a choice, the one that Rollout and Branch run.
func usual(model Model) Model {
	if c, ok := model.(Choice); ok {
		return c.Recurrent
	}
	return model
}

// choose returns the model to run. Where another takes all but the classic boards up to 9x9, it returns that too.
func (o Options) choose(model Model) (first, other Model, err error) {
	c, isChoice := model.(Choice)
	switch {
	case model == nil || isChoice && (c.Recurrent == nil || c.NBP == nil):
		return nil, nil, fmt.Errorf("engine %s needs a model", o.Engine)
	case isChoice && o.Model == "" && o.Engine == Hybrid:
		return c.Recurrent, c.NBP, nil
	case isChoice && o.Model == NameOf(c.NBP):
		return c.NBP, nil, nil
	case o.Model == "" || o.Model == NameOf(usual(model)):
		return usual(model), nil, nil
	}
	return nil, nil, fmt.Errorf("there is no model %q here, only %s", o.Model, NameOf(model))
}
