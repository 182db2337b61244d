package nn

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// muon steps along the nearest orthogonal matrix to the momentum, found by
// Newton-Schulz iteration. It holds only scratch memory.
type muon struct{ wide, transposed, gram, factor, next kernel.Matrix }

// direct replaces a gradient by Muon's direction.
func (m *muon) direct(gradient kernel.Matrix, velocity []float32, rate float32, s OptimizerSettings) {
	x, momentum := gradient, float32(s.Momentum)
	scale(velocity, momentum)
	kernel.AddScaled(velocity, x.Data, 1)
	kernel.AddScaled(x.Data, velocity, momentum) // Nesterov
	scale(x.Data, float32(1/(norm(x.Data)+1e-7)))
	if x.Rows <= x.Cols {
		m.orthogonalize(x, s.MuonIterations)
	} else {
		// The transpose has the smaller Gram matrix.
		m.wide.SetTranspose(x)
		m.orthogonalize(m.wide, s.MuonIterations)
		m.transposed.SetTranspose(m.wide)
		copy(x.Data, m.transposed.Data)
	}
	// This gives the direction about the size of Adam's, so that one rate serves both.
	scale(x.Data, rate*0.2*float32(math.Sqrt(float64(max(x.Rows, x.Cols)))))
}

// orthogonalize takes the singular values of x from at most 1 to about 1.
func (m *muon) orthogonalize(x kernel.Matrix, iterations int) {
	const a, b, c = 3.4445, -4.775, 2.0315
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
}
