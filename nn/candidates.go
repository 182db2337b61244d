package nn

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// CandidateNetwork is a model that runs in rounds with a row for each live candidate, written with
// package nn/ops. [NewCandidates] makes it a [Model]. It may also give [Advice], and have a [CandidateLoss].
type CandidateNetwork interface {
	// Tensors lists the weights, which are the same for every puzzle.
	Tensors() []TensorSpec
	// Start builds the state h before the first round. The inputs have no Beliefs yet.
	Start(b *ops.Builder, in CandidateInputs) *gorgonia.Node
	// Round builds the next state, of the same width.
	Round(b *ops.Builder, in CandidateInputs, h *gorgonia.Node) *gorgonia.Node
	Readout(b *ops.Builder, h *gorgonia.Node) Heads
}

// CandidateInputs are columns with a row for each candidate.
type CandidateInputs struct {
	// Beliefs are those that the state before the round gives.
	Beliefs *gorgonia.Node
	// Noise is what rollout suggests, and Set is 1 for a candidate that is its variable's only one.
	Noise, Set *gorgonia.Node
	// HasAtMostOne is false in the expression for states without at-most-one units, which may skip their work.
	HasAtMostOne bool
}

// Heads are columns with a row for each candidate. Only Belief is needed.
type Heads struct {
	// Belief has the logits of a softmax within each variable.
	Belief *gorgonia.Node
	// Dead has the logits of [ops.DeadEnd], by which branch leaves a wrong guess.
	Dead *gorgonia.Node
	// Ahead says how much a guess about the candidate would settle.
	Ahead *gorgonia.Node
}

// CandidateLoss is a [CandidateNetwork] with a loss of its own.
type CandidateLoss interface {
	// Loss returns a scalar. It is added after every second round of a lesson, and after the last.
	Loss(b *ops.Builder, heads Heads, beliefs *gorgonia.Node, last bool) *gorgonia.Node
}

// candidateModel is the Guessing model of a CandidateNetwork.
type candidateModel struct {
	arch    Architecture
	network CandidateNetwork
	weights *Weights
	width   int
}

// NewCandidates returns the model of a [Definition], with weights drawn from seed. It takes every
// puzzle. Its usual loss is BeliefLoss, DeadEndLoss and, after the last round, LookAheadLoss.
func NewCandidates(arch Architecture, network CandidateNetwork, seed uint64) (Guessing, error) {
	weights, err := NewWeights(network.Tensors(), seed)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", arch.Name, err)
	}
	m := &candidateModel{arch: arch, network: network, weights: weights}
	// A network that cannot be built is best refused before any work starts.
	for _, key := range []candidateKey{{rounds: 1, fresh: true}, {rounds: 2, training: true, atMostOne: true}, {}} {
		key.rows = capacity(1, 1)
		if _, err := m.build(key); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *candidateModel) Architecture() Architecture       { return m.arch }
func (m *candidateModel) Weights() *Weights                { return m.weights }
func (m *candidateModel) Accepts(cover.Puzzle) error       { return nil }
func (m *candidateModel) Advice() Advice                   { return adviceOf(m.network) }
func (m *candidateModel) Start(puzzle cover.Puzzle) *State { return state.New(puzzle, m.width) }
func (m *candidateModel) NewStepper() (Stepper, error)     { return m.newRunner(), nil }
func (m *candidateModel) NewJudge() Judge                  { return &candidateJudge{candidateRunner: m.newRunner()} }
func (m *candidateModel) NewLearner() Learner              { return m.newRunner() }

func (m *candidateModel) Clone() Model {
	return &candidateModel{m.arch, m.network, m.weights.Clone(), m.width}
}

// candidateKey says which expression a state needs. A gorgonia graph has fixed shapes, so
// there is one for each of some numbers of rows. With no rounds, it only reads the heads.
type candidateKey struct {
	rows, rounds               int
	fresh, training, atMostOne bool
}

// capacity rounds a number of nodes up, to one of 2^precision steps between two powers of two.
func capacity(nodes, precision int) int {
	step := max(1<<bits.Len(uint(nodes))>>(precision+1), 16)
	return max(nodes+step-1, step) / step * step
}

// candidateExpression is some rounds of the network, with the memory of its inputs.
type candidateExpression struct {
	*program
	ops.Candidates
	builder *ops.Builder
	nodes   *gorgonia.ExprGraph

	weights, first, beliefs, set, seed []float32
	noise                              [][]float32
	// These have the values of the last state and its heads after a run. Those that the network lacks are nil.
	last, lastBeliefs, dead, ahead []float32
}

func (e *candidateExpression) input(name string, cols int) (*gorgonia.Node, []float32) {
	data := make([]float32, e.Rows*cols)
	return newInput(e.nodes, name, data, e.Rows, cols), data
}

func (e *candidateExpression) fits(x *gorgonia.Node, cols int) bool {
	return x != nil && slices.Equal(x.Shape(), []int{e.Rows, cols})
}

func (m *candidateModel) build(key candidateKey) (*candidateExpression, error) {
	e := &candidateExpression{Candidates: ops.Candidates{Rows: key.rows}, nodes: gorgonia.NewGraph(), weights: make([]float32, len(m.weights.Data))}
	weights := m.weights.inputs(e.nodes, e.weights)
	if e.builder = ops.NewOverCandidates(&e.Candidates, weights); key.training {
		e.seed = make([]float32, 2)
		newInput(e.nodes, ops.TrainingSeed, e.seed, 2)
	} else {
		weights = nil
	}
	result, err := m.unroll(e, key)
	if err = cmp.Or(e.builder.Err(), err); err == nil {
		e.program, err = compile(result, weights...)
	}
	if err != nil {
		return nil, fmt.Errorf("building model %s: %w", m.arch.Name, err)
	}
	return e, nil
}

// unroll adds the rounds to an expression, and returns its loss or, without training, its last state.
func (m *candidateModel) unroll(e *candidateExpression, key candidateKey) (result *gorgonia.Node, err error) {
	b, in := e.builder, CandidateInputs{HasAtMostOne: key.atMostOne}
	addNoise := func() {
		node, values := e.input(fmt.Sprint("noise ", len(e.noise)), 1)
		in.Noise, e.noise = node, append(e.noise, values)
	}
	addNoise()
	in.Set, e.set = e.input("set", 1)
	var h *gorgonia.Node
	if !key.fresh {
		h, e.first = e.input("state", m.width)
	} else if h = m.network.Start(b, in); m.width == 0 && h != nil && h.Dims() == 2 {
		m.width = h.Shape()[1]
	}
	var losses gorgonia.Nodes
	for round := 0; round <= key.rounds; round++ {
		if round > 0 {
			h = m.network.Round(b, in, h)
		}
		if !e.fits(h, m.width) {
			return nil, errors.New("its start and its round must give matrices of one width, with a row for each candidate")
		}
		if round > 0 && round < key.rounds && round%state.NoiseRounds == 0 {
			addNoise()
		}
		if round == 0 && key.rounds > 0 && !key.fresh && !key.training {
			in.Beliefs, e.beliefs = e.input("beliefs", 1) // the state has them already
			continue
		}
		last := round == key.rounds
		if last && key.rounds > 0 {
			h, e.last = tap(b, h)
		}
		heads := m.network.Readout(b, h)
		if !e.fits(heads.Belief, 1) || heads.Dead != nil && !e.fits(heads.Dead, 1) || heads.Ahead != nil && !e.fits(heads.Ahead, 1) {
			return nil, errors.New("each of its heads must be one column, with a row for each candidate")
		}
		if in.Beliefs = b.SoftmaxWithinVariables(heads.Belief); last {
			in.Beliefs, e.lastBeliefs = tap(b, in.Beliefs)
		}
		if key.training && round > 0 && (round%2 == 0 || last) {
			losses = append(losses, m.loss(b, heads, in.Beliefs, last))
		} else if key.rounds == 0 {
			_, e.dead = tap(b, heads.Dead)
			_, e.ahead = tap(b, heads.Ahead)
		}
	}
	if !key.training {
		return in.Beliefs, nil
	}
	if result = b.Add(losses...); result != nil && !result.IsScalar() {
		return nil, errors.New("its loss must be a scalar")
	}
	return result, nil
}

func (m *candidateModel) loss(b *ops.Builder, heads Heads, beliefs *gorgonia.Node, last bool) *gorgonia.Node {
	if own, ok := m.network.(CandidateLoss); ok {
		return own.Loss(b, heads, beliefs, last)
	}
	terms := gorgonia.Nodes{b.BeliefLoss(beliefs)}
	if heads.Dead != nil {
		terms = append(terms, b.DeadEndLoss(heads.Dead))
	}
	if heads.Ahead != nil && last {
		terms = append(terms, b.LookAheadLoss(heads.Ahead, beliefs, heads.Dead))
	}
	return b.Add(terms...)
}

// candidateRunner takes states through a candidateModel's expressions. It is the model's Stepper and its Learner.
type candidateRunner struct {
	model       *candidateModel
	expressions *expressions[candidateKey, *candidateExpression]
}

// keptCapacities covers the sizes that the states of a few kinds of puzzle pass through.
const keptCapacities = 48

func (m *candidateModel) newRunner() *candidateRunner {
	return &candidateRunner{m, newExpressions(keptCapacities, m.build)}
}

func (r *candidateRunner) Step(s *State, noise []float32) error {
	if noise != nil && len(noise) != s.Len() {
		return errors.New("the noise is not of this state")
	}
	_, _, err := r.run(Lesson{State: s, Rounds: 1, Noise: func(_ int, y []float32) { copy(y, noise) }}, nil)
	return err
}

func (r *candidateRunner) Learn(lessons []Lesson, gradient []float32) (Score, error) {
	return learnEach(r.model, lessons, gradient, func(lesson Lesson, gradient []float32) (float32, error) {
		_, loss, err := r.run(lesson, gradient)
		return loss, err
	})
}

// run moves a lesson's state on. With a gradient it trains, and returns the loss. The expression is nil for a state without nodes.
func (r *candidateRunner) run(lesson Lesson, gradient []float32) (e *candidateExpression, loss float32, err error) {
	s := lesson.State
	hidden, width := s.Hidden()
	if width != r.model.width || len(hidden) != s.Len()*width {
		return nil, 0, errors.New("the state is not of this model")
	} else if s.Len() == 0 {
		return nil, 0, nil
	}
	key := candidateKey{rows: capacity(s.Len(), 3), rounds: lesson.Rounds, atMostOne: s.Layout().AtMostOneRows > 0, fresh: isFresh(hidden)}
	if key.training = gradient != nil; key.training { // these take long to build, and much memory
		key.rows = capacity(s.Len(), 2)
	}
	if e, err = r.expressions.get(key); err != nil {
		return nil, 0, err
	}
	e.load(lesson, r.model.weights)
	result, err := e.run(gradient)
	if err == nil && lesson.Rounds > 0 {
		copy(hidden, e.last)
		copy(s.NodeBeliefs(), e.lastBeliefs)
		loss = result[0]
	}
	return e, loss, err
}

func (e *candidateExpression) load(lesson Lesson, weights *Weights) {
	s := lesson.State
	hidden, _ := s.Hidden()
	fill := func(input, values []float32) { clear(input[copy(input, values):]) }
	fill(e.weights, weights.Data)
	fill(e.first, hidden)
	fill(e.beliefs, s.NodeBeliefs())
	fill(e.set, s.Layout().Set)
	for draw, noise := range e.noise {
		if clear(noise); lesson.Noise != nil {
			lesson.Noise(draw*state.NoiseRounds, noise[:s.Len()])
		}
	}
	if e.State = s; e.seed != nil {
		setSeed(e.seed, lesson.Seed)
		e.Solution, e.LookAheadWeight = lesson.Solution.Values(), lesson.LookAheadWeight
		e.DeadWeight = *cmp.Or(lesson.DeadWeight, new(float64(defaultDeadWeight)))
	}
}

// candidateJudge reads the heads. Their expression was built once when the model was made, so
// only an op of the user's own can fail here. The judge then says nothing, and the next round says why.
type candidateJudge struct{ *candidateRunner }

func (j *candidateJudge) Blame(s *State, blame []float32) float64 {
	e, _, err := j.run(Lesson{State: s}, nil)
	if err != nil || e == nil || e.dead == nil {
		return 0
	}
	dead := ops.DeadEnd(e.dead[:s.Len()])
	if blame != nil {
		s.AddBlame(blame, e.dead, dead)
	}
	return dead
}

func (j *candidateJudge) Foresee(s *State) []float32 {
	if e, _, err := j.run(Lesson{State: s}, nil); err == nil && e != nil && e.ahead != nil {
		return e.ahead[:s.Len()]
	}
	return nil
}
