package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// GRUCell is PyTorch's GRUCell. Each tensor holds the gates r, z and n, in that order.
//
//	r  = σ(x Wirᵀ + bir + h Whrᵀ + bhr)             x [rows, in], h [rows, H]
//	z  = σ(x Wizᵀ + biz + h Whzᵀ + bhz)
//	n  = tanh(x Winᵀ + bin + r * (h Whnᵀ + bhn))
//	h' = (1 - z) * n + z * h
func (b *Builder) GRUCell(x, h *gorgonia.Node, weights Gates) *gorgonia.Node {
	const gateR, gateZ, gateN = 0, 1, 2
	c, input, hidden := b.beginGated("GRUCell", 3, weights, x, h)
	d := hidden.from
	// The gates, and the recalled h Whnᵀ + bhn, are kept for the gradient.
	kept, bias := make([]float32, 4*d.size()), make([]float32, d.cols)
	recall := func(rows span) (r, z, n, recalled kernel.Matrix) {
		part := func(i int) kernel.Matrix { return d.part(ofGate(kept, i, d.size()), rows) }
		return part(gateR), part(gateZ), part(gateN), part(3)
	}
	return c.apply(Func{
		Shape: d.shape(),
		Forward: func(out []float32, in [][]float32) {
			for rows := range d.spans(blockRows) {
				r, z, n, recalled := recall(rows)
				for gate, y := range []kernel.Matrix{gateR: r, gateZ: z} {
					forwardBoth(y, input, hidden, bias, in, gate, rows)
					kernel.Sigmoid(y.Data, y.Data)
				}
				hidden.forward(recalled, hidden.biasOf(in, gateN), in, gateN, rows)
				input.forward(n, input.biasOf(in, gateN), in, gateN, rows)
				kernel.AddTimes(n.Data, r.Data, recalled.Data)
				kernel.Tanh(n.Data, n.Data)
				next := d.part(out, rows).Data
				kernel.Plus(next, d.part(in[1], rows).Data, n.Data, -1)
				kernel.Times(next, next, z.Data)
				kernel.AddScaled(next, n.Data, 1)
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clearAll(dIn)
			for rows := range d.spans(blockRows) {
				r, z, n, recalled := recall(rows)
				dNext, dN, dGate := d.part(dOut, rows).Data, b.scratch(0, n.Rows, n.Cols), b.scratch(1, n.Rows, n.Cols)
				kernel.Times(dN.Data, dNext, z.Data)
				copy(d.part(dIn[1], rows).Data, dN.Data)
				kernel.Plus(dN.Data, dNext, dN.Data, -1)
				kernel.TanhBack(dN.Data, dN.Data, n.Data)
				input.backward(dIn, in, dN, gateN, rows)
				kernel.Times(dGate.Data, dN.Data, r.Data)
				hidden.backward(dIn, in, dGate, gateN, rows)

				through := func(gate int, y kernel.Matrix) {
					kernel.SigmoidBack(dGate.Data, dGate.Data, y.Data)
					input.backward(dIn, in, dGate, gate, rows)
					hidden.backward(dIn, in, dGate, gate, rows)
				}
				kernel.Times(dGate.Data, dN.Data, recalled.Data)
				through(gateR, r)
				kernel.Plus(dGate.Data, d.part(in[1], rows).Data, n.Data, -1)
				kernel.Times(dGate.Data, dGate.Data, dNext)
				through(gateZ, z)
			}
		},
	})
}
