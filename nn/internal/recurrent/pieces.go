package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Piece is one part of a round with its gradient, for the ops from which users make their own models.
// It keeps what a forward call has computed, for the backward call that follows. Those set their results.
type Piece struct {
	round
	mask          []float32
	dSums, zeros  kernel.Matrix
	dMass, dBoost []float32
}

func (p *Piece) load(l *state.Layout, beliefs []float32, width int) {
	p.l, p.joins, p.p = l, l.Exact, beliefs
	p.rivals.joins = l.AtMostOne
	p.sums.Resize(l.ExactRows, width)
}

// Inputs sets x.
func (p *Piece) Inputs(x kernel.Matrix, l *state.Layout, beliefs, noise []float32) {
	p.load(l, beliefs, 0)
	p.y, p.inputs = noise, x
	p.computeFeatures()
}

// InputsBack sets the gradient of the beliefs.
func (p *Piece) InputsBack(dP []float32, dX kernel.Matrix) {
	clear(dP)
	p.dBoost = zeroed(p.dBoost, len(p.boost))
	p.finishBack(dP, dX)
}

func (p *Piece) finishBack(dP []float32, dX kernel.Matrix) {
	p.dMass = zeroed(p.dMass, len(p.mass))
	p.featuresBack(dP, p.dMass, p.dBoost, dX, 0)
	p.joins.GatherLater(dP, p.dMass)
}

// Others sets [A B].
func (p *Piece) Others(heard kernel.Matrix, l *state.Layout, h kernel.Matrix, beliefs []float32) {
	p.load(l, beliefs, h.Cols)
	if p.mask == nil {
		p.mask = meanMask(h.Cols)
	}
	p.h, p.y = h, beliefs // the noise is not read
	p.computeBoosts()
	clear(p.sums.Data)
	p.joins.Pool(p.sums, h, beliefs)
	p.joins.Others(heard, p.sums, h, beliefs, p.boost, p.mask)
}

// OthersBack sets the gradients of h and of the beliefs.
func (p *Piece) OthersBack(dH kernel.Matrix, dP []float32, dHeard kernel.Matrix) {
	p.dSums.Resize(p.sums.Rows, p.sums.Cols)
	p.zeros.Resize(dH.Rows, InputColumns)
	for _, x := range [][]float32{dH.Data, dP, p.dSums.Data, p.zeros.Data} {
		clear(x)
	}
	p.dBoost = resized(p.dBoost, len(p.boost))
	p.joins.OthersBack(p.dSums, dH, dP, p.dBoost, dHeard, p.sums, p.h, p.p, p.boost, p.mask)
	p.finishBack(dP, p.zeros)
	p.joins.PoolBack(dH, dP, p.dSums, p.h, p.p)
}

// RivalInputs sets v. The layout must have at-most-one units.
func (p *Piece) RivalInputs(v kernel.Matrix, l *state.Layout, beliefs []float32) {
	p.load(l, beliefs, 0)
	p.rivals.sums.Rows, p.rivals.inputs = l.AtMostOneRows, v
	p.rivals.computeInputs(beliefs)
}

// RivalInputsBack sets the gradient of the beliefs.
func (p *Piece) RivalInputsBack(dP []float32, dV kernel.Matrix) {
	clear(dP)
	p.dMass = zeroed(p.dMass, p.l.AtMostOneRows)
	p.rivals.inputsBack(dP, p.dMass, p.p, dV, 0)
	p.rivals.joins.Gather(dP, p.dMass)
}
