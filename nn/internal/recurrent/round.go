package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// blockRows nodes go through a round together, so that their work stays in the cache.
const blockRows = 96

// hearing is how the nodes' z comes from the sums: by [others] or, in revision 1, by [broadcast].
// Its memory is shared by all the rounds of a stepper or a pass.
type hearing interface {
	// start begins a round. For a block of its nodes, hear then sets z to all but the part of W0.
	start(r *round)
	hear(r *round, start, end int, z kernel.Matrix)

	// prepare readies the gradients for the present weights.
	prepare(w *Weights)
	// The gradients of a round: startBack, hearBack for each block, then endBack.
	// Between them they set dSums and dP, and add all but the part of W0 to dH and dW.
	startBack(r *round, g *gradients)
	hearBack(r *round, g *gradients, start, end int, dZ kernel.Matrix)
	endBack(r *round, g *gradients)
}

// round holds what one round reads and computes on the way, which its gradient needs again.
type round struct {
	w     *Weights
	s     *state.State
	l     *state.Layout
	joins kernel.Joins // of the variables and exact units
	h     kernel.Matrix
	p, y  []float32
	sums  kernel.Matrix // S [units, H]
	z     kernel.Matrix // [nodes, K], or one block where no gradient is wanted
	scale []float32     // rmsnorm's factors [nodes]
	features
	rivals rivals
}

// roundScratch is memory that rounds share.
type roundScratch struct {
	hearing hearing
	gated   kernel.Matrix // [blockRows, H]
}

func newRoundScratch(w *Weights) roundScratch {
	gated := kernel.NewMatrix(blockRows, w.Hidden())
	if w.NeedsLines() {
		return roundScratch{new(broadcast), gated}
	}
	return roundScratch{newOthers(w.Hidden()), gated}
}

// forward computes next from h, its beliefs p and the noise y, which may be
// nil. It keeps z for backward only if asked. The matrix next may be h itself.
func (r *round) forward(w *Weights, s *state.State, next, h kernel.Matrix, p, y []float32, keep bool, scratch *roundScratch) {
	r.w, r.s, r.l, r.h, r.p = w, s, s.Layout(), h, p
	r.joins, r.y, r.scale = r.l.Exact, resized(r.y, h.Rows), resized(r.scale, h.Rows)
	clear(r.y[copy(r.y, y):])
	if keep {
		r.z.Resize(h.Rows, 2*h.Cols)
	} else {
		r.z.Resize(blockRows, 2*h.Cols)
	}
	r.sums.Resize(r.l.ExactRows, h.Cols)
	clear(r.sums.Data)
	r.joins.Pool(r.sums, h, p)
	scratch.hearing.start(r)

	for start := 0; start < h.Rows; start += blockRows {
		end := min(start+blockRows, h.Rows)
		z, gated := r.z.Slice(0, end-start), scratch.gated.Slice(0, end-start)
		if keep {
			z = r.z.Slice(start, end)
		}
		scratch.hearing.hear(r, start, end, z)
		kernel.AddAndGate(gated, z, h.Slice(start, end), w.self)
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
	return kernel.Softmax(shares) + float64(w.deadBias.Data[0])
}

// resized returns x with length n and undefined contents.
func resized(x []float32, n int) []float32 {
	if cap(x) < n {
		return make([]float32, n)
	}
	return x[:n]
}

func zeroed(x []float32, n int) []float32 {
	x = resized(x, n)
	clear(x)
	return x
}

// gradients is what a round's gradient writes to, and memory that those of all rounds share.
type gradients struct {
	roundScratch
	dW             Weights
	dH, dSums, dZ  kernel.Matrix
	dP             []float32 // of the beliefs, and in the end of their logits
	selfT, updateT kernel.Matrix
}

// prepare readies the memory for the present weights and layout.
func (g *gradients) prepare(w *Weights, s *state.State) {
	g.selfT.SetTranspose(w.self)
	g.updateT.SetTranspose(w.update)
	g.hearing.prepare(w)
	g.dSums.Resize(s.Layout().ExactRows, w.Hidden())
	g.dZ.Resize(blockRows, 2*w.Hidden())
	g.dP = resized(g.dP, s.Len())
}

// backward retraces forward from the last line to the first. It sets dH, but for
// what goes through the beliefs, sets dP to the gradient of their logits, and adds to dW.
func (r *round) backward(g *gradients, dNext, next kernel.Matrix) {
	g.hearing.startBack(r, g)
	for start := 0; start < r.h.Rows; start += blockRows {
		end := min(start+blockRows, r.h.Rows)
		z, dh := r.z.Slice(start, end), g.dH.Slice(start, end)
		gated, dZ := g.gated.Slice(0, z.Rows), g.dZ.Slice(0, z.Rows)

		kernel.NormBack(dh, dNext.Slice(start, end), next.Slice(start, end), r.scale[start:end])
		kernel.GateBack(dZ, gated, z, dh, g.updateT)
		kernel.AddOuter(g.dW.update, gated, dh)
		kernel.MulAdd(dh, dh, dZ, g.selfT)
		kernel.AddOuter(g.dW.self, r.h.Slice(start, end), dZ)
		g.hearing.hearBack(r, g, start, end, dZ)
	}
	g.hearing.endBack(r, g)
	r.joins.PoolBack(g.dH, g.dP, g.dSums, r.h, r.p)
	SoftmaxBack(r.l, g.dP, r.p)
}

// SoftmaxBack turns the gradient d of beliefs p into that of their logits.
func SoftmaxBack(l *state.Layout, d, p []float32) {
	for i := range l.Variables() {
		softmaxBack(l.OfVariable(i, d), l.OfVariable(i, p))
	}
}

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
