package recurrent

import "github.com/sudokugnn/sudokugnn/nn/internal/kernel"

// hearingAll is revision 1: each variable and unit sends one message to all its nodes.
type hearingAll struct {
	messages kernel.Matrix // [units, K], or their gradient
	unitsT   [3]kernel.Matrix
	inputs   [2 * allRows]float32 // p, then y
}

const allRows = 192

func (*hearingAll) blockRows() int { return allRows }

func (a *hearingAll) listen(r *round) {
	l, w := r.l, r.w
	a.messages.Resize(r.sums.Rows, 2*r.h.Cols)
	// A variable's candidates share their x, so E[x] travels in its message.
	own := l.OfKind(0, a.messages)
	kernel.Mul(own, l.Status, w.status)
	kernel.MulAdd(own, own, l.OfKind(0, r.sums), w.units[0])
	for kind := 1; kind < len(w.units); kind++ {
		kernel.Mul(l.OfKind(kind, a.messages), l.OfKind(kind, r.sums), w.units[kind])
	}
}

func (a *hearingAll) gate(r *round, start, end int, gated, z kernel.Matrix) {
	inputs := kernel.View(r.w.inputs.Data, 4, r.h.Cols)
	r.l.Joins.Slice(start, end).SpreadAndGate(gated, z, a.messages, r.p[start:end], r.y[start:end], inputs, r.h.Slice(start, end), r.w.self)
}

func (a *hearingAll) prepare(w *Weights) {
	for kind, u := range w.units {
		a.unitsT[kind].SetTranspose(u)
	}
}

func (a *hearingAll) startBack(*round, *gradients) { clear(a.messages.Data) }

func (a *hearingAll) blockBack(r *round, g *gradients, start, end int, dZ kernel.Matrix) {
	inputs := kernel.View(a.inputs[:], 2, dZ.Rows)
	copy(inputs.Row(0), r.p[start:end])
	copy(inputs.Row(1), r.y[start:end])
	kernel.MulAdd(g.dW.inputs, g.dW.inputs, inputs, dZ)
	r.l.Joins.Slice(start, end).SpreadBack(a.messages, g.dP[start:end], dZ, r.w.inputs.Row(0))
}

func (a *hearingAll) listenBack(r *round, g *gradients) {
	l := r.l
	kernel.AddOuter(g.dW.status, l.Status, l.OfKind(0, a.messages))
	for kind, uT := range a.unitsT {
		sums, dm, dSums := l.OfKind(kind, r.sums), l.OfKind(kind, a.messages), l.OfKind(kind, g.dSums)
		for start := 0; start < sums.Rows; start += allRows {
			end := min(start+allRows, sums.Rows)
			kernel.Mul(dSums.Slice(start, end), dm.Slice(start, end), uT)
			kernel.AddOuter(g.dW.units[kind], sums.Slice(start, end), dm.Slice(start, end))
		}
	}
}
