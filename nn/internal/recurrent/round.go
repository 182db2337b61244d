package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// hearing is the part of a round in which the revisions differ: how z comes from
// h and the sums. Its memory is shared by all the rounds of a runner or a pass.
type hearing interface {
	// blockRows nodes go through a round together, so that their work stays in the cache.
	blockRows() int
	// listen starts a round, and gate then sets z and gated for a block of its nodes.
	listen(r *round)
	gate(r *round, start, end int, gated, z kernel.Matrix)

	// prepare readies the gradients for the present weights.
	prepare(w *Weights)
	// The gradients of a round: startBack, blockBack for each block, then listenBack.
	// Between them they set dSums and dP, and add all but the part of W0 to dH and dW.
	startBack(r *round, g *gradients)
	blockBack(r *round, g *gradients, start, end int, dZ kernel.Matrix)
	listenBack(r *round, g *gradients)
}

func newHearing(w *Weights) hearing {
	if w.revision == 1 {
		return new(hearingAll)
	}
	return newHearingOthers(w.Hidden())
}

// round holds what one round reads and computes on the way, which its gradient needs again.
type round struct {
	w     *Weights
	l     *state.Layout
	h     kernel.Matrix
	p, y  []float32
	sums  kernel.Matrix // S [units, H]
	z     kernel.Matrix // [nodes, K], or one block where no gradient is wanted
	scale []float32     // rmsnorm's factors [nodes]
	doubts
}

// roundScratch is memory that rounds share.
type roundScratch struct {
	hearing hearing
	gated   kernel.Matrix // [blockRows, H]
}

func newRoundScratch(w *Weights) roundScratch {
	hearing := newHearing(w)
	return roundScratch{hearing, kernel.NewMatrix(hearing.blockRows(), w.Hidden())}
}

// forward computes next from h, its beliefs p and the noise y, which may be
// nil. It keeps z for backward only if asked. The matrix next may be h itself.
func (r *round) forward(w *Weights, l *state.Layout, next, h kernel.Matrix, p, y []float32, keep bool, s *roundScratch) {
	r.w, r.l, r.h, r.p, r.y, r.scale = w, l, h, p, resized(r.y, h.Rows), resized(r.scale, h.Rows)
	clear(r.y[copy(r.y, y):])
	if r.z.Resize(s.gated.Rows, 2*h.Cols); keep {
		r.z.Resize(h.Rows, 2*h.Cols)
	}
	r.sums.Resize(l.KindStart[3], h.Cols)
	clear(r.sums.Data)
	l.Joins.Pool(r.sums, h, p)
	s.hearing.listen(r)

	for start := 0; start < h.Rows; start += s.gated.Rows {
		end := min(start+s.gated.Rows, h.Rows)
		z, gated := r.z.Slice(0, end-start), s.gated.Slice(0, end-start)
		if keep {
			z = r.z.Slice(start, end)
		}
		s.hearing.gate(r, start, end, gated, z)
		kernel.MulAdd(next.Slice(start, end), h.Slice(start, end), gated, w.update)
		kernel.Norm(next.Slice(start, end), r.scale[start:end])
	}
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
	return state.Softmax(shares) + float64(w.deadBias.Data[0])
}

// resized returns x with length n and undefined contents.
func resized(x []float32, n int) []float32 {
	if cap(x) < n {
		return make([]float32, n)
	}
	return x[:n]
}
