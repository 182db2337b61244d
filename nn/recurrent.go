package nn

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/internal/adapt"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

// Recurrent is the model that solves Sudoku, and any other exact cover. Each live candidate has a vector h of
// H numbers, 0 at the start. A variable is a cell, whose candidates are digits, or
// a cage, whose candidates are sets of digits. With K = 2H, one round is
//
//	p = softmax over the variable's candidates of h·o          the belief
//	S, m = Σ p h and Σ p over a variable or a unit      [H]    a unit is one digit in a row,
//	                                                           column, box, house or cage
//	rest = m - p                                               the belief of the others there
//	said = S - p h, its first H/2 over rest + 0.05      [H]    what they say
//	A, B = said in its variable, Σ said in its units    [K]
//	x = p, y, 1 - set, set, log(p + 0.01)/2, and Σ in its units of
//	    log(rest + 0.01)/2, m - 1 and |m - 1|           [8]
//	z = h W0 + [A B] U + x Y                            [K]
//	h = rmsnorm(h + (relu(z[:H]) * z[H:]) W1)           [H]
//
// where set is 1 if the candidate is its variable's only one, else 0, and y is noise.
// For the whole board,
//
//	dead = sigmoid(logsumexp over the candidates of h·q + b)
//
// is the probability that a guess was wrong, and h·a + c says how much a guess about
// a candidate would settle. All candidates share the weights, so the model respects
// every symmetry of Sudoku and takes any size and variant.
//
// So far, that is revision 2, whose units are all exact. Revision 3 adds C R + v V to z, from
// the candidate's at-most-one units, with S, m and rest as above:
//
//	C = Σ (S - p h)/2                                   [H]
//	v = Σ log((max(1 - rest, 0) + 0.01)/1.01)/2 with a floor of about -5,
//	    Σ rest/2, Σ max(m - 1, 0) and Σ p rest          [4]
//
// Revision 1 has no a or c, and its candidates hear themselves too:
//
//	z = h W0 + E[set] + [p y] Y + S_variable Uc + (S_row + S_col) Ul + Σ S_other Ub
type Recurrent struct {
	arch    Architecture
	weights *Weights
	// bound views the weights, for the steppers, judges and learners.
	bound adapt.Recurrent
}

func init() {
	Register(Definition{
		Defaults:  Architecture{Name: RecurrentName, Hidden: 32, Revision: recurrent.LatestRevision},
		Summary:   "messages between candidates, round after round; the one that solves Sudoku",
		New:       newRecurrent,
		Recognise: recurrent.Recognise,
	})
}

func newRecurrent(arch Architecture, seed uint64) (Model, error) {
	weights, err := NewWeights(recurrent.Specs(arch), seed)
	if err != nil {
		return nil, err
	}
	return recurrentOf(arch, weights), nil
}

func recurrentOf(arch Architecture, weights *Weights) *Recurrent {
	m := &Recurrent{arch: arch, weights: weights}
	m.bound.Weights = new(m.bind(weights.Data))
	return m
}

// Revised returns a model of the latest revision that starts from the weights of one of revision 2.
// The tensors that it adds are drawn from seed, and matter only where there are at-most-one units.
func (m *Recurrent) Revised(seed uint64) (Model, error) {
	arch := m.arch
	if arch.Revision != 2 {
		return nil, fmt.Errorf("only revision 2 can be revised, and this is revision %d", arch.Revision)
	}
	arch.Revision = recurrent.LatestRevision
	revised, err := newRecurrent(arch, seed)
	if err == nil {
		copy(revised.Weights().Data, m.weights.Data) // the new tensors come last
	}
	return revised, err
}

// bind views the weights, or their gradient.
func (m *Recurrent) bind(flat []float32) recurrent.Weights {
	return recurrent.Bind(m.arch, m.weights.ByName(flat))
}

// Architecture implements [Model].
func (m *Recurrent) Architecture() Architecture { return m.arch }

// Weights implements [Model].
func (m *Recurrent) Weights() *Weights { return m.weights }

// Clone implements [Model].
func (m *Recurrent) Clone() Model { return recurrentOf(m.arch, m.weights.Clone()) }

// Accepts implements [Model]. From revision 3 on, it takes every puzzle.
func (m *Recurrent) Accepts(puzzle cover.Puzzle) error { return m.bound.Accepts(puzzle) }

// Start implements [Iterative].
func (m *Recurrent) Start(puzzle cover.Puzzle) *State { return m.bound.Start(puzzle) }

// NewStepper implements [Iterative].
func (m *Recurrent) NewStepper() (Stepper, error) { return m.bound.NewStepper() }

// NewJudge implements [Guessing].
func (m *Recurrent) NewJudge() Judge { return m.bound.NewJudge() }

// Settings returns the engines' defaults for the model's revision; see [infer.SettingsFor].
func (m *Recurrent) Settings() infer.Settings { return m.bound.Settings() }
