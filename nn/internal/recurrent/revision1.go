package recurrent

import "github.com/sudokugnn/sudokugnn/nn/internal/kernel"

// revision1 is revision 1: each variable and unit sends one message to all its nodes.
type revision1 struct {
	messages kernel.Matrix // [units, K], or their gradient
	unitsT   [3]kernel.Matrix
	inputs   [2 * blockRows1]float32 // p, then y
}

const blockRows1 = 192

func (*revision1) blockRows() int { return blockRows1 }

// ofKind returns the rows of a table that belong to one kind of unit.
func (r *round) ofKind(kind int, table kernel.Matrix) kernel.Matrix {
	return table.Slice(r.l.KindStart[kind], r.l.KindStart[kind+1])
}

func (a *revision1) start(r *round) {
	w := r.w
	r.status.Resize(r.l.Variables(), 2)
	for i := range r.status.Rows {
		if copy(r.status.Row(i), []float32{1, 0}); r.l.IsSet(i) {
			copy(r.status.Row(i), []float32{0, 1})
		}
	}
	a.messages.Resize(r.sums.Rows, 2*r.h.Cols)
	// A variable's candidates share their x, so E[x] travels in its message.
	own := r.ofKind(0, a.messages)
	kernel.Mul(own, r.status, w.status)
	kernel.MulAdd(own, own, r.ofKind(0, r.sums), w.units[0])
	for kind := 1; kind < len(w.units); kind++ {
		kernel.Mul(r.ofKind(kind, a.messages), r.ofKind(kind, r.sums), w.units[kind])
	}
}

func (a *revision1) gate(r *round, start, end int, gated, z kernel.Matrix) {
	inputs := kernel.View(r.w.inputs.Data, 4, r.h.Cols)
	r.joins.Slice(start, end).SpreadAndGate(gated, z, a.messages, r.p[start:end], r.y[start:end], inputs, r.h.Slice(start, end), r.w.self)
}

func (a *revision1) prepare(w *Weights) {
	for kind, u := range w.units {
		a.unitsT[kind].SetTranspose(u)
	}
}

func (a *revision1) startBack(*round, *gradients) { clear(a.messages.Data) }

func (a *revision1) blockBack(r *round, g *gradients, start, end int, dZ kernel.Matrix) {
	inputs := kernel.View(a.inputs[:], 2, dZ.Rows)
	copy(inputs.Row(0), r.p[start:end])
	copy(inputs.Row(1), r.y[start:end])
	kernel.MulAdd(g.dW.inputs, g.dW.inputs, inputs, dZ)
	r.joins.Slice(start, end).SpreadBack(a.messages, g.dP[start:end], dZ, r.w.inputs.Row(0))
}

func (a *revision1) endBack(r *round, g *gradients) {
	kernel.AddOuter(g.dW.status, r.status, r.ofKind(0, a.messages))
	for kind, uT := range a.unitsT {
		sums, dm, dSums := r.ofKind(kind, r.sums), r.ofKind(kind, a.messages), r.ofKind(kind, g.dSums)
		for start := 0; start < sums.Rows; start += blockRows1 {
			end := min(start+blockRows1, sums.Rows)
			kernel.Mul(dSums.Slice(start, end), dm.Slice(start, end), uT)
			kernel.AddOuter(g.dW.units[kind], sums.Slice(start, end), dm.Slice(start, end))
		}
	}
}
