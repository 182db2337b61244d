package kernel

// Mul sets c = a b.
func Mul(c, a, b Matrix) { MulAdd(c, Matrix{}, a, b) }

// MulAdd sets c = base + a b. The base may be c itself, or one row that is
// added to every row.
func MulAdd(c, base, a, b Matrix) {
	require(a.is(c.Rows, b.Rows) && b.is(a.Cols, c.Cols) && c.is(a.Rows, b.Cols))
	p := product{c: c, base: base.Data, a: a.Data, b: b.Data, depth: a.Cols, aRow: a.Cols, aStep: 1}
	if base.Data != nil && !base.is(1, c.Cols) {
		require(base.is(c.Rows, c.Cols))
		p.baseRow = c.Cols
	}
	best.multiply(p)
}

// AddOuter adds aᵀ b to c: the gradient of c in b = a c.
func AddOuter(c, a, b Matrix) {
	require(a.is(b.Rows, c.Rows) && b.is(a.Rows, c.Cols) && c.is(a.Cols, b.Cols))
	if a.Rows == 0 {
		return
	}
	best.multiply(product{
		c: c, base: c.Data, baseRow: c.Cols, a: a.Data, b: b.Data, depth: a.Rows, aRow: 1, aStep: a.Cols,
	})
}

// product is c[i][j] = base[i*baseRow+j] + Σk a[i*aRow+k*aStep] b[k][j], for k
// below depth, which is at least 1. A nil base is zero.
type product struct {
	c                           Matrix
	base, a, b                  []float32
	baseRow, aRow, aStep, depth int
}

func multiplyPlain(p product) {
	width := p.c.Cols
	for i := range p.c.Rows {
		c := p.c.Row(i)
		if p.base == nil {
			clear(c)
		} else {
			copy(c, p.base[i*p.baseRow:])
		}
		a := func(k int) float32 { return p.a[i*p.aRow+k*p.aStep] }
		b := func(k int) []float32 { return p.b[k*width:][:len(c)] }
		k := 0
		// Four terms a pass spare most of the loads and stores of c.
		for ; k+4 <= p.depth; k += 4 {
			a0, a1, a2, a3 := a(k), a(k+1), a(k+2), a(k+3)
			b0, b1, b2, b3 := b(k), b(k+1), b(k+2), b(k+3)
			for j := range c {
				c[j] += a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
			}
		}
		for ; k < p.depth; k++ {
			addScaledPlain(c, b(k), a(k))
		}
	}
}
