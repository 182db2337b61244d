package recurrent

import "github.com/sudokugnn/sudokugnn/nn/internal/kernel"

// broadcast is how the nodes of revision 1 hear: each variable and unit sends one message to all of them.
// It is kept for stored checkpoints, and is plain rather than fast.
type broadcast struct {
	messages kernel.Matrix // [units, K], or their gradient
	// bounds parts the table's rows into cells, lines and other units, which each have a matrix.
	bounds [4]int
	unitT  kernel.Matrix
}

// findLines relies on a board's problem having its rows first, and then its columns.
func (a *broadcast) findLines(r *round) {
	lineEnd, problem := r.l.Variables(), r.s.Problem()
	for node, c := range r.s.Candidates() {
		if isCell := problem.Anchor(c.Variable) == c.Variable; isCell {
			const column = 2 // after the cell and its row
			lineEnd = max(lineEnd, int(r.joins.Of(node)[column])+1)
		}
	}
	a.bounds = [4]int{0, r.l.Variables(), lineEnd, r.l.ExactRows}
}

func (a *broadcast) ofKind(kind int, table kernel.Matrix) kernel.Matrix {
	return table.Slice(a.bounds[kind], a.bounds[kind+1])
}

func (a *broadcast) start(r *round) {
	a.findLines(r)
	a.messages.Resize(r.sums.Rows, 2*r.h.Cols)
	for kind, unit := range r.w.units {
		kernel.Mul(a.ofKind(kind, a.messages), a.ofKind(kind, r.sums), unit)
	}
}

func (a *broadcast) hear(r *round, start, end int, z kernel.Matrix) {
	r.joins.Slice(start, end).Sum(z, a.messages, 1)
	for node := start; node < end; node++ {
		row := z.Row(node - start)
		kernel.AddScaled(row, r.w.status.Row(int(r.l.Set[node])), 1)
		kernel.AddScaled(row, r.w.inputs.Row(0), r.p[node])
		kernel.AddScaled(row, r.w.inputs.Row(1), r.y[node])
	}
}

func (*broadcast) prepare(*Weights) {}

func (a *broadcast) startBack(*round, *gradients) { clear(a.messages.Data) }

func (a *broadcast) hearBack(r *round, g *gradients, start, end int, dZ kernel.Matrix) {
	kernel.Dot(g.dP[start:end], dZ, r.w.inputs.Row(0))
	for node := start; node < end; node++ {
		d := dZ.Row(node - start)
		kernel.AddScaled(g.dW.status.Row(int(r.l.Set[node])), d, 1)
		kernel.AddScaled(g.dW.inputs.Row(0), d, r.p[node])
		kernel.AddScaled(g.dW.inputs.Row(1), d, r.y[node])
		for _, row := range r.joins.Of(node) {
			kernel.AddScaled(a.messages.Row(int(row)), d, 1)
		}
	}
}

func (a *broadcast) endBack(r *round, g *gradients) {
	for kind, unit := range r.w.units {
		a.unitT.SetTranspose(unit)
		kernel.Mul(a.ofKind(kind, g.dSums), a.ofKind(kind, a.messages), a.unitT)
		kernel.AddOuter(g.dW.units[kind], a.ofKind(kind, r.sums), a.ofKind(kind, a.messages))
	}
}
