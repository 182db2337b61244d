package nn

import (
	"cmp"
	"math"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Recurrent is the model that solves Sudoku. Each live candidate (cell, digit)
// has a vector h of H numbers, 0 at the start. With K = 2H, one round is
//
//	p = softmax over the cell's candidates of h·o                 the belief
//	S = Σ p h over a unit's candidates                     [H]    the cell, and this digit
//	                                                              in the row, column and box
//	z = h W0 + E[x] + p Y + y V
//	    + S_cell Uc + S_row Ul + S_col Ul + S_box Ub       [K]
//	h = rmsnorm(h + (relu(z[:H]) * z[H:]) W1)              [H]
//
// where x is 1 if the candidate is its cell's only one, else 0, and y is noise.
// For the whole board,
//
//	dead = sigmoid(logsumexp over the candidates of h·q + b)
//
// is the probability that a guess was wrong. All candidates share the weights,
// so the model respects every symmetry of Sudoku and takes boards of any size.
type Recurrent struct {
	hidden  int
	weights *Weights
}

const defaultRecurrentHidden = 32

func newRecurrent(hidden int, seed uint64) *Recurrent {
	h := cmp.Or(hidden, defaultRecurrentHidden)
	k, unit := 2*h, 1/math.Sqrt(float64(h))
	return &Recurrent{h, newWeights([]TensorSpec{
		{Name: "self", Shape: []int{h, k}, Deviation: unit, muonRate: 1},         // W0
		{Name: "cell", Shape: []int{h, k}, Deviation: 0.4 * unit, muonRate: 0.5}, // Uc
		{Name: "line", Shape: []int{h, k}, Deviation: 0.4 * unit, muonRate: 0.5}, // Ul
		{Name: "box", Shape: []int{h, k}, Deviation: 0.4 * unit, muonRate: 0.5},  // Ub
		{Name: "update", Shape: []int{h, h}, Deviation: 0.3 * unit, muonRate: 1}, // W1
		{Name: "status", Shape: []int{2, k}, Deviation: 1},                       // E
		{Name: "inputs", Shape: []int{2, k}, Deviation: 0.2},                     // Y, V
		{Name: "belief", Shape: []int{h}, Deviation: 0.3},                        // o
		{Name: "dead.weight", Shape: []int{h}, Deviation: 0.1},                   // q
		{Name: "dead.bias", Shape: []int{1}, Mean: -7},                           // b
	}, seed)}
}

// recurrentWeights names the parts of the weights, or of their gradient.
type recurrentWeights struct {
	self, update, status, inputs, belief, dead kernel.Matrix
	units                                      [3]kernel.Matrix // cell, line, box
	deadBias                                   *float32
}

func (m *Recurrent) parts(flat []float32) recurrentWeights {
	t := m.weights.matrices(flat)
	return recurrentWeights{
		self: t[0], units: [3]kernel.Matrix(t[1:4]), update: t[4], status: t[5], inputs: t[6],
		belief: t[7], dead: t[8], deadBias: &t[9].Data[0],
	}
}

// blockRows nodes go through a round together, so that their work stays in the L1 cache.
const blockRows = 48

// round holds what one round computes on the way, which its gradient needs again.
type round struct {
	sums   kernel.Matrix // S      [units, H]
	inputs kernel.Matrix // p, y   [nodes, 2]
	z      kernel.Matrix //        [nodes, K], or one block where no gradient is wanted
	scale  []float32     // rmsnorm's factors [nodes]
}

// roundScratch is memory that rounds share.
type roundScratch struct {
	messages kernel.Matrix // [units, K]
	gated    kernel.Matrix // [blockRows, H]
}

// forward computes next from h, its beliefs p and the noise y, which may be
// nil. It keeps z for backward only if asked. The matrix next may be h itself.
func (r *round) forward(w *recurrentWeights, l *layout, next, h kernel.Matrix, p, y []float32, keep bool, s *roundScratch) {
	r.resize(l, h.Cols, keep, s)
	clear(r.sums.Data)
	kernel.Pool(r.sums, h, p, l.units)
	for kind, u := range w.units {
		kernel.Mul(l.ofKind(kind, s.messages), l.ofKind(kind, r.sums), u)
	}
	// A cell's candidates share their x, so E[x] travels in the cell's message.
	for i := range l.cells() {
		kernel.AddScaled(s.messages.Row(i), w.status.Row(l.isSet(i)), 1)
	}
	clear(r.inputs.Data)
	for node, belief := range p {
		r.inputs.Data[2*node] = belief
	}
	for node, noise := range y {
		r.inputs.Data[2*node+1] = noise
	}

	for start := 0; start < h.Rows; start += blockRows {
		end := min(start+blockRows, h.Rows)
		z, gated := r.z.Slice(0, end-start), s.gated.Slice(0, end-start)
		if keep {
			z = r.z.Slice(start, end)
		}
		kernel.Spread(z, s.messages, r.inputs.Slice(start, end), w.inputs, l.units[start:end])
		kernel.MulAdd(z, z, h.Slice(start, end), w.self)
		kernel.Gate(gated, z)
		kernel.MulAdd(next.Slice(start, end), h.Slice(start, end), gated, w.update)
		kernel.Norm(next.Slice(start, end), r.scale[start:end])
	}
}

func (r *round) resize(l *layout, hidden int, keep bool, s *roundScratch) {
	nodes, units := len(l.nodes), l.kindStart[3]
	r.sums.Resize(units, hidden)
	r.inputs.Resize(nodes, 2)
	r.z.Resize(blockRows, 2*hidden)
	if keep {
		r.z.Resize(nodes, 2*hidden)
	}
	r.scale = resized(r.scale, nodes)
	s.messages.Resize(units, 2*hidden)
	s.gated.Resize(blockRows, hidden)
}

// believe sets p from h.
func (w *recurrentWeights) believe(p []float32, l *layout, h kernel.Matrix) {
	kernel.Dot(p, h, w.belief.Data)
	l.softmax(p)
}

// deadLogit returns the logit of dead, and leaves each node's share of it in shares.
func (w *recurrentWeights) deadLogit(shares []float32, h kernel.Matrix) float64 {
	if h.Rows == 0 {
		return math.Inf(-1)
	}
	kernel.Dot(shares, h, w.dead.Data)
	return softmax(shares) + float64(*w.deadBias)
}

// resized returns x with length n and undefined contents.
func resized(x []float32, n int) []float32 {
	if cap(x) < n {
		return make([]float32, n)
	}
	return x[:n]
}

// Architecture implements [Model].
func (m *Recurrent) Architecture() Architecture {
	return Architecture{Name: RecurrentName, Hidden: m.hidden}
}

// Weights implements [Model].
func (m *Recurrent) Weights() *Weights { return m.weights }

// Accepts implements [Model]. A recurrent model takes every board.
func (m *Recurrent) Accepts(*graph.Graph) error { return nil }

// Clone implements [Model].
func (m *Recurrent) Clone() Model { return &Recurrent{m.hidden, m.weights.clone()} }

func (m *Recurrent) sealed() {}
