package nn

import (
	"cmp"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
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

// FeedForward is the [OnePass] model of a [Network]. Its usual loss is the mean
// cross-entropy of a puzzle's blank cells.
type FeedForward struct {
	cellModel
	forward Network
}

// NewOnePass returns the model of a [Definition], with weights drawn from seed.
func NewOnePass(arch Architecture, network Network, seed uint64) (*FeedForward, error) {
	g, err := anyGraph(arch)
	if err != nil {
		return nil, err
	}
	return newFeedForward(arch, network, g, seed)
}

// NewFeedForward returns a model that is not registered, for boards of g's size,
// with weights drawn from seed.
func NewFeedForward(network Network, g *graph.Graph, seed uint64) (*FeedForward, error) {
	return newFeedForward(Architecture{Name: network.Name()}, network, g, seed)
}

func newFeedForward(arch Architecture, network Network, g *graph.Graph, seed uint64) (*FeedForward, error) {
	model, err := newCellModel(arch, network, g, seed)
	if err != nil {
		return nil, err
	}
	return &FeedForward{model, network}, nil
}

// Clone implements [Model].
func (m *FeedForward) Clone() Model { return &FeedForward{m.clone(), m.forward} }

// pass is the network, compiled for some boards of one graph.
type pass struct {
	*expression
	*program
	// output holds the logits of a training pass. Any other returns them as its result.
	output []float32
}

type passKey struct {
	graph    *graph.Graph
	boards   int
	training bool
}

// keptPasses is enough for every number of boards in a task, in a mix of a few variants.
const keptPasses = 32

func (m *FeedForward) newPass(key passKey) (*pass, error) {
	e, err := m.newExpression(key.graph, key.boards, key.training)
	if err != nil {
		return nil, err
	}
	logits, err := m.forward.Logits(key.graph, e.inputs.Puzzle, e.weightNodes)
	if err = cmp.Or(e.failure(err), e.checkLogits(logits)); err != nil {
		return nil, err
	}
	p := &pass{expression: e}
	if !key.training {
		p.program, err = compile(logits)
		return p, err
	}
	logits, p.output = tap(e.builder, logits)
	loss, err := e.loss(logits)
	if err != nil {
		return nil, err
	}
	p.program, err = compile(loss, e.weightNodes...)
	return p, err
}

// feedForwardRunner takes boards through a model's passes. It is the model's Predictor and its Learner.
type feedForwardRunner struct {
	model  *FeedForward
	passes *expressions[passKey, *pass]
}

func (m *FeedForward) newRunner() *feedForwardRunner {
	return &feedForwardRunner{m, newExpressions(keptPasses, m.newPass)}
}

// NewLearner implements [Model].
func (m *FeedForward) NewLearner() Learner { return m.newRunner() }

// NewPredictor implements [OnePass].
func (m *FeedForward) NewPredictor() (Predictor, error) {
	r := m.newRunner()
	// A network that cannot be built is best refused before any work starts.
	if _, err := r.passes.get(passKey{m.graph, 1, false}); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *feedForwardRunner) Logits(puzzle cover.Puzzle) ([]float32, error) {
	if err := r.model.Accepts(puzzle); err != nil {
		return nil, err
	}
	p, err := r.passes.get(passKey{graphOf(puzzle), 1, false})
	if err != nil {
		return nil, err
	}
	p.load(Lesson{Puzzle: puzzle})
	output, err := p.run(nil)
	logits := make([]float32, 0, len(output))
	for row := range slices.Chunk(output, p.classes()) {
		logits = append(logits, row[1:]...) // the blank is no candidate
	}
	return logits, err
}

// Learn has the lessons of one graph share a pass.
func (r *feedForwardRunner) Learn(lessons []Lesson, gradient []float32) (score Score, err error) {
	rest, err := checkLessons(r.model, lessons, gradient)
	for len(rest) > 0 && err == nil {
		var alike []Lesson
		g := graphOf(rest[0].Puzzle)
		rest = slices.DeleteFunc(rest, func(lesson Lesson) bool {
			if graphOf(lesson.Puzzle) == g {
				alike = append(alike, lesson)
			}
			return graphOf(lesson.Puzzle) == g
		})
		err = r.learn(g, alike, gradient, &score)
	}
	return score, err
}

func (r *feedForwardRunner) learn(g *graph.Graph, lessons []Lesson, gradient []float32, score *Score) error {
	p, err := r.passes.get(passKey{g, len(lessons), true})
	if err != nil {
		return err
	}
	p.load(lessons...)
	loss, err := p.run(gradient)
	if err != nil {
		return err
	}
	score.Loss += float64(loss[0])
	predicted := make(cover.Solution, g.Cells())
	for i, lesson := range lessons {
		for cell := range predicted {
			predicted[cell] = kernel.Argmax(p.output[(i*g.Cells()+cell)*p.classes()+1:][:g.Size()])
		}
		score.CountBlanks(lesson, predicted)
	}
	return nil
}
