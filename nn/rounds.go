package nn

import (
	"errors"
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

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

// roundsModel is the Iterative model of a RecurrentNetwork. A cell's hidden vector
// is its rows of the state's matrices, end to end.
type roundsModel struct {
	cellModel
	recurrence RecurrentNetwork
	widths     []int
	width      int // their sum
}

// NewRounds returns the model of a [Definition], with weights drawn from seed. Its
// usual loss is the cross-entropy of the blank cells, as a mean over them and over
// every round of a lesson.
func NewRounds(arch Architecture, network RecurrentNetwork, seed uint64) (Iterative, error) {
	g, err := anyGraph(arch)
	if err != nil {
		return nil, err
	}
	m := &roundsModel{recurrence: network}
	if m.cellModel, err = newCellModel(arch, network, g, seed); err != nil {
		return nil, err
	}
	u, err := m.newUnrolled(g, false)
	if err != nil {
		return nil, err
	}
	for _, part := range network.Start(u.builder, u.inputs) {
		if part == nil || part.Dims() != 2 || part.Shape()[0] != g.Cells() {
			return nil, u.failure(errors.New("each part of its state must be a matrix with a row for each cell"))
		}
		m.widths, m.width = append(m.widths, part.Shape()[1]), m.width+part.Shape()[1]
	}
	if m.width == 0 {
		return nil, u.failure(errors.New("it has no state"))
	}
	// A network that cannot be built is best refused before any work starts.
	if _, err := m.unroll(unrolledKey{graph: g, rounds: 1}); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *roundsModel) Clone() Model { return &roundsModel{m.clone(), m.recurrence, m.widths, m.width} }

func (m *roundsModel) Start(puzzle cover.Puzzle) *State { return state.NewByVariable(puzzle, m.width) }

func (m *roundsModel) NewStepper() (Stepper, error) { return m.newRunner(), nil }

func (m *roundsModel) NewLearner() Learner { return m.newRunner() }

// unrolled is some rounds of the network, compiled for one graph.
type unrolled struct {
	*expression
	*program
	// first and last hold the parts of the state. first is nil where the rounds begin with Start.
	first, last [][]float32
	// noise has a matrix for each draw.
	noise  [][]float32
	logits []float32
}

type unrolledKey struct {
	graph           *graph.Graph
	rounds          int
	fresh, training bool
}

func (m *roundsModel) newUnrolled(g *graph.Graph, training bool) (*unrolled, error) {
	e, err := m.newExpression(g, 1, training)
	if err != nil {
		return nil, err
	}
	u := &unrolled{expression: e}
	u.addNoise()
	return u, nil
}

func (u *unrolled) addNoise() {
	node, values := u.input(fmt.Sprint("noise ", len(u.noise)), u.arch.Size)
	u.inputs.Noise, u.noise = node, append(u.noise, values)
}

func (m *roundsModel) unroll(key unrolledKey) (*unrolled, error) {
	u, err := m.newUnrolled(key.graph, key.training)
	if err != nil {
		return nil, err
	}
	var parts, losses gorgonia.Nodes
	if key.fresh {
		parts = m.recurrence.Start(u.builder, u.inputs)
	} else {
		for i, width := range m.widths {
			node, values := u.input(fmt.Sprint("state ", i), width)
			parts, u.first = append(parts, node), append(u.first, values)
		}
	}
	var logits *gorgonia.Node
	for round := range key.rounds {
		if round > 0 && round%state.NoiseRounds == 0 {
			u.addNoise()
		}
		if parts, logits, err = m.addRound(u, parts, round == key.rounds-1); err != nil {
			return nil, err
		}
		if key.training {
			loss, err := u.loss(logits)
			if err != nil {
				return nil, err
			}
			losses = append(losses, loss)
		}
	}
	if !key.training {
		u.program, err = compile(logits)
	} else if mean := u.builder.Apply(meanOfScalars, losses...); mean != nil {
		u.program, err = compile(mean, u.weightNodes...)
	}
	return u, u.failure(err)
}

// addRound adds a round and its read-out. Those of the last round are tapped.
func (m *roundsModel) addRound(u *unrolled, parts gorgonia.Nodes, last bool) (next gorgonia.Nodes, logits *gorgonia.Node, err error) {
	next = slices.Clone(m.recurrence.Round(u.builder, u.inputs, parts))
	fits := func(part *gorgonia.Node, width int) bool {
		return part != nil && slices.Equal(part.Shape(), []int{u.rows, width})
	}
	if !slices.EqualFunc(next, m.widths, fits) {
		return nil, nil, u.failure(fmt.Errorf("a round must return a state like its start: matrices of %d rows and the widths %v", u.rows, m.widths))
	}
	if last {
		u.last = make([][]float32, len(next))
		for i := range next {
			next[i], u.last[i] = tap(u.builder, next[i])
		}
	}
	logits = m.recurrence.Readout(u.builder, next)
	if err = u.checkLogits(logits); err == nil && last {
		logits, u.logits = tap(u.builder, logits)
	}
	return next, logits, err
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

// roundsRunner takes states through a roundsModel's expressions. It is the model's Stepper and its Learner.
type roundsRunner struct {
	model    *roundsModel
	unrolled *expressions[unrolledKey, *unrolled]
	perNode  []float32
}

// keptUnrollings is few, since each holds the values of all its rounds.
const keptUnrollings = 8

func (m *roundsModel) newRunner() *roundsRunner {
	return &roundsRunner{model: m, unrolled: newExpressions(keptUnrollings, m.unroll)}
}

func (r *roundsRunner) Step(s *State, noise []float32) error {
	if noise != nil && len(noise) != s.Len() {
		return errors.New("the noise is not of this state")
	}
	_, err := r.run(Lesson{Puzzle: s.Puzzle(), State: s, Rounds: 1, Noise: func(_ int, y []float32) { copy(y, noise) }}, nil)
	return err
}

func (r *roundsRunner) Learn(lessons []Lesson, gradient []float32) (Score, error) {
	return learnEach(r.model, lessons, gradient, r.run)
}

// run moves a lesson's state on. With a gradient it trains, and returns the loss.
func (r *roundsRunner) run(lesson Lesson, gradient []float32) (float32, error) {
	s, g := lesson.State, graphOf(lesson.Puzzle)
	hidden, width := s.Hidden()
	if err := r.model.Accepts(lesson.Puzzle); err != nil || width != r.model.width || len(hidden) != g.Cells()*width {
		return 0, errors.Join(err, errors.New("the state is not of this model"))
	}
	u, err := r.unrolled.get(unrolledKey{g, lesson.Rounds, isFresh(hidden), gradient != nil})
	if err != nil {
		return 0, err
	}
	u.load(lesson)
	r.loadNoise(u, lesson)
	r.eachRow(hidden, u.first, func(own, part []float32) { copy(part, own) })
	result, err := u.run(gradient)
	if err != nil {
		return 0, err
	}
	r.eachRow(hidden, u.last, func(own, part []float32) { copy(own, part) })
	for node, candidate := range s.Nodes() {
		r.perNode[node] = u.logits[int(candidate.Cell)*u.classes()+int(candidate.Digit)]
	}
	s.Believe(r.perNode)
	return result[0], nil
}

func (r *roundsRunner) loadNoise(u *unrolled, lesson Lesson) {
	s := lesson.State
	r.perNode = append(r.perNode[:0], make([]float32, s.Len())...)
	for draw, byCell := range u.noise {
		if clear(byCell); lesson.Noise == nil {
			continue
		}
		lesson.Noise(draw*state.NoiseRounds, r.perNode)
		for node, candidate := range s.Nodes() {
			byCell[int(candidate.Cell)*u.arch.Size+int(candidate.Digit)-1] = r.perNode[node]
		}
	}
}

// eachRow visits each row of each part of a state, beside its place in the hidden vectors.
func (r *roundsRunner) eachRow(hidden []float32, parts [][]float32, visit func(own, part []float32)) {
	offset := 0
	for i, part := range parts {
		width := r.model.widths[i]
		for row := range len(part) / width {
			visit(hidden[row*r.model.width+offset:][:width], part[row*width:][:width])
		}
		offset += width
	}
}
