package recurrent

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// aggregator is the part of a round in which the revisions differ: how z comes from
// h and the sums. Its memory is shared by all the rounds of a runner or a pass.
type aggregator interface {
	// blockRows nodes go through a round together, so that their work stays in the cache.
	blockRows() int
	// start begins a round, and gate then sets z and gated for a block of its nodes.
	start(r *round)
	gate(r *round, start, end int, gated, z kernel.Matrix)

	// prepare readies the gradients for the present weights.
	prepare(w *Weights)
	// The gradients of a round: startBack, blockBack for each block, then endBack.
	// Between them they set dSums and dP, and add all but the part of W0 to dH and dW.
	startBack(r *round, g *gradients)
	blockBack(r *round, g *gradients, start, end int, dZ kernel.Matrix)
	endBack(r *round, g *gradients)
}

func newAggregator(w *Weights) aggregator {
	switch w.revision {
	case 1:
		return new(revision1)
	case 2:
		return newRevision2(w.Hidden())
	}
	return newRevision3(w.Hidden())
}

// round holds what one round reads and computes on the way, which its gradient needs again.
type round struct {
	w     *Weights
	l     *state.Layout
	joins kernel.Joins // of the variables and exact units
	h     kernel.Matrix
	p, y  []float32
	sums  kernel.Matrix // S [units, H]
	z     kernel.Matrix // [nodes, K], or one block where no gradient is wanted
	scale []float32     // rmsnorm's factors [nodes]
	features
	rivals rivals
	status kernel.Matrix // in revision 1, whether each variable is open or set [variables, 2]
}

// roundScratch is memory that rounds share.
type roundScratch struct {
	aggregator aggregator
	gated      kernel.Matrix // [blockRows, H]
}

func newRoundScratch(w *Weights) roundScratch {
	aggregator := newAggregator(w)
	return roundScratch{aggregator, kernel.NewMatrix(aggregator.blockRows(), w.Hidden())}
}

// forward computes next from h, its beliefs p and the noise y, which may be
// nil. It keeps z for backward only if asked. The matrix next may be h itself.
func (r *round) forward(w *Weights, l *state.Layout, next, h kernel.Matrix, p, y []float32, keep bool, s *roundScratch) {
	r.w, r.l, r.h, r.p, r.y, r.scale = w, l, h, p, resized(r.y, h.Rows), resized(r.scale, h.Rows)
	r.joins = kernel.Joins(l.Exact)
	clear(r.y[copy(r.y, y):])
	if r.z.Resize(s.gated.Rows, 2*h.Cols); keep {
		r.z.Resize(h.Rows, 2*h.Cols)
	}
	r.sums.Resize(l.KindStart[3], h.Cols)
	clear(r.sums.Data)
	r.joins.Pool(r.sums, h, p)
	s.aggregator.start(r)

	for start := 0; start < h.Rows; start += s.gated.Rows {
		end := min(start+s.gated.Rows, h.Rows)
		z, gated := r.z.Slice(0, end-start), s.gated.Slice(0, end-start)
		if keep {
			z = r.z.Slice(start, end)
		}
		s.aggregator.gate(r, start, end, gated, z)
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
	g.aggregator.prepare(w)
	g.dSums.Resize(s.Layout().KindStart[3], w.Hidden())
	g.dZ.Resize(g.gated.Rows, 2*w.Hidden())
	g.dP = resized(g.dP, s.Len())
}

// backward retraces forward from the last line to the first. It sets dH, but for
// what goes through the beliefs, sets dP to the gradient of their logits, and adds to dW.
func (r *round) backward(g *gradients, dNext, next kernel.Matrix) {
	g.aggregator.startBack(r, g)
	for start := 0; start < r.h.Rows; start += g.gated.Rows {
		end := min(start+g.gated.Rows, r.h.Rows)
		z, dh := r.z.Slice(start, end), g.dH.Slice(start, end)
		gated, dZ := g.gated.Slice(0, z.Rows), g.dZ.Slice(0, z.Rows)

		kernel.NormBack(dh, dNext.Slice(start, end), next.Slice(start, end), r.scale[start:end])
		kernel.GateBack(dZ, gated, z, dh, g.updateT)
		kernel.AddOuter(g.dW.update, gated, dh)
		kernel.MulAdd(dh, dh, dZ, g.selfT)
		kernel.AddOuter(g.dW.self, r.h.Slice(start, end), dZ)
		g.aggregator.blockBack(r, g, start, end, dZ)
	}
	g.aggregator.endBack(r, g)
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
