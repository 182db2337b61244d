package nn

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// muon steps along the nearest orthogonal matrix to the momentum, found by
// Newton-Schulz iteration. It holds only scratch memory.
type muon struct{ transposed, gram, factor, next kernel.Matrix }

// direct replaces a gradient, which has no more rows than columns, by Muon's direction.
func (m *muon) direct(gradient kernel.Matrix, velocity []float32, rate float32) {
	const a, b, c, iterations = 3.4445, -4.775, 2.0315, 5
	x := gradient
	scale(velocity, momentum)
	kernel.AddScaled(velocity, x.Data, 1)
	kernel.AddScaled(x.Data, velocity, momentum) // Nesterov
	scale(x.Data, float32(1/(norm(x.Data)+1e-7)))

	m.gram.Resize(x.Rows, x.Rows)
	m.factor.Resize(x.Rows, x.Rows)
	m.next.Resize(x.Rows, x.Cols)
	for range iterations {
		// x = (a + b G + c G²) x, with G = x xᵀ
		m.transposed.SetTranspose(x)
		kernel.Mul(m.gram, x, m.transposed)
		kernel.Mul(m.factor, m.gram, m.gram)
		kernel.AddScaled(m.factor.Data, m.factor.Data, c-1)
		kernel.AddScaled(m.factor.Data, m.gram.Data, b)
		for i := range x.Rows {
			m.factor.Row(i)[i] += a
		}
		kernel.Mul(m.next, m.factor, x)
		copy(x.Data, m.next.Data)
	}
	// This gives the direction about the size of Adam's, so that one rate serves both.
	scale(x.Data, rate*0.2*float32(math.Sqrt(float64(x.Cols))))
}
