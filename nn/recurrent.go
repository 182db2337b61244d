package nn

import (
	"fmt"
	"math"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

// Recurrent is the model that solves Sudoku. Each live candidate has a vector h of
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
// That is revision 2. Revision 1 has no a or c, and its candidates hear themselves too:
//
//	z = h W0 + E[set] + p Y + y V + S_variable Uc + (S_row + S_col) Ul + Σ S_other Ub
type Recurrent struct {
	arch    Architecture
	weights *Weights
	// bound views the weights, for all runners.
	bound *recurrent.Weights
}

func init() {
	Register(Definition{
		Defaults: Architecture{Name: RecurrentName, Hidden: 32, Revision: recurrent.LatestRevision},
		Summary:  "messages between candidates, round after round; the one that solves Sudoku",
		New:      newRecurrent,
		Recognise: func(tensors []Tensor) (Architecture, bool) {
			values := map[string][]float32{}
			for _, tensor := range tensors {
				values[tensor.Name] = tensor.Data
			}
			revision, hidden := recurrent.Recognise(values)
			return Architecture{Hidden: hidden, Revision: revision}, revision > 0
		},
	})
}

func newRecurrent(arch Architecture, seed uint64) (Model, error) {
	unit := 1 / math.Sqrt(float64(arch.Hidden))
	shapes := recurrent.Shapes(arch.Revision, arch.Hidden)
	var specs []TensorSpec
	for _, spec := range []TensorSpec{
		{Name: "self", Deviation: unit, MuonRate: 1},          // W0
		{Name: "heard", Deviation: 0.4 * unit, MuonRate: 0.7}, // U
		{Name: "cell", Deviation: 0.4 * unit, MuonRate: 0.5},  // Uc
		{Name: "line", Deviation: 0.4 * unit, MuonRate: 0.5},  // Ul
		{Name: "box", Deviation: 0.4 * unit, MuonRate: 0.5},   // Ub
		{Name: "update", Deviation: 0.3 * unit, MuonRate: 1},  // W1
		{Name: "status", Deviation: 1},                        // E
		{Name: "inputs", Deviation: 0.2},                      // Y, and V
		{Name: "belief", Deviation: 0.3},                      // o
		{Name: "dead.weight", Deviation: 0.1},                 // q
		{Name: "dead.bias", Mean: -7},                         // b
		{Name: "ahead.weight", Deviation: 0.05},               // a
		{Name: "ahead.bias", Mean: 2},                         // c
	} {
		if spec.Shape = shapes[spec.Name]; spec.Shape != nil {
			specs = append(specs, spec)
		}
	}
	weights, err := NewWeights(specs, seed)
	if err != nil {
		return nil, err
	}
	return recurrentOf(arch, weights), nil
}

func recurrentOf(arch Architecture, weights *Weights) *Recurrent {
	m := &Recurrent{arch: arch, weights: weights}
	m.bound = new(m.bind(weights.Data))
	return m
}

// bind views the weights, or their gradient.
func (m *Recurrent) bind(flat []float32) recurrent.Weights {
	return recurrent.Bind(m.arch.Revision, m.arch.Hidden, m.weights.ByName(flat))
}

// Become implements [Revisable].
func (m *Recurrent) Become(other Model) error {
	arch := other.Architecture()
	if arch.Name != m.arch.Name || arch.Hidden != m.arch.Hidden {
		return fmt.Errorf("a %s cannot become a %s", m.arch.Describe(), arch.Describe())
	}
	m.arch, *m.weights = arch, *other.Weights().Clone()
	*m.bound = m.bind(m.weights.Data)
	return nil
}

// Architecture implements [Model].
func (m *Recurrent) Architecture() Architecture { return m.arch }

// Weights implements [Model].
func (m *Recurrent) Weights() *Weights { return m.weights }

// Accepts implements [Model]. A recurrent model takes every board.
func (m *Recurrent) Accepts(*graph.Graph) error { return nil }

// Clone implements [Model].
func (m *Recurrent) Clone() Model { return recurrentOf(m.arch, m.weights.Clone()) }

// Start implements [Iterative].
func (m *Recurrent) Start(puzzle graph.Board) *State { return NewState(puzzle, m.arch.Hidden) }

// DecodeState restores a state of a board of g from its MarshalBinary.
func (m *Recurrent) DecodeState(g *graph.Graph, data []byte) (*State, error) {
	return m.Start(g.Empty()).Restore(data)
}

// Runner is the [Stepper] and the [Judge] of a recurrent model. Its Round(state, noise)
// is Step for a state that is known to fit, and Dead(state) is Blame without the blame.
type Runner = recurrent.Runner

// NewRunner returns a runner that follows the model's weights as they change.
func (m *Recurrent) NewRunner() *Runner { return recurrent.NewRunner(m.bound) }

// NewStepper implements [Iterative].
func (m *Recurrent) NewStepper() (Stepper, error) { return m.NewRunner(), nil }

// NewJudge implements [Guessing].
func (m *Recurrent) NewJudge() Judge { return m.NewRunner() }
