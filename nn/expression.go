package nn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

// Inputs are what an expression knows of its boards. Each has a row for each cell.
type Inputs struct {
	// Puzzle is one-hot, with a column for the blank and for each digit.
	Puzzle *gorgonia.Node
	// Noise, in a [RecurrentNetwork], has a column for each digit. A network that
	// reads it learns to try what it suggests, which is how rollout leaves a wrong board.
	Noise *gorgonia.Node
}

// OwnLoss is a [Network] or a [RecurrentNetwork] with a loss of its own.
type OwnLoss interface {
	// Loss returns a scalar: the sum of the boards' losses. The targets have the
	// shape of the logits. A blank cell's row has 1/blanks at its true digit, and a
	// given's row is zero. The usual loss is b.CrossEntropy(logits, targets).
	Loss(b *ops.Builder, in Inputs, logits, targets *gorgonia.Node) *gorgonia.Node
}

// weighted is what the two kinds of network have in common.
type weighted interface {
	Tensors(g *graph.Graph) []TensorSpec
}

// cellModel is the common part of the models that are a gorgonia expression with a row for each cell.
type cellModel struct {
	arch    Architecture
	network weighted
	weights *Weights
	// graph is the one that the tensors were made for.
	graph *graph.Graph
}

// anyGraph returns a graph of the architecture's size.
func anyGraph(arch Architecture) (*graph.Graph, error) {
	g, err := graph.OfSize(cmp.Or(arch.Size, 9))
	if latin, noLatin := graph.NewVariant(arch.Size, "latin"); err != nil && noLatin == nil {
		return latin, nil
	}
	return g, err
}

func newCellModel(arch Architecture, network weighted, g *graph.Graph, seed uint64) (cellModel, error) {
	weights, err := NewWeights(network.Tensors(g), seed)
	if err != nil {
		err = fmt.Errorf("model %s: %w", arch.Name, err)
	}
	arch.Size = g.Size()
	return cellModel{arch, network, weights, g}, err
}

// Architecture implements [Model].
func (m cellModel) Architecture() Architecture { return m.arch }

// Weights implements [Model].
func (m cellModel) Weights() *Weights { return m.weights }

// Accepts implements [Model]. The model takes one size, and any variant without cages.
func (m cellModel) Accepts(puzzle cover.Puzzle) error {
	g := graphOf(puzzle)
	if g == nil {
		return fmt.Errorf("this %s model sees only cells, so it takes only Sudoku boards: the recurrent model takes any problem", m.arch.Name)
	}
	if g.Size() != m.arch.Size {
		return fmt.Errorf("this %s model takes only %[2]dx%[2]d boards, not %[3]dx%[3]d", m.arch.Name, m.arch.Size, g.Size())
	}
	if g.Cages() > 0 {
		return fmt.Errorf("this %s model sees only cells, so it cannot take cages: the recurrent model can", m.arch.Name)
	}
	for c := range g.Constraints() {
		return fmt.Errorf("this %s model sees only cells, so it cannot take the rule %s: the recurrent model can", m.arch.Name, c.Rule())
	}
	return nil
}

// graphOf returns nil for a puzzle that is no board.
func graphOf(puzzle cover.Puzzle) *graph.Graph {
	board, _ := puzzle.(graph.Board)
	return board.Graph()
}

// Advice passes on that of the network.
func (m cellModel) Advice() Advice { return adviceOf(m.network) }

func (m cellModel) clone() cellModel { return cellModel{m.arch, m.network, m.weights.Clone(), m.graph} }

// expression is the inputs of a model's expression, for a fixed graph and number of boards.
type expression struct {
	cellModel
	builder *ops.Builder
	nodes   *gorgonia.ExprGraph
	rows    int
	inputs  Inputs
	// targets is nil unless the expression is for training.
	targets     *gorgonia.Node
	weightNodes gorgonia.Nodes

	// The expression has its own copy of the weights, since stock ops may write to their operands.
	ownWeights, oneHot, truth, seed []float32
}

func (m cellModel) newExpression(g *graph.Graph, boards int, training bool) (*expression, error) {
	sameShape := func(a, b TensorSpec) bool { return a.Name == b.Name && slices.Equal(a.Shape, b.Shape) }
	if !slices.EqualFunc(m.network.Tensors(g), m.weights.specs, sameShape) {
		return nil, fmt.Errorf("model %s needs other tensors for a %s board than those it has", m.arch.Name, g.Kind())
	}
	e := &expression{cellModel: m, nodes: gorgonia.NewGraph(), rows: boards * g.Cells(), ownWeights: make([]float32, len(m.weights.Data))}
	e.weightNodes = m.weights.inputs(e.nodes, e.ownWeights)
	e.builder = ops.New(g, e.weightNodes)
	e.inputs.Puzzle, e.oneHot = e.input("puzzles", e.classes())
	if training {
		e.targets, e.truth = e.input("targets", e.classes())
		e.seed = make([]float32, 2)
		newInput(e.nodes, ops.TrainingSeed, e.seed, 2)
	}
	return e, nil
}

func (m cellModel) classes() int { return m.arch.Size + 1 }

// input adds an input with a row for each cell, and returns its memory too.
func (e *expression) input(name string, cols int) (*gorgonia.Node, []float32) {
	data := make([]float32, e.rows*cols)
	return newInput(e.nodes, name, data, e.rows, cols), data
}

// load sets the inputs from checked lessons. Only training needs more of the lessons than their puzzles.
func (e *expression) load(lessons ...Lesson) {
	copy(e.ownWeights, e.weights.Data)
	clear(e.oneHot)
	clear(e.truth)
	cells := e.rows / len(lessons)
	for i, lesson := range lessons {
		puzzle := lesson.Puzzle.(graph.Board)
		share := 1 / float32(cells-puzzle.Clues())
		for cell := range cells {
			row, given := (i*cells+cell)*e.classes(), int(puzzle.At(cell))
			if e.oneHot[row+given] = 1; given == 0 && e.targets != nil {
				e.truth[row+1+lesson.Solution.Values()[cell]] = share
			}
		}
	}
	if e.targets != nil {
		setSeed(e.seed, lessons[0].Seed)
	}
}

// failure returns the first of the builder's error and err, with the model's name.
func (e *expression) failure(err error) error {
	if err = cmp.Or(e.builder.Err(), err); err != nil {
		return fmt.Errorf("building model %s: %w", e.arch.Name, err)
	}
	return nil
}

func (e *expression) checkLogits(logits *gorgonia.Node) error {
	if logits == nil || !slices.Equal(logits.Shape(), []int{e.rows, e.classes()}) {
		return e.failure(fmt.Errorf("it must return logits of shape (%d, %d)", e.rows, e.classes()))
	}
	return e.failure(nil)
}

func (e *expression) loss(logits *gorgonia.Node) (*gorgonia.Node, error) {
	own, ok := e.network.(OwnLoss)
	if !ok {
		return e.builder.CrossEntropy(logits, e.targets), e.failure(nil)
	}
	loss := own.Loss(e.builder, e.inputs, logits, e.targets)
	if loss == nil || !loss.IsScalar() {
		return nil, e.failure(errors.New("its loss must be a scalar"))
	}
	return loss, e.failure(nil)
}

// expressions keeps the expressions that were used last. Every jigsaw has a graph of its own, so it must forget.
type expressions[K comparable, V any] struct {
	kept  *simplelru.LRU[K, V]
	build func(K) (V, error)
}

func newExpressions[K comparable, V any](limit int, build func(K) (V, error)) *expressions[K, V] {
	kept, _ := simplelru.NewLRU[K, V](limit, nil) // only a limit under 1 is an error
	return &expressions[K, V]{kept, build}
}

func (e *expressions[K, V]) get(key K) (built V, err error) {
	built, ok := e.kept.Get(key)
	if !ok {
		if built, err = e.build(key); err == nil {
			e.kept.Add(key, built)
		}
	}
	return built, err
}
