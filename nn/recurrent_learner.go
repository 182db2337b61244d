package nn

import (
	"errors"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// recurrentLearner unrolls rounds into a gorgonia graph: a fused op for each
// round, and one for the last loss. Their tensors hold h and, in their last place,
// the loss so far: in a chain, gorgonia has no gradients of h to add up.
//
// A gorgonia graph has fixed shapes, and states vary in size. So there is a graph
// for each of a few capacities, whose ops work on as many rows as the state has.
type recurrentLearner struct {
	model    *Recurrent
	gradient []float32
	pass     *recurrent.Pass
	unrolled map[unrolling]*unrolledGraph

	// The noise of the lesson in hand, which the ops read.
	noise func(round int, y []float32)
	y     []float32
}

type unrolling struct{ capacity, rounds int }

type unrolledGraph struct {
	*program
	first []float32
	last  *gorgonia.Node
}

// NewLearner implements [Model].
func (m *Recurrent) NewLearner() Learner {
	gradient := make([]float32, len(m.weights.Data))
	return &recurrentLearner{model: m, gradient: gradient, pass: recurrent.NewPass(*m.bound.Weights, m.bind(gradient)), unrolled: map[unrolling]*unrolledGraph{}}
}

// Learn implements [Learner].
func (l *recurrentLearner) Learn(lessons []Lesson, gradient []float32) (Score, error) {
	return learnEach(l.model, lessons, gradient, l.learn)
}

func (l *recurrentLearner) learn(lesson Lesson, gradient []float32) (float32, error) {
	s := lesson.State
	if !l.model.bound.Fits(s) || lesson.Rounds%2 != 0 {
		return 0, errors.New("a lesson for the recurrent model needs a state of that model and an even number of rounds")
	}
	if s.Len() == 0 {
		return 0, nil
	}
	u, err := l.unroll(unrolling{capacity(max(s.Len(), 128), 1), lesson.Rounds})
	if err != nil {
		return 0, err
	}
	l.noise, l.y = lesson.Noise, append(l.y[:0], make([]float32, s.Len())...)
	l.pass.Begin(s, lesson.Solution.Values(), lesson.Rounds, lesson.deadWeight(), lesson.LookAheadWeight)
	hidden, _ := s.Hidden()
	copy(u.first, hidden)
	loss, err := u.run(gradient)
	if err != nil {
		return 0, err
	}
	l.pass.End(u.valueOf(u.last))
	return loss[0], nil
}

func (l *recurrentLearner) unroll(key unrolling) (*unrolledGraph, error) {
	if u := l.unrolled[key]; u != nil {
		return u, nil
	}
	g, shape := gorgonia.NewGraph(), tensor.Shape{key.capacity*l.model.arch.Hidden + 1}
	u := &unrolledGraph{first: make([]float32, shape[0])}
	weights := newInput(g, "weights", l.model.weights.Data, len(l.model.weights.Data))
	h := gorgonia.Must(l.startOp(shape).Apply(newInput(g, "state", u.first, shape...), weights))
	for i := range key.rounds {
		h = gorgonia.Must(l.roundOp(i, shape).Apply(h))
	}
	var err error
	if u.program, err = compile(gorgonia.Must(l.lossOp().Apply(h)), gorgonia.Nodes{h}, gorgonia.Nodes{weights}); err != nil {
		return nil, err
	}
	u.last, l.unrolled[key] = h, u
	return u, nil
}

// startOp maps (h, weights) to h, and stands for the weights in the graph.
//
// The later ops all add to one gradient of the weights. This op's backward runs
// after theirs, and hands gorgonia the sum. Left to add up a gradient from each
// op, gorgonia would spend an eighth of the step on it.
func (l *recurrentLearner) startOp(shape tensor.Shape) ops.Func {
	return ops.Func{
		Name: "start", Shape: shape, Skips: true,
		Forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			clear(l.gradient)
		},
		Backward: func(dIn [][]float32, _, _ []float32, _ [][]float32) { copy(dIn[1], l.gradient) },
	}
}

// roundOp maps h and the loss so far to the next of each.
func (l *recurrentLearner) roundOp(i int, shape tensor.Shape) ops.Func {
	return ops.Func{
		Name: "round", Shape: shape,
		Forward: func(out []float32, in [][]float32) {
			if l.noise != nil && i%state.NoiseRounds == 0 {
				l.noise(i, l.y)
			}
			*lossOf(out) = *lossOf(in[0]) + l.pass.Round(i, out, in[0], l.y)
		},
		Backward: func(dIn [][]float32, dOut, out []float32, in [][]float32) {
			l.pass.RoundBack(i, dIn[0], dOut, out, in[0], *lossOf(dOut))
			*lossOf(dIn[0]) = *lossOf(dOut)
		},
	}
}

// lossOp maps the last h and the loss so far to the whole loss.
func (l *recurrentLearner) lossOp() ops.Func {
	return ops.Func{
		Name:    "loss",
		Forward: func(out []float32, in [][]float32) { out[0] = *lossOf(in[0]) + l.pass.LastLoss(in[0]) },
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			l.pass.LastLossBack(dIn[0], in[0], dOut[0])
			*lossOf(dIn[0]) = dOut[0]
		},
	}
}

func lossOf(values []float32) *float32 { return &values[len(values)-1] }
