package recurrent

import "github.com/sudokugnn/sudokugnn/nn/internal/kernel"

// revision2 is revision 2: a node hears only the other nodes of its variable and units.
type revision2 struct {
	// mask is 1 in the channels that hold a mean over the others, and 0 in those that hold a sum.
	mask []float32
	// heard is [A B] for a block, or its gradient.
	heard, dInputs  kernel.Matrix
	heardT, inputsT kernel.Matrix
	dMass, dBoost   []float32
}

const blockRows2 = 96

func newRevision2(hidden int) *revision2 {
	o := &revision2{mask: make([]float32, hidden), heard: kernel.NewMatrix(blockRows2, 2*hidden), dInputs: kernel.NewMatrix(blockRows2, inputCount)}
	for channel := range hidden / 2 {
		o.mask[channel] = 1
	}
	return o
}

func (*revision2) blockRows() int { return blockRows2 }

func (*revision2) start(r *round) { r.computeFeatures() }

// aggregate returns [A B] for a block. The gradient computes it again, which is quicker than to keep it.
func (o *revision2) aggregate(r *round, start, end int) kernel.Matrix {
	heard := o.heard.Slice(0, end-start)
	r.joins.Slice(start, end).Others(heard, r.sums, r.h.Slice(start, end), r.p[start:end], r.boost, o.mask)
	return heard
}

// hear sets z to all but the part of W0.
func (o *revision2) hear(r *round, start, end int, z kernel.Matrix) {
	kernel.Mul(z, r.inputs.Slice(start, end), r.w.inputs)
	kernel.MulAdd(z, z, o.aggregate(r, start, end), r.w.heard)
}

func (o *revision2) gate(r *round, start, end int, gated, z kernel.Matrix) {
	o.hear(r, start, end, z)
	kernel.AddAndGate(gated, z, r.h.Slice(start, end), r.w.self)
}

func (o *revision2) prepare(w *Weights) {
	o.heardT.SetTranspose(w.heard)
	o.inputsT.SetTranspose(w.inputs)
}

func (o *revision2) startBack(r *round, g *gradients) {
	o.dMass, o.dBoost = resized(o.dMass, len(r.mass)), resized(o.dBoost, len(r.boost))
	clear(o.dMass)
	clear(g.dSums.Data)
	clear(g.dP)
}

func (o *revision2) blockBack(r *round, g *gradients, start, end int, dZ kernel.Matrix) {
	heard, dInputs := o.aggregate(r, start, end), o.dInputs.Slice(0, end-start)
	kernel.AddOuter(g.dW.heard, heard, dZ)
	kernel.AddOuter(g.dW.inputs, r.inputs.Slice(start, end), dZ)
	kernel.Mul(heard, dZ, o.heardT)
	kernel.Mul(dInputs, dZ, o.inputsT)
	r.joins.Slice(start, end).OthersBack(g.dSums, g.dH.Slice(start, end), g.dP[start:end], o.dBoost,
		heard, r.sums, r.h.Slice(start, end), r.p[start:end], r.boost, o.mask)
	r.featuresBack(g.dP, o.dMass, o.dBoost, dInputs, start)
}

func (o *revision2) endBack(r *round, g *gradients) { r.joins.GatherLater(g.dP, o.dMass) }
