package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// gradients is what a round's gradient writes to, and memory that those of all rounds share.
type gradients struct {
	roundScratch
	dW             Weights
	dH, dSums, dZ  kernel.Matrix
	dP             []float32 // of the beliefs, and in the end of their logits
	selfT, updateT kernel.Matrix
}

// prepare readies the memory for the present weights and layout.
func (g *gradients) prepare(w *Weights, l *state.Layout) {
	g.selfT.SetTranspose(w.self)
	g.updateT.SetTranspose(w.update)
	g.hearing.prepare(w)
	g.dSums.Resize(l.KindStart[3], w.Hidden())
	g.dZ.Resize(g.gated.Rows, 2*w.Hidden())
	g.dP = resized(g.dP, l.Joins.Len())
}

// backward retraces forward from the last line to the first. It sets dH, but for
// what goes through the beliefs, sets dP to the gradient of their logits, and adds to dW.
func (r *round) backward(g *gradients, dNext, next kernel.Matrix) {
	g.hearing.startBack(r, g)
	for start := 0; start < r.h.Rows; start += g.gated.Rows {
		end := min(start+g.gated.Rows, r.h.Rows)
		z, dh := r.z.Slice(start, end), g.dH.Slice(start, end)
		gated, dZ := g.gated.Slice(0, z.Rows), g.dZ.Slice(0, z.Rows)

		kernel.NormBack(dh, dNext.Slice(start, end), next.Slice(start, end), r.scale[start:end])
		kernel.GateBack(dZ, gated, z, dh, g.updateT)
		kernel.AddOuter(g.dW.update, gated, dh)
		kernel.MulAdd(dh, dh, dZ, g.selfT)
		kernel.AddOuter(g.dW.self, r.h.Slice(start, end), dZ)
		g.hearing.blockBack(r, g, start, end, dZ)
	}
	g.hearing.listenBack(r, g)
	r.l.Joins.PoolBack(g.dH, g.dP, g.dSums, r.h, r.p)

	for i := range r.l.Variables() {
		softmaxBack(r.l.OfVariable(i, g.dP), r.l.OfVariable(i, r.p))
	}
}

// softmaxBack turns the gradient d of probabilities p into that of their logits.
func softmaxBack(d, p []float32) {
	var mean float32
	for i, probability := range p {
		mean += float32(probability * d[i])
	}
	for i, probability := range p {
		d[i] = probability * (d[i] - mean)
	}
}

// dotBack adds to dH and dV, from the gradient d of each row of h dotted with v.
func dotBack(dH, dV kernel.Matrix, d []float32, h, v kernel.Matrix) {
	column := kernel.View(d, len(d), 1)
	kernel.MulAdd(dH, dH, column, v)
	kernel.AddOuter(dV, column, h)
}
