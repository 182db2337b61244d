package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// InputColumns is the length of x, a node's inputs: its belief and its noise, whether its
// variable is open or set, the log of the belief, and the sums over its units of log rest, excess and violation.
const InputColumns = 8

// features is what a round derives from the beliefs alone.
type features struct {
	mass   []float32     // m [units]
	boost  []float32     // 1/(rest + 0.05) - 1 [joins]
	logs   []float32     // of p + logFloor at a node's first join, and of rest + logFloor at the others
	inputs kernel.Matrix // x [nodes, InputColumns]
}

// computeBoosts sets the masses and the boosts, and begins the other features.
func (r *round) computeBoosts() {
	joins := len(r.joins.Rows)
	r.mass, r.boost, r.logs = resized(r.mass, r.sums.Rows), resized(r.boost, joins), resized(r.logs, joins)
	r.inputs.Resize(len(r.p), InputColumns)
	clear(r.mass)
	r.joins.ScatterLater(r.mass, r.p)
	r.joins.Rests(r.inputs, r.boost, r.logs, r.mass, r.p, r.y)
	kernel.InverseLessOne(r.boost)
}

func (r *round) computeFeatures() {
	r.computeBoosts()
	kernel.Log(r.logs)
	r.joins.HalfLogs(r.inputs, r.logs, r.l.Set)
}

// featuresBack adds to the gradients of the beliefs and the masses, for the block of nodes from start.
func (r *round) featuresBack(dP, dMass, dBoost []float32, dInputs kernel.Matrix, start int) {
	end := start + dInputs.Rows
	r.joins.Slice(start, end).InputsBack(dMass, dBoost, r.boost, r.mass, dP[start:end], dInputs, r.p[start:end])
}

// others is how nodes hear: each hears only the other nodes of its variable and units.
type others struct {
	// mask is 1 in the channels that hold a mean over the others, and 0 in those that hold a sum.
	mask []float32
	// heard is [A B] for a block, or its gradient.
	heard, dInputs  kernel.Matrix
	heardT, inputsT kernel.Matrix
	dMass, dBoost   []float32

	rivals rivalScratch
}

func newOthers(hidden int) *others {
	return &others{
		mask: meanMask(hidden), heard: kernel.NewMatrix(blockRows, 2*hidden), dInputs: kernel.NewMatrix(blockRows, InputColumns),
		rivals: rivalScratch{said: kernel.NewMatrix(blockRows, hidden), dInputs: kernel.NewMatrix(blockRows, RivalInputColumns)},
	}
}

func meanMask(hidden int) []float32 {
	mask := make([]float32, hidden)
	for channel := range hidden / 2 {
		mask[channel] = 1
	}
	return mask
}

func (*others) start(r *round) {
	r.computeFeatures()
	if r.hasRivals() {
		r.rivals.compute(r.l, r.h, r.p)
	}
}

// aggregate returns [A B] for a block. The gradient computes it again, which is quicker than to keep it.
func (o *others) aggregate(r *round, start, end int) kernel.Matrix {
	heard := o.heard.Slice(0, end-start)
	r.joins.Slice(start, end).Others(heard, r.sums, r.h.Slice(start, end), r.p[start:end], r.boost, o.mask)
	return heard
}

func (o *others) hear(r *round, start, end int, z kernel.Matrix) {
	kernel.Mul(z, r.inputs.Slice(start, end), r.w.inputs)
	kernel.MulAdd(z, z, o.aggregate(r, start, end), r.w.heard)
	if r.hasRivals() {
		kernel.MulAdd(z, z, r.rivals.inputs.Slice(start, end), r.w.rivalInputs)
		kernel.MulAdd(z, z, o.rivals.gather(r, start, end), r.w.rivalsHeard)
	}
}

func (o *others) prepare(w *Weights) {
	o.heardT.SetTranspose(w.heard)
	o.inputsT.SetTranspose(w.inputs)
	o.rivals.saidT.SetTranspose(w.rivalsHeard)
	o.rivals.inputsT.SetTranspose(w.rivalInputs)
}

func (o *others) startBack(r *round, g *gradients) {
	o.dMass, o.dBoost = zeroed(o.dMass, len(r.mass)), resized(o.dBoost, len(r.boost))
	clear(g.dSums.Data)
	clear(g.dP)
	if r.hasRivals() {
		o.rivals.dMass = zeroed(o.rivals.dMass, r.l.AtMostOneRows)
		o.rivals.dSaid.Resize(r.h.Rows, r.h.Cols)
	}
}

func (o *others) hearBack(r *round, g *gradients, start, end int, dZ kernel.Matrix) {
	heard, dInputs := o.aggregate(r, start, end), o.dInputs.Slice(0, end-start)
	kernel.AddOuter(g.dW.heard, heard, dZ)
	kernel.AddOuter(g.dW.inputs, r.inputs.Slice(start, end), dZ)
	kernel.Mul(heard, dZ, o.heardT)
	kernel.Mul(dInputs, dZ, o.inputsT)
	r.joins.Slice(start, end).OthersBack(g.dSums, g.dH.Slice(start, end), g.dP[start:end], o.dBoost,
		heard, r.sums, r.h.Slice(start, end), r.p[start:end], r.boost, o.mask)
	r.featuresBack(g.dP, o.dMass, o.dBoost, dInputs, start)
	if r.hasRivals() {
		o.rivals.hearBack(r, g, start, end, dZ)
	}
}

func (o *others) endBack(r *round, g *gradients) {
	r.joins.GatherLater(g.dP, o.dMass)
	if r.hasRivals() {
		o.rivals.endBack(r, g)
	}
}
