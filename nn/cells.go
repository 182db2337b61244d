package nn

import (
	"cmp"
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Inputs are what a network over cells knows of its boards: the Puzzle, and Noise.
type Inputs = ops.Inputs

// RecurrentNetwork is a model that runs in rounds, written with package nn/ops.
// [NewRounds] makes it a [Model]. It may also give [Advice], and have its [OwnLoss].
//
// Its state is one or more matrices with a row for each cell, such as the h and c of an LSTM.
type RecurrentNetwork interface {
	// Tensors lists the weights for boards of g.
	Tensors(g *graph.Graph) []TensorSpec
	// Start builds the state before the first round.
	Start(b *ops.Builder, in Inputs) gorgonia.Nodes
	// Round builds the next state, of the same shapes.
	Round(b *ops.Builder, in Inputs, state gorgonia.Nodes) gorgonia.Nodes
	// Readout builds the logits, with a column for the blank and each digit.
	Readout(b *ops.Builder, state gorgonia.Nodes) *gorgonia.Node
}

// OwnLoss is a [Network] or a [RecurrentNetwork] with a loss of its own.
type OwnLoss interface {
	// Loss returns a scalar: the sum of the boards' losses. The targets have the
	// shape of the logits. A blank cell's row has 1/blanks at its true digit, and a
	// given's row is zero. The usual loss is b.CrossEntropy(logits, targets).
	Loss(b *ops.Builder, in Inputs, logits, targets *gorgonia.Node) *gorgonia.Node
}

// NewRounds returns the model of a [Definition], with weights drawn from seed. Its
// usual loss is the cross-entropy of the blank cells, as a mean over them and over
// every round of a lesson.
func NewRounds(arch Architecture, network RecurrentNetwork, seed uint64) (Iterative, error) {
	g, err := anyGraph(arch)
	if err != nil {
		return nil, err
	}
	arch.Size = g.Size()
	adapter := cellRounds{cells{arch.Name, g, network}, network}
	m := &roundsModel{rounds: adapter}
	const kept = 8 // few, since each holds the values of all its rounds
	if m.opsModel, err = newOpsModel(arch, network, network.Tensors(g), seed, adapter, kept); err != nil {
		return nil, err
	}
	key := expressionKey{graph: g, rows: g.Cells(), rounds: 1}
	fresh := key
	fresh.fresh = true
	if err := m.check(fresh, key); err != nil {
		return nil, err
	}
	return m, nil
}

// anyGraph returns a graph of the architecture's size.
func anyGraph(arch Architecture) (*graph.Graph, error) {
	g, err := graph.OfSize(cmp.Or(arch.Size, 9))
	if err == nil {
		return g, nil
	}
	// A size without boxes still has Latin squares.
	if latin, errLatin := graph.NewVariant(arch.Size, "latin"); errLatin == nil {
		return latin, nil
	}
	return nil, err
}

// graphOf returns nil for a puzzle that is no board.
func graphOf(puzzle cover.Puzzle) *graph.Graph {
	board, _ := puzzle.(graph.Board)
	return board.Graph()
}

// cells is what the adapters with a row for each cell have in common.
type cells struct {
	name string
	// graph is the one that the tensors were made for.
	graph   *graph.Graph
	network interface {
		Tensors(g *graph.Graph) []TensorSpec
	}
}

func (c cells) classes() int { return c.graph.Size() + 1 }

// accepts takes one size, and any variant that has only units.
func (c cells) accepts(puzzle cover.Puzzle) error {
	g := graphOf(puzzle)
	if g == nil {
		return fmt.Errorf("this %s model sees only cells, so it takes only Sudoku boards: the recurrent model takes any problem", c.name)
	}
	if g.Size() != c.graph.Size() {
		return fmt.Errorf("this %s model takes only %[2]dx%[2]d boards, not %[3]dx%[3]d", c.name, c.graph.Size(), g.Size())
	}
	if g.Cages() > 0 {
		return fmt.Errorf("this %s model sees only cells, so it cannot take cages: the recurrent model can", c.name)
	}
	for constraint := range g.Constraints() {
		return fmt.Errorf("this %s model sees only cells, so it cannot take the rule %s: the recurrent model can", c.name, constraint.Rule())
	}
	return nil
}

func (cells) size(key *expressionKey, lessons []Lesson) {
	key.graph = graphOf(lessons[0].Puzzle)
	key.rows = len(lessons) * key.graph.Cells()
}

// inputs adds the puzzles and, in training, their targets. It reports false if the weights do not suit the graph.
func (c cells) inputs(e *expression) (in Inputs, targets *gorgonia.Node, ok bool) {
	in.Puzzle = e.input("puzzles", c.classes())
	if e.training {
		targets = e.input("targets", c.classes())
	}
	sameShape := func(a, b TensorSpec) bool { return a.Name == b.Name && slices.Equal(a.Shape, b.Shape) }
	suits := slices.EqualFunc(c.network.Tensors(e.graph), c.network.Tensors(c.graph), sameShape)
	return in, targets, e.require(suits, "it needs other tensors for a %s board than those it has", e.graph.Kind())
}

// read checks logits, and returns their loss in training. The last ones are the output "logits".
func (c cells) read(e *expression, in Inputs, logits, targets *gorgonia.Node, last bool) *gorgonia.Node {
	if !e.require(e.fits(logits, c.classes()), "it must return logits of shape (%d, %d)", e.rows, c.classes()) {
		return nil
	}
	if last {
		logits = e.output("logits", logits)
	}
	if !e.training {
		return logits
	}
	if own, ok := c.network.(OwnLoss); ok {
		return e.scalar(own.Loss(e.b, in, logits, targets))
	}
	return e.b.CrossEntropy(logits, targets)
}

// load takes checked lessons. Only training needs more of them than their puzzles.
func (c cells) load(e *expression, lessons []Lesson) {
	oneHot, targets, cells := e.values["puzzles"], e.values["targets"], c.graph.Cells()
	clear(oneHot)
	clear(targets)
	for i, lesson := range lessons {
		puzzle := lesson.Puzzle.(graph.Board)
		share := 1 / float32(cells-puzzle.Clues())
		for cell := range cells {
			row, given := (i*cells+cell)*c.classes(), int(puzzle.At(cell))
			oneHot[row+given] = 1
			if given == 0 && e.training {
				targets[row+1+lesson.Solution.Values()[cell]] = share
			}
		}
	}
}

// cellRounds is the adapter of a [RecurrentNetwork].
type cellRounds struct {
	cells
	recurrent RecurrentNetwork
}

func (cellRounds) start(puzzle cover.Puzzle, width int) *State {
	return state.NewByVariable(puzzle, width)
}

func (c cellRounds) hiddenRows(*State) int { return c.graph.Cells() }

func (c cellRounds) build(e *expression) *gorgonia.Node {
	in, targets, ok := c.inputs(e)
	if !ok {
		return nil
	}
	var results gorgonia.Nodes
	e.unroll(recurrence{
		noiseCols: c.graph.Size(),
		start: func(noise *gorgonia.Node) gorgonia.Nodes {
			in.Noise = noise
			return c.recurrent.Start(e.b, in)
		},
		round: func(noise *gorgonia.Node, parts gorgonia.Nodes) gorgonia.Nodes {
			in.Noise = noise
			return c.recurrent.Round(e.b, in, parts)
		},
		read: func(rounds int, parts gorgonia.Nodes) {
			if rounds > 0 {
				results = append(results, c.read(e, in, c.recurrent.Readout(e.b, parts), targets, rounds == e.rounds))
			}
		},
	})
	switch {
	case !e.ok():
		return nil
	case e.training:
		return e.b.Apply(meanOfScalars, results...)
	}
	return results[len(results)-1]
}

var meanOfScalars = ops.Func{
	Name: "mean",
	Forward: func(out []float32, in [][]float32) {
		out[0] = 0
		for _, term := range in {
			out[0] += term[0] / float32(len(in))
		}
	},
	Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
		for _, d := range dIn {
			d[0] = dOut[0] / float32(len(dIn))
		}
	},
}

func (c cellRounds) load(e *expression, lessons []Lesson) {
	c.cells.load(e, lessons)
	s, noise := lessons[0].State, lessons[0].Noise
	e.perNode = append(e.perNode[:0], make([]float32, s.Len())...)
	for draw, byCell := range e.noise {
		clear(byCell)
		if noise != nil {
			noise(draw*state.NoiseRounds, e.perNode)
			for node, y := range e.perNode {
				byCell[s.Layout().Index(node)] = y
			}
		}
	}
}

func (c cellRounds) believe(e *expression, s *State) {
	logits := e.values["logits"]
	for node, candidate := range s.Candidates() {
		e.perNode[node] = logits[int(candidate.Variable)*c.classes()+1+candidate.Value]
	}
	s.Believe(e.perNode)
}
