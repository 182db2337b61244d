package nn

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Network is a feed-forward model written as a gorgonia expression.
// [NewFeedForward] makes it a [Model] that can be trained, saved and run.
type Network interface {
	// Name names the model in checkpoints and reports.
	Name() string
	// Tensors lists the weights for boards of g.
	Tensors(g *graph.Graph) []TensorSpec
	// Logits builds the network. Its input and its result have a row for each
	// cell of one or more boards, and a column for the blank and each digit. The
	// input is one-hot. The weights are in the order of Tensors. All are float32.
	Logits(g *graph.Graph, input *gorgonia.Node, weights gorgonia.Nodes) (*gorgonia.Node, error)
}

// FeedForward is a model that predicts every cell in one pass. Its loss is the
// mean cross-entropy of a puzzle's blank cells.
type FeedForward struct {
	network Network
	graph   *graph.Graph
	hidden  int
	weights *Weights
}

// NewFeedForward returns a model for boards of g, with weights drawn from seed.
func NewFeedForward(network Network, g *graph.Graph, seed uint64) (*FeedForward, error) {
	specs, names := network.Tensors(g), map[string]bool{"": true}
	if len(specs) == 0 {
		return nil, fmt.Errorf("model %s has no tensors", network.Name())
	}
	for _, spec := range specs {
		if names[spec.Name] || len(spec.Shape) < 1 || len(spec.Shape) > 2 || slices.Min(spec.Shape) < 1 {
			return nil, fmt.Errorf("model %s: tensor %q of shape %v needs a name of its own, and one or two positive dimensions",
				network.Name(), spec.Name, spec.Shape)
		}
		names[spec.Name] = true
	}
	return &FeedForward{network: network, graph: g, weights: newWeights(specs, seed)}, nil
}

// Architecture implements [Model].
func (m *FeedForward) Architecture() Architecture {
	return Architecture{Name: m.network.Name(), Hidden: m.hidden, Size: m.graph.Size()}
}

// Weights implements [Model].
func (m *FeedForward) Weights() *Weights { return m.weights }

// Accepts implements [Model].
func (m *FeedForward) Accepts(g *graph.Graph) error {
	if g != m.graph {
		return fmt.Errorf("this %s model takes only %[2]dx%[2]d boards, not %[3]dx%[3]d", m.network.Name(), m.graph.Size(), g.Size())
	}
	return nil
}

// Clone implements [Model].
func (m *FeedForward) Clone() Model {
	return &FeedForward{m.network, m.graph, m.hidden, m.weights.clone()}
}

func (m *FeedForward) sealed() {}

// pass is the network's expression for a fixed number of boards.
type pass struct {
	model *FeedForward
	// The expression has its own copy of the weights, since stock ops may write to their operands.
	ownWeights []float32
	oneHot     []float32
	weights    gorgonia.Nodes
	logits     *gorgonia.Node
}

func (m *FeedForward) newPass(boards int) (*pass, error) {
	rows, classes := boards*m.graph.Cells(), m.graph.Size()+1
	g := gorgonia.NewGraph()
	p := &pass{model: m, ownWeights: make([]float32, len(m.weights.Data)), oneHot: make([]float32, rows*classes)}
	for i, part := range m.weights.matrices(p.ownWeights) {
		spec := m.weights.specs[i]
		p.weights = append(p.weights, newInput(g, "weight "+spec.Name, part.Data, spec.Shape...))
	}
	var err error
	if p.logits, err = m.network.Logits(m.graph, newInput(g, "puzzles", p.oneHot, rows, classes), p.weights); err != nil {
		return nil, fmt.Errorf("building model %s: %w", m.network.Name(), err)
	}
	if p.logits == nil || !slices.Equal(p.logits.Shape(), []int{rows, classes}) {
		return nil, fmt.Errorf("model %s must return logits of shape (%d, %d)", m.network.Name(), rows, classes)
	}
	return p, nil
}

// load sets the expression's inputs.
func (p *pass) load(puzzles ...graph.Board) {
	copy(p.ownWeights, p.model.weights.Data)
	clear(p.oneHot)
	cells, classes := p.model.graph.Cells(), p.model.graph.Size()+1
	for i, puzzle := range puzzles {
		for cell := range cells {
			p.oneHot[(i*cells+cell)*classes+int(puzzle.At(cell))] = 1
		}
	}
}
