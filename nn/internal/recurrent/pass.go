package recurrent

import (
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/loss"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Pass takes one state through some rounds and back, a call for each round and
// one for the last loss. Its slices hold hidden vectors, and may be longer than the state needs.
type Pass struct {
	weights Weights

	state      *state.State
	target     loss.Target
	deadWeight float64

	tapes []*roundTape
	last  *roundTape
	back  gradients

	ahead aheadLoss
	// aheadWeight is the weight of the look-ahead in the loss, and aheadShare that of one variable's in this pass.
	aheadWeight float64
	aheadShare  float32
}

// roundTape is what a round, and the loss before it, keep for their gradients.
type roundTape struct {
	round   round
	beliefs []float32
	hasLoss bool
	loss    stateLoss
}

// NewPass returns a pass that reads weights and adds to gradient.
func NewPass(weights, gradient Weights) *Pass {
	return &Pass{weights: weights, back: gradients{roundScratch: newRoundScratch(&weights), dW: gradient}}
}

// Begin readies the pass for an even number of rounds from a state.
func (p *Pass) Begin(s *state.State, solution cover.Solution, rounds int, deadWeight, aheadWeight float64) {
	p.state, p.deadWeight, p.aheadWeight = s, deadWeight, aheadWeight
	p.target.Set(s, solution)
	p.back.prepare(&p.weights, s)
	for i := len(p.tapes); i <= rounds; i++ {
		p.tapes = append(p.tapes, &roundTape{hasLoss: i > 0 && i%2 == 0})
	}
	p.last = p.tapes[rounds]
}

func (p *Pass) rows(data []float32) kernel.Matrix {
	return kernel.View(data, p.state.Len(), p.weights.Hidden())
}

// Round computes round i, from h and the noise y. It returns the loss of h, which
// is due after every second round: here it can share the round's beliefs.
func (p *Pass) Round(i int, next, h, y []float32) float32 {
	tape := p.tapes[i]
	due := p.believe(tape, p.rows(h))
	tape.round.forward(&p.weights, p.state, p.rows(next), p.rows(h), tape.beliefs, y, true, &p.back.roundScratch)
	return due
}

// RoundBack sets dH from the gradients of round i's two results.
func (p *Pass) RoundBack(i int, dH, dNext, next, h []float32, dLoss float32) {
	tape := p.tapes[i]
	p.back.dH = p.rows(dH)
	tape.round.backward(&p.back, p.rows(dNext), p.rows(next))
	p.believeBack(tape, p.rows(dH), p.rows(h), dLoss)
}

// LastLoss is the loss of h, the result of the last round.
func (p *Pass) LastLoss(h []float32) float32 {
	total := p.believe(p.last, p.rows(h))
	p.aheadShare = 0
	if p.aheadWeight > 0 && p.weights.ahead.Rows > 0 && loss.Sigmoid(p.last.loss.deadLogit) < loss.LiveDead {
		p.aheadShare = float32(p.aheadWeight / float64(p.target.Variables))
		total += float32(p.aheadShare * p.ahead.forward(&p.weights, p.state, p.rows(h), p.last.beliefs))
	}
	return total
}

// LastLossBack sets dH from the gradient of that loss.
func (p *Pass) LastLossBack(dH, h []float32, dLoss float32) {
	clear(p.rows(dH).Data)
	clear(p.back.dP)
	if p.aheadShare > 0 {
		p.ahead.backward(&p.weights, &p.back.dW, p.rows(dH), p.rows(h), dLoss*p.aheadShare)
	}
	p.believeBack(p.last, p.rows(dH), p.rows(h), dLoss)
}

// believe sets a tape's beliefs, and returns the loss if one is due.
func (p *Pass) believe(tape *roundTape, h kernel.Matrix) float32 {
	tape.beliefs = resized(tape.beliefs, h.Rows)
	p.weights.believe(tape.beliefs, p.state.Layout(), h)
	if !tape.hasLoss {
		return 0
	}
	return tape.loss.forward(&p.weights, h, tape.beliefs, &p.target, p.deadWeight)
}

// believeBack adds to dH, from the gradients of the beliefs' logits and of the loss.
func (p *Pass) believeBack(tape *roundTape, dH, h kernel.Matrix, dLoss float32) {
	if tape.hasLoss {
		tape.loss.backward(&p.weights, &p.back, dH, h, tape.beliefs, &p.target, p.deadWeight, dLoss)
	}
	dotBack(dH, p.back.dW.belief, p.back.dP, h, p.weights.belief)
}

// End leaves the last round's result in the state.
func (p *Pass) End(h []float32) {
	copy(hiddenOf(p.state).Data, h)
	copy(p.state.NodeBeliefs(), p.last.beliefs)
}
