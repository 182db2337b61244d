package nn

import (
	"math"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

// Recurrent is the model that solves Sudoku. Each live candidate has a vector h of
// H numbers, 0 at the start. A variable is a cell, whose candidates are digits, or
// a cage, whose candidates are sets of digits. With K = 2H, one round is
//
//	p = softmax over the variable's candidates of h·o             the belief
//	S = Σ p h over a variable's or a unit's candidates     [H]    a unit is one digit in a row,
//	                                                              column, box, house or cage
//	z = h W0 + E[x] + p Y + y V
//	    + S_variable Uc + S_row Ul + S_col Ul
//	    + Σ S_other Ub                                     [K]
//	h = rmsnorm(h + (relu(z[:H]) * z[H:]) W1)              [H]
//
// where x is 1 if the candidate is its variable's only one, else 0, and y is noise.
// For the whole board,
//
//	dead = sigmoid(logsumexp over the candidates of h·q + b)
//
// is the probability that a guess was wrong. All candidates share the weights, so
// the model respects every symmetry of Sudoku and takes any size and variant.
type Recurrent struct {
	arch    Architecture
	weights *Weights
}

func init() {
	Register(Definition{
		Defaults: Architecture{Name: RecurrentName, Hidden: 32, Revision: recurrent.LatestRevision},
		Summary:  "messages between candidates, round after round; the one that solves Sudoku",
		New:      newRecurrent,
		Recognise: func(tensors []Tensor) (Architecture, bool) {
			for _, tensor := range tensors {
				if tensor.Name == "belief" {
					return Architecture{Hidden: len(tensor.Data)}, true
				}
			}
			return Architecture{}, false
		},
	})
}

func newRecurrent(arch Architecture, seed uint64) (Model, error) {
	unit := 1 / math.Sqrt(float64(arch.Hidden))
	specs := []TensorSpec{
		{Name: "self", Deviation: unit, MuonRate: 1},         // W0
		{Name: "cell", Deviation: 0.4 * unit, MuonRate: 0.5}, // Uc
		{Name: "line", Deviation: 0.4 * unit, MuonRate: 0.5}, // Ul
		{Name: "box", Deviation: 0.4 * unit, MuonRate: 0.5},  // Ub
		{Name: "update", Deviation: 0.3 * unit, MuonRate: 1}, // W1
		{Name: "status", Deviation: 1},                       // E
		{Name: "inputs", Deviation: 0.2},                     // Y, V
		{Name: "belief", Deviation: 0.3},                     // o
		{Name: "dead.weight", Deviation: 0.1},                // q
		{Name: "dead.bias", Mean: -7},                        // b
	}
	shapes := recurrent.Shapes(arch.Hidden)
	for i := range specs {
		specs[i].Shape = shapes[specs[i].Name]
	}
	weights, err := NewWeights(specs, seed)
	if err != nil {
		return nil, err
	}
	return &Recurrent{arch, weights}, nil
}

// bind views the weights, or their gradient.
func (m *Recurrent) bind(flat []float32) recurrent.Weights {
	return recurrent.Bind(m.arch.Hidden, m.weights.ByName(flat))
}

// Architecture implements [Model].
func (m *Recurrent) Architecture() Architecture { return m.arch }

// Weights implements [Model].
func (m *Recurrent) Weights() *Weights { return m.weights }

// Accepts implements [Model]. A recurrent model takes every board.
func (m *Recurrent) Accepts(*graph.Graph) error { return nil }

// Clone implements [Model].
func (m *Recurrent) Clone() Model { return &Recurrent{m.arch, m.weights.Clone()} }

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
func (m *Recurrent) NewRunner() *Runner { return recurrent.NewRunner(m.bind(m.weights.Data)) }

// NewStepper implements [Iterative].
func (m *Recurrent) NewStepper() (Stepper, error) { return m.NewRunner(), nil }

// NewJudge implements [Guessing].
func (m *Recurrent) NewJudge() Judge { return m.NewRunner() }
