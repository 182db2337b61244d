package recurrent

import (
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// backwardScratch is memory that the gradients of rounds share.
type backwardScratch struct {
	roundScratch
	selfT, updateT kernel.Matrix
	unitsT         [3]kernel.Matrix
	dSums, dZ      kernel.Matrix
	inputs         [2 * blockRows]float32 // p, then y
	dLogits        []float32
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
	s.dZ.Resize(blockRows, 2*hidden)
	s.dLogits = resized(s.dLogits, l.Joins.Len())
}

// backward retraces forward from the last line to the first. It sets dH, but for
// what goes through the beliefs, sets the gradient of their logits in s, and adds to dW.
func (r *round) backward(w, dW *Weights, l *state.Layout, dH, dNext, next, h kernel.Matrix, p []float32, s *backwardScratch) {
	dMessages := s.messages
	clear(dMessages.Data)
	for start := 0; start < h.Rows; start += blockRows {
		end := min(start+blockRows, h.Rows)
		z, dh := r.z.Slice(start, end), dH.Slice(start, end)
		gated, dZ, inputs := s.gated.Slice(0, z.Rows), s.dZ.Slice(0, z.Rows), kernel.View(s.inputs[:], 2, z.Rows)
		copy(inputs.Row(0), p[start:end])
		copy(inputs.Row(1), r.noise[start:end])

		kernel.NormBack(dh, dNext.Slice(start, end), next.Slice(start, end), r.scale[start:end])
		kernel.GateBack(dZ, gated, z, dh, s.updateT)
		kernel.AddOuter(dW.update, gated, dh)
		kernel.MulAdd(dh, dh, dZ, s.selfT)
		kernel.AddOuter(dW.self, h.Slice(start, end), dZ)
		kernel.MulAdd(dW.inputs, dW.inputs, inputs, dZ)
		l.Joins.Slice(start, end).SpreadBack(dMessages, s.dLogits[start:end], dZ, w.inputs.Row(0))
	}

	kernel.AddOuter(dW.status, l.Status, l.OfKind(0, dMessages))
	for kind := range w.units {
		sums, dm, dSums := l.OfKind(kind, r.sums), l.OfKind(kind, dMessages), l.OfKind(kind, s.dSums)
		for start := 0; start < sums.Rows; start += blockRows {
			end := min(start+blockRows, sums.Rows)
			kernel.Mul(dSums.Slice(start, end), dm.Slice(start, end), s.unitsT[kind])
			kernel.AddOuter(dW.units[kind], sums.Slice(start, end), dm.Slice(start, end))
		}
	}
	l.Joins.PoolBack(dH, s.dLogits, s.dSums, h, p)

	for i := range l.Variables() {
		softmaxBack(l.OfVariable(i, s.dLogits), l.OfVariable(i, p))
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
