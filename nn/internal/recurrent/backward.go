package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// backwardScratch is memory that the gradients of rounds share.
type backwardScratch struct {
	roundScratch
	selfT, updateT    kernel.Matrix
	unitsT            [3]kernel.Matrix
	dSums, dGated, dZ kernel.Matrix
	dBeliefs          []float32
}

// prepare readies the scratch for the present weights and layout.
func (s *backwardScratch) prepare(w *Weights, l *state.Layout) {
	s.selfT.SetTranspose(w.self)
	s.updateT.SetTranspose(w.update)
	for kind, u := range w.units {
		s.unitsT[kind].SetTranspose(u)
	}
	hidden := w.self.Rows
	s.dSums.Resize(l.KindStart[3], hidden)
	s.dGated.Resize(blockRows, hidden)
	s.dZ.Resize(blockRows, 2*hidden)
	s.dBeliefs = resized(s.dBeliefs, l.Joins.Len())
}

// backward retraces forward, and believe before it, from the last line to the
// first. It sets dH and adds to dW.
func (r *round) backward(w, dW *Weights, l *state.Layout, dH, dNext, next, h kernel.Matrix, p []float32, s *backwardScratch) {
	dMessages := s.messages
	clear(dMessages.Data)
	for start := 0; start < h.Rows; start += blockRows {
		end := min(start+blockRows, h.Rows)
		z, dh := r.z.Slice(start, end), dH.Slice(start, end)
		gated, dGated, dZ := s.gated.Slice(0, z.Rows), s.dGated.Slice(0, z.Rows), s.dZ.Slice(0, z.Rows)

		kernel.NormBack(dh, dNext.Slice(start, end), next.Slice(start, end), r.scale[start:end])
		kernel.Mul(dGated, dh, s.updateT)
		kernel.Gate(gated, z)
		kernel.AddOuter(dW.update, gated, dh)
		kernel.GateBack(dZ, dGated, z)
		kernel.MulAdd(dh, dh, dZ, s.selfT)
		kernel.AddOuter(dW.self, h.Slice(start, end), dZ)
		kernel.AddOuter(dW.inputs, r.inputs.Slice(start, end), dZ)
		kernel.Dot(s.dBeliefs[start:end], dZ, w.inputs.Row(0))
		l.Joins.Slice(start, end).SpreadBack(dMessages, dZ)
	}

	for i := range l.Variables() {
		kernel.AddScaled(dW.status.Row(l.IsSet(i)), dMessages.Row(i), 1)
	}
	for kind := range w.units {
		sums, dm, dSums := l.OfKind(kind, r.sums), l.OfKind(kind, dMessages), l.OfKind(kind, s.dSums)
		for start := 0; start < sums.Rows; start += blockRows {
			end := min(start+blockRows, sums.Rows)
			kernel.Mul(dSums.Slice(start, end), dm.Slice(start, end), s.unitsT[kind])
			kernel.AddOuter(dW.units[kind], sums.Slice(start, end), dm.Slice(start, end))
		}
	}
	l.Joins.PoolBack(dH, s.dBeliefs, s.dSums, h, p)

	for i := range l.Variables() {
		softmaxBack(l.OfVariable(i, s.dBeliefs), l.OfVariable(i, p))
	}
	dotBack(dH, dW.belief, s.dBeliefs, h, w.belief)
}

// softmaxBack turns the gradient d of probabilities p into that of their logits.
func softmaxBack(d, p []float32) {
	var mean float32
	for i, probability := range p {
		mean += probability * d[i]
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
