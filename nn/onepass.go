package nn

import (
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// Network is a feed-forward model written as a gorgonia expression, best with
// package nn/ops. [NewOnePass] makes it a [Model] that can be trained, saved and
// run. It may also give [Advice], and have its [OwnLoss].
type Network interface {
	// Name names the model in checkpoints and reports.
	Name() string
	// Tensors lists the weights for boards of g.
	Tensors(g *graph.Graph) []TensorSpec
	// Logits builds the network. Its input and its result have a row for each
	// cell of one or more boards, and a column for the blank and each digit. The
	// input is one-hot. The weights are in the order of Tensors, and ops.New finds
	// them by name. All are float32.
	Logits(g *graph.Graph, input *gorgonia.Node, weights gorgonia.Nodes) (*gorgonia.Node, error)
}

// NewOnePass returns the model of a [Definition], with weights drawn from seed. Its
// usual loss is the mean cross-entropy of a puzzle's blank cells.
func NewOnePass(arch Architecture, network Network, seed uint64) (OnePass, error) {
	g, err := anyGraph(arch)
	if err != nil {
		return nil, err
	}
	arch.Size = g.Size()
	return newOnePass(arch, network, g, seed)
}

// NewFeedForward is [NewOnePass] for a model that is not registered, and boards of g's size.
func NewFeedForward(network Network, g *graph.Graph, seed uint64) (OnePass, error) {
	return newOnePass(Architecture{Name: network.Name(), Size: g.Size()}, network, g, seed)
}

func newOnePass(arch Architecture, network Network, g *graph.Graph, seed uint64) (OnePass, error) {
	const kept = 32 // enough for every number of boards in a task, in a mix of a few variants
	m, err := newOpsModel(arch, network, network.Tensors(g), seed, cellPass{cells{arch.Name, g, network}, network}, kept)
	if err != nil {
		return nil, err
	}
	return &onePassModel{m, g}, nil
}

// cellPass is the adapter of a [Network].
type cellPass struct {
	cells
	forward Network
}

func (c cellPass) build(e *expression) *gorgonia.Node {
	in, targets, ok := c.inputs(e)
	if !ok {
		return nil
	}
	logits, err := c.forward.Logits(e.graph, in.Puzzle, e.weightNodes)
	e.require(err == nil, "%w", err)
	return c.read(e, in, logits, targets, true)
}

type onePassModel struct {
	opsModel
	graph *graph.Graph
}

func (m *onePassModel) Clone() Model        { return &onePassModel{m.clone(), m.graph} }
func (m *onePassModel) NewLearner() Learner { return passRunner{m.newRunner(), m} }

func (m *onePassModel) NewPredictor() (Predictor, error) {
	r := passRunner{m.newRunner(), m}
	// A network that cannot be built is best refused before any work starts.
	if _, err := r.expression(expressionKey{graph: m.graph, rows: m.graph.Cells()}); err != nil {
		return nil, err
	}
	return r, nil
}

// passRunner is the [Predictor] and the [Learner] of a onePassModel.
type passRunner struct {
	runner
	of *onePassModel
}

// pass takes lessons of one graph through the network. It returns the logits of their cells' digits, and the loss.
func (r passRunner) pass(lessons []Lesson, gradient []float32) (logits []float32, loss float32, err error) {
	e, err := r.load(expressionKey{training: gradient != nil}, lessons...)
	if err != nil {
		return nil, 0, err
	}
	result, err := e.run(gradient)
	if err != nil {
		return nil, 0, err
	}
	e.perNode = e.perNode[:0]
	for row := range slices.Chunk(e.values["logits"], r.of.arch.Size+1) {
		e.perNode = append(e.perNode, row[1:]...) // the blank is no candidate
	}
	return e.perNode, result[0], nil
}

func (r passRunner) Logits(puzzle cover.Puzzle) ([]float32, error) {
	if err := r.of.Accepts(puzzle); err != nil {
		return nil, err
	}
	logits, _, err := r.pass([]Lesson{{Puzzle: puzzle}}, nil)
	return slices.Clone(logits), err
}

// Learn has the lessons of one graph share a pass.
func (r passRunner) Learn(lessons []Lesson, gradient []float32) (score Score, err error) {
	rest, err := checkLessons(r.of, lessons, gradient)
	if err != nil {
		return score, err
	}
	size, predicted := r.of.arch.Size, make(cover.Solution, r.of.graph.Cells())
	for len(rest) > 0 {
		var alike, others []Lesson
		for _, lesson := range rest {
			if graphOf(lesson.Puzzle) == graphOf(rest[0].Puzzle) {
				alike = append(alike, lesson)
			} else {
				others = append(others, lesson)
			}
		}
		logits, loss, err := r.pass(alike, gradient)
		if err != nil {
			return score, err
		}
		score.Loss += float64(loss)
		for _, lesson := range alike {
			for cell := range predicted {
				predicted[cell], logits = slices.Index(logits, slices.Max(logits[:size])), logits[size:]
			}
			score.CountBlanks(lesson, predicted)
		}
		rest = others
	}
	return score, nil
}
