package nn

import (
	"errors"
	"fmt"
	"math/bits"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// recurrentLearner unrolls rounds into a gorgonia graph: a fused op for each
// round, and one for the loss after every second round.
//
// A gorgonia graph has fixed shapes, and states vary in size. So there is a graph
// for each of a few capacities, whose ops work on as many rows as the state has.
type recurrentLearner struct {
	model    *Recurrent
	weights  recurrentWeights
	gradient []float32
	dWeights recurrentWeights // the parts of gradient
	unrolled map[unrolling]*unrolledGraph

	// The lesson in hand, which the ops read.
	state  *State
	target target
	noise  func(round int, y []float32)
	y      []float32

	// What the rounds keep for their gradients; all graphs share it.
	tapes   []*roundTape
	scratch backwardScratch
}

type unrolling struct{ capacity, rounds int }

type unrolledGraph struct {
	*program
	first []float32
	last  *gorgonia.Node
}

type roundTape struct {
	round   round
	beliefs []float32
	loss    stateLoss
}

// NewLearner implements [Model].
func (m *Recurrent) NewLearner() Learner {
	gradient := make([]float32, len(m.weights.Data))
	return &recurrentLearner{
		model: m, weights: m.parts(m.weights.Data), gradient: gradient, dWeights: m.parts(gradient),
		unrolled: map[unrolling]*unrolledGraph{},
	}
}

// Learn implements [Learner].
func (l *recurrentLearner) Learn(lessons []Lesson, gradient []float32) (score Score, err error) {
	if err := checkGradient(l.model, gradient); err != nil {
		return score, err
	}
	for _, lesson := range lessons {
		loss, err := l.learn(lesson, gradient)
		if err != nil {
			return score, err
		}
		score.Loss += float64(loss)
		score.countBlanks(lesson, lesson.State.Prediction().At)
	}
	return score, nil
}

func (l *recurrentLearner) learn(lesson Lesson, gradient []float32) (float32, error) {
	if err := lesson.check(l.model); err != nil {
		return 0, err
	}
	s := lesson.State
	if s == nil || s.graph != lesson.Puzzle.Graph() || s.hidden.Cols != l.model.hidden || lesson.Rounds < 2 || lesson.Rounds%2 != 0 {
		return 0, errors.New("a lesson for a recurrent model needs a state of its puzzle and an even number of rounds")
	}
	if s.Len() == 0 {
		return 0, nil
	}
	u, err := l.unroll(unrolling{capacityFor(s.Len()), lesson.Rounds})
	if err != nil {
		return 0, err
	}
	l.state, l.noise, l.y = s, lesson.Noise, resized(l.y, s.Len())
	clear(l.y)
	l.target.set(s, lesson.Solution)
	l.scratch.prepare(&l.weights, &s.layout)
	copy(u.first, s.hidden.Data)
	loss, err := u.run(gradient)
	if err != nil {
		return 0, err
	}
	copy(s.hidden.Data, floats(u.last.Value()))
	l.weights.believe(s.beliefs, &s.layout, s.hidden)
	return loss[0], nil
}

// capacityFor rounds up to 128, 192, 256, 384, 512 and so on.
func capacityFor(nodes int) int {
	power := max(128, 1<<bits.Len(uint(nodes-1)))
	if power > 128 && nodes <= power/4*3 {
		return power / 4 * 3
	}
	return power
}

func (l *recurrentLearner) unroll(key unrolling) (*unrolledGraph, error) {
	if u := l.unrolled[key]; u != nil {
		return u, nil
	}
	for len(l.tapes) < key.rounds {
		l.tapes = append(l.tapes, new(roundTape))
	}
	g, size := gorgonia.NewGraph(), key.capacity*l.model.hidden
	u := &unrolledGraph{first: make([]float32, size)}
	weights := newInput(g, "weights", l.model.weights.Data, len(l.model.weights.Data))
	h := gorgonia.Must(l.startOp(tensor.Shape{size}).apply(newInput(g, "state", u.first, size), weights))
	var losses gorgonia.Nodes
	for i := 0; i < key.rounds; i += 2 {
		h = gorgonia.Must(l.roundOp(i, h.Shape()).apply(h))
		h = gorgonia.Must(l.roundOp(i+1, h.Shape()).apply(h))
		losses = append(losses, gorgonia.Must(l.lossOp(i+1).apply(h)))
	}
	loss, err := gorgonia.ReduceAdd(losses)
	if err != nil {
		return nil, err
	}
	if u.program, err = compile(loss, weights); err != nil {
		return nil, err
	}
	u.last, l.unrolled[key] = h, u
	return u, nil
}

// rows views the part of a tensor that the present state uses.
func (l *recurrentLearner) rows(data []float32) kernel.Matrix {
	return kernel.View(data, l.state.Len(), l.model.hidden)
}

// startOp maps (h, weights) to h, and stands for the weights in the graph.
//
// The later ops all add to one gradient of the weights. This op's backward runs
// after theirs, and hands gorgonia the sum. Left to add up a gradient from each
// op, gorgonia would spend an eighth of the step on it.
func (l *recurrentLearner) startOp(shape tensor.Shape) fused {
	return fused{
		name: "start", shape: shape,
		forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			clear(l.gradient)
		},
		backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			copy(dIn[0], dOut)
			copy(dIn[1], l.gradient)
		},
	}
}

// roundOp maps h to the next h.
func (l *recurrentLearner) roundOp(i int, shape tensor.Shape) fused {
	tape, w := l.tapes[i], &l.weights
	return fused{
		name: fmt.Sprint("round ", i), shape: shape,
		forward: func(out []float32, in [][]float32) {
			if l.noise != nil && i%NoiseRounds == 0 {
				l.noise(i, l.y)
			}
			h := l.rows(in[0])
			tape.beliefs = resized(tape.beliefs, h.Rows)
			w.believe(tape.beliefs, &l.state.layout, h)
			tape.round.forward(w, &l.state.layout, l.rows(out), h, tape.beliefs, l.y, true, &l.scratch.roundScratch)
		},
		backward: func(dIn [][]float32, dOut, out []float32, in [][]float32) {
			dH := l.rows(dIn[0])
			clear(dIn[0][len(dH.Data):])
			tape.round.backward(w, &l.dWeights, &l.state.layout, dH, l.rows(dOut), l.rows(out), l.rows(in[0]), tape.beliefs, &l.scratch)
		},
	}
}

// lossOp maps h to the loss.
func (l *recurrentLearner) lossOp(i int) fused {
	tape := l.tapes[i]
	return fused{
		name: fmt.Sprint("loss ", i),
		forward: func(out []float32, in [][]float32) {
			out[0] = tape.loss.forward(&l.weights, &l.state.layout, l.rows(in[0]), &l.target)
		},
		backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clear(dIn[0])
			tape.loss.backward(&l.weights, &l.dWeights, l.rows(dIn[0]), l.rows(in[0]), &l.target, dOut[0])
		},
	}
}
