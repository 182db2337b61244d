package nn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// adapter is all that differs between the kinds of network that are written in ops: what a row
// stands for, and so how the network is called, and how a puzzle goes in and beliefs come out.
type adapter interface {
	accepts(puzzle cover.Puzzle) error
	// size sets the graph, rows and atMostOne of the expression that takes some lessons.
	size(key *expressionKey, lessons []Lesson)
	// build adds the network to an expression, and returns its loss or, without training, its output.
	build(e *expression) *gorgonia.Node
	// load sets the inputs that build has added.
	load(e *expression, lessons []Lesson)
}

// roundsAdapter is the adapter of a network that runs in rounds.
type roundsAdapter interface {
	adapter
	start(puzzle cover.Puzzle, width int) *State
	// hiddenRows is the number of hidden vectors in one of its states.
	hiddenRows(s *State) int
	// believe sets a state's beliefs after a run.
	believe(e *expression, s *State)
}

// opsModel is what all models of a network in ops have in common.
type opsModel struct {
	arch    Architecture
	weights *Weights
	advice  Advice
	adapter adapter
	// kept is how many compiled expressions a runner keeps.
	kept int
	// widths are those of the matrices of a state. A hidden vector is a row of each, end to end.
	widths []int
}

func newOpsModel(arch Architecture, network any, specs []TensorSpec, seed uint64, adapter adapter, kept int) (opsModel, error) {
	weights, err := NewWeights(specs, seed)
	if err != nil {
		err = fmt.Errorf("model %s: %w", arch.Name, err)
	}
	return opsModel{arch: arch, weights: weights, advice: adviceOf(network), adapter: adapter, kept: kept}, err
}

func (m *opsModel) Architecture() Architecture        { return m.arch }
func (m *opsModel) Weights() *Weights                 { return m.weights }
func (m *opsModel) Advice() Advice                    { return m.advice }
func (m *opsModel) Accepts(puzzle cover.Puzzle) error { return m.adapter.accepts(puzzle) }

func (m *opsModel) clone() opsModel {
	clone := *m
	clone.weights = m.weights.Clone()
	return clone
}

func (m *opsModel) width() (total int) {
	for _, width := range m.widths {
		total += width
	}
	return total
}

// runner takes lessons through a model's expressions. It keeps only those that were
// used last, since every jigsaw has a graph of its own.
type runner struct {
	model *opsModel
	kept  *simplelru.LRU[expressionKey, *expression]
}

func (m *opsModel) newRunner() runner {
	kept, _ := simplelru.NewLRU[expressionKey, *expression](m.kept, nil) // only a limit under 1 is an error
	return runner{m, kept}
}

func (r runner) expression(key expressionKey) (e *expression, err error) {
	e, ok := r.kept.Get(key)
	if !ok {
		if e, err = r.model.compile(key); err == nil {
			r.kept.Add(key, e)
		}
	}
	return e, err
}

// load returns the expression for some lessons, with all of its inputs set but the state.
func (r runner) load(key expressionKey, lessons ...Lesson) (*expression, error) {
	r.model.adapter.size(&key, lessons)
	e, err := r.expression(key)
	if err != nil {
		return nil, err
	}
	copy(e.ownWeights, r.model.weights.Data)
	if key.training {
		const exact = 1 << 24 // the integers that a float32 holds
		e.seed[0], e.seed[1] = float32(lessons[0].Seed%exact), float32(lessons[0].Seed/exact%exact)
	}
	r.model.adapter.load(e, lessons)
	return e, nil
}

// roundsModel is the [Iterative] model of a network in ops.
type roundsModel struct {
	opsModel
	rounds roundsAdapter
}

// check refuses a network that cannot be built before any work starts. The first key must be
// fresh, since the network's start tells the widths of its state.
func (m *roundsModel) check(keys ...expressionKey) error {
	for _, key := range keys {
		e, err := m.compile(key)
		if err != nil {
			return err
		}
		m.widths = e.widths
	}
	return nil
}

func (m *roundsModel) Clone() Model                     { return &roundsModel{m.clone(), m.rounds} }
func (m *roundsModel) Start(puzzle cover.Puzzle) *State { return m.rounds.start(puzzle, m.width()) }
func (m *roundsModel) NewStepper() (Stepper, error)     { return m.newRoundsRunner(), nil }
func (m *roundsModel) NewLearner() Learner              { return m.newRoundsRunner() }

// roundsRunner is the [Stepper] and the [Learner] of a roundsModel.
type roundsRunner struct {
	runner
	of *roundsModel
}

func (m *roundsModel) newRoundsRunner() roundsRunner { return roundsRunner{m.newRunner(), m} }

func (r roundsRunner) Step(s *State, noise []float32) error {
	if noise != nil && len(noise) != s.Len() {
		return errors.New("the noise is not of this state")
	}
	_, _, err := r.advance(Lesson{Puzzle: s.Puzzle(), State: s, Rounds: 1, Noise: func(_ int, y []float32) { copy(y, noise) }}, nil)
	return err
}

func (r roundsRunner) Learn(lessons []Lesson, gradient []float32) (Score, error) {
	return learnEach(r.of, lessons, gradient, func(lesson Lesson, gradient []float32) (float32, error) {
		_, loss, err := r.advance(lesson, gradient)
		return loss, err
	})
}

// advance moves a lesson's state on by its rounds. With a gradient it trains, and returns
// the loss. The expression is nil for a state without hidden vectors.
func (r roundsRunner) advance(lesson Lesson, gradient []float32) (e *expression, loss float32, err error) {
	s := lesson.State
	hidden, width := s.Hidden()
	if err := r.of.Accepts(lesson.Puzzle); err != nil || width != r.of.width() || len(hidden) != r.of.rounds.hiddenRows(s)*width {
		return nil, 0, errors.Join(err, errors.New("the state is not of this model"))
	}
	if len(hidden) == 0 {
		return nil, 0, nil
	}
	if e, err = r.load(expressionKey{rounds: lesson.Rounds, fresh: isFresh(hidden), training: gradient != nil}, lesson); err != nil {
		return nil, 0, err
	}
	e.loadState(hidden, width)
	result, err := e.run(gradient)
	if err != nil || lesson.Rounds == 0 {
		return e, 0, err
	}
	e.eachRun(hidden, width, e.last, func(own, part []float32) { copy(own, part) })
	r.of.rounds.believe(e, s)
	return e, result[0], nil
}

// isFresh reports whether a state has had no round yet, which leaves it nothing but zeros.
func isFresh(hidden []float32) bool {
	return !slices.ContainsFunc(hidden, func(value float32) bool { return value != 0 })
}
