package nn

import (
	"math/bits"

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

// NewCandidates returns the model of a [Definition], with weights drawn from seed. It takes every
// puzzle. Its usual loss is BeliefLoss, DeadEndLoss and, after the last round, LookAheadLoss.
func NewCandidates(arch Architecture, network CandidateNetwork, seed uint64) (Guessing, error) {
	const kept = 48 // covers the sizes that the states of a few kinds of puzzle pass through
	adapter := candidateRounds{network}
	base, err := newOpsModel(arch, network, network.Tensors(), seed, adapter, kept)
	if err != nil {
		return nil, err
	}
	m, rows := &candidateModel{roundsModel{base, adapter}}, capacity(1, 1)
	if err := m.check(
		expressionKey{rows: rows, rounds: 1, fresh: true},
		expressionKey{rows: rows, rounds: 2, training: true, atMostOne: true},
		expressionKey{rows: rows},
	); err != nil {
		return nil, err
	}
	return m, nil
}

type candidateModel struct{ roundsModel }

func (m *candidateModel) Clone() Model    { return &candidateModel{roundsModel{m.clone(), m.rounds}} }
func (m *candidateModel) NewJudge() Judge { return candidateJudge{m.newRoundsRunner()} }

// candidateRounds is the adapter of a [CandidateNetwork]. Its expression of no rounds only reads the heads.
type candidateRounds struct{ network CandidateNetwork }

func (candidateRounds) accepts(cover.Puzzle) error                  { return nil }
func (candidateRounds) start(puzzle cover.Puzzle, width int) *State { return state.New(puzzle, width) }
func (candidateRounds) hiddenRows(s *State) int                     { return s.Len() }

func (candidateRounds) size(key *expressionKey, lessons []Lesson) {
	s := lessons[0].State
	key.rows, key.atMostOne = capacity(s.Len(), 3), s.Layout().AtMostOneRows > 0
	if key.training { // these take long to build, and much memory
		key.rows = capacity(s.Len(), 2)
	}
}

// capacity rounds a number of nodes up, to one of 2^precision steps between two powers of two.
func capacity(nodes, precision int) int {
	step := max(1<<bits.Len(uint(nodes))>>(precision+1), 16)
	return max(nodes+step-1, step) / step * step
}

func (c candidateRounds) build(e *expression) *gorgonia.Node {
	in := CandidateInputs{Set: e.input("set", 1), HasAtMostOne: e.atMostOne}
	var losses gorgonia.Nodes
	e.unroll(recurrence{
		noiseCols: 1,
		start: func(noise *gorgonia.Node) gorgonia.Nodes {
			in.Noise = noise
			return gorgonia.Nodes{c.network.Start(e.b, in)}
		},
		round: func(noise *gorgonia.Node, h gorgonia.Nodes) gorgonia.Nodes {
			in.Noise = noise
			return gorgonia.Nodes{c.network.Round(e.b, in, h[0])}
		},
		read: func(rounds int, h gorgonia.Nodes) {
			last := rounds == e.rounds
			if rounds == 0 && !last && !e.fresh && !e.training {
				in.Beliefs = e.input("beliefs", 1) // the state has them already
				return
			}
			var heads Heads
			heads, in.Beliefs = c.read(e, h[0], last)
			if e.training && e.ok() && rounds > 0 && (rounds%2 == 0 || last) {
				losses = append(losses, e.scalar(c.loss(e.b, heads, in.Beliefs, last)))
			}
		},
	})
	if !e.training || !e.ok() {
		return in.Beliefs
	}
	return e.b.Add(losses...)
}

func (c candidateRounds) read(e *expression, h *gorgonia.Node, last bool) (heads Heads, beliefs *gorgonia.Node) {
	heads = c.network.Readout(e.b, h)
	areColumns := e.fits(heads.Belief, 1) && (heads.Dead == nil || e.fits(heads.Dead, 1)) && (heads.Ahead == nil || e.fits(heads.Ahead, 1))
	if !e.require(areColumns, "each of its heads must be one column, with a row for each candidate") {
		return heads, nil
	}
	beliefs = e.b.SoftmaxWithinVariables(heads.Belief)
	if last {
		beliefs = e.output("last beliefs", beliefs)
	}
	if e.rounds == 0 {
		e.output("dead", heads.Dead)
		e.output("ahead", heads.Ahead)
	}
	return heads, beliefs
}

func (c candidateRounds) loss(b *ops.Builder, heads Heads, beliefs *gorgonia.Node, last bool) *gorgonia.Node {
	if own, ok := c.network.(CandidateLoss); ok {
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

func (candidateRounds) load(e *expression, lessons []Lesson) {
	lesson, s := lessons[0], lessons[0].State
	fill := func(input, values []float32) { clear(input[copy(input, values):]) }
	fill(e.values["beliefs"], s.NodeBeliefs())
	fill(e.values["set"], s.Layout().Set)
	for draw, noise := range e.noise {
		clear(noise)
		if lesson.Noise != nil {
			lesson.Noise(draw*state.NoiseRounds, noise[:s.Len()])
		}
	}
	e.candidates.State = s
	if e.training {
		e.candidates.Solution, e.candidates.DeadWeight, e.candidates.LookAheadWeight = lesson.Solution.Values(), lesson.deadWeight(), lesson.LookAheadWeight
	}
}

func (candidateRounds) believe(e *expression, s *State) {
	copy(s.NodeBeliefs(), e.values["last beliefs"])
}

// candidateJudge reads the heads. Their expression was built once when the model was made, so
// only an op of the user's own can fail here. The judge then says nothing, and the next round says why.
type candidateJudge struct{ runner roundsRunner }

// head returns a head's number for each node, or nil.
func (j candidateJudge) head(name string, s *State) []float32 {
	e, _, err := j.runner.advance(Lesson{Puzzle: s.Puzzle(), State: s}, nil)
	if err != nil || e == nil || e.values[name] == nil {
		return nil
	}
	return e.values[name][:s.Len()]
}

func (j candidateJudge) Blame(s *State, blame []float32) float64 {
	shares := j.head("dead", s)
	dead := ops.DeadEnd(shares)
	if blame != nil && shares != nil {
		s.AddBlame(blame, shares, dead)
	}
	return dead
}

func (j candidateJudge) Foresee(s *State) []float32 { return j.head("ahead", s) }
