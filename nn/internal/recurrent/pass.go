package recurrent

import (
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// Pass takes one state through some rounds and back, a call for each round and
// loss. Its slices hold hidden vectors, and may be longer than the state needs.
type Pass struct {
	weights, gradient Weights

	state  *state.State
	layout *state.Layout
	target target

	tapes   []*roundTape
	scratch backwardScratch
}

// roundTape is what a round, and the loss after it, keep for their gradients.
type roundTape struct {
	round   round
	beliefs []float32
	loss    stateLoss
}

// NewPass returns a pass that reads weights and adds to gradient.
func NewPass(weights, gradient Weights) *Pass { return &Pass{weights: weights, gradient: gradient} }

// Begin readies the pass for so many rounds from a state.
func (p *Pass) Begin(s *state.State, solution graph.Board, rounds int, deadWeight float64) {
	p.state = s
	p.layout, _, _ = state.Parts(s)
	p.target.set(s, solution, deadWeight)
	p.scratch.prepare(&p.weights, p.layout)
	for len(p.tapes) < rounds {
		p.tapes = append(p.tapes, new(roundTape))
	}
}

func (p *Pass) rows(data []float32) kernel.Matrix {
	return kernel.View(data, p.state.Len(), p.weights.Hidden())
}

// Round computes round i, from h and the noise y.
func (p *Pass) Round(i int, next, h, y []float32) {
	tape := p.tapes[i]
	tape.beliefs = resized(tape.beliefs, p.state.Len())
	p.weights.believe(tape.beliefs, p.layout, p.rows(h))
	tape.round.forward(&p.weights, p.layout, p.rows(next), p.rows(h), tape.beliefs, y, true, &p.scratch.roundScratch)
}

// RoundBack sets dH from the gradient of round i's result.
func (p *Pass) RoundBack(i int, dH, dNext, next, h []float32) {
	tape := p.tapes[i]
	clear(dH[len(p.rows(dH).Data):])
	tape.round.backward(&p.weights, &p.gradient, p.layout, p.rows(dH), p.rows(dNext), p.rows(next), p.rows(h), tape.beliefs, &p.scratch)
}

// Loss is the loss of h, the result of round i.
func (p *Pass) Loss(i int, h []float32) float32 {
	return p.tapes[i].loss.forward(&p.weights, p.layout, p.rows(h), &p.target)
}

// LossBack sets dH from the gradient of that loss.
func (p *Pass) LossBack(i int, dH, h []float32, dLoss float32) {
	clear(dH)
	p.tapes[i].loss.backward(&p.weights, &p.gradient, p.rows(dH), p.rows(h), &p.target, dLoss)
}

// End leaves the last round's result in the state.
func (p *Pass) End(h []float32) {
	_, hidden, beliefs := state.Parts(p.state)
	copy(hidden.Data, h)
	p.weights.believe(beliefs, p.layout, hidden)
}
