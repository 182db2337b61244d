package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// blockRows nodes go through a round together, so that their work stays in the cache.
const blockRows = 192

// round holds what one round computes on the way, which its gradient needs again.
type round struct {
	sums  kernel.Matrix // S      [units, H]
	noise []float32     // y [nodes]
	z     kernel.Matrix //        [nodes, K], or one block where no gradient is wanted
	scale []float32     // rmsnorm's factors [nodes]
}

// roundScratch is memory that rounds share.
type roundScratch struct {
	messages kernel.Matrix // [units, K]
	gated    kernel.Matrix // [blockRows, H]
}

// forward computes next from h, its beliefs p and the noise y, which may be
// nil. It keeps z for backward only if asked. The matrix next may be h itself.
func (r *round) forward(w *Weights, l *state.Layout, next, h kernel.Matrix, p, y []float32, keep bool, s *roundScratch) {
	r.resize(l, h.Cols, keep, s)
	clear(r.sums.Data)
	l.Joins.Pool(r.sums, h, p)
	// A variable's candidates share their x, so E[x] travels in its message.
	own := l.OfKind(0, s.messages)
	kernel.Mul(own, l.Status, w.status)
	kernel.MulAdd(own, own, l.OfKind(0, r.sums), w.units[0])
	for kind := 1; kind < len(w.units); kind++ {
		kernel.Mul(l.OfKind(kind, s.messages), l.OfKind(kind, r.sums), w.units[kind])
	}
	clear(r.noise[copy(r.noise, y):])

	inputs := kernel.View(w.inputs.Data, 4, h.Cols)
	for start := 0; start < h.Rows; start += blockRows {
		end := min(start+blockRows, h.Rows)
		z, gated := r.z.Slice(0, end-start), s.gated.Slice(0, end-start)
		if keep {
			z = r.z.Slice(start, end)
		}
		l.Joins.Slice(start, end).SpreadAndGate(gated, z, s.messages, p[start:end], r.noise[start:end], inputs, h.Slice(start, end), w.self)
		kernel.MulAdd(next.Slice(start, end), h.Slice(start, end), gated, w.update)
		kernel.Norm(next.Slice(start, end), r.scale[start:end])
	}
}

func (r *round) resize(l *state.Layout, hidden int, keep bool, s *roundScratch) {
	nodes, units := l.Joins.Len(), l.KindStart[3]
	r.sums.Resize(units, hidden)
	r.z.Resize(blockRows, 2*hidden)
	if keep {
		r.z.Resize(nodes, 2*hidden)
	}
	r.noise, r.scale = resized(r.noise, nodes), resized(r.scale, nodes)
	s.messages.Resize(units, 2*hidden)
	s.gated.Resize(blockRows, hidden)
}

// believe sets p from h.
func (w *Weights) believe(p []float32, l *state.Layout, h kernel.Matrix) {
	kernel.Dot(p, h, w.belief.Data)
	l.Softmax(p)
}

// deadLogit returns the logit of dead, and leaves each node's share of it in shares.
func (w *Weights) deadLogit(shares []float32, h kernel.Matrix) float64 {
	if h.Rows == 0 {
		return math.Inf(-1)
	}
	kernel.Dot(shares, h, w.dead.Data)
	return state.Softmax(shares) + float64(*w.deadBias)
}

// resized returns x with length n and undefined contents.
func resized(x []float32, n int) []float32 {
	if cap(x) < n {
		return make([]float32, n)
	}
	return x[:n]
}
