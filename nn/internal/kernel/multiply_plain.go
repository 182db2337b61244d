package kernel

// multiplyPlain takes four rows and two terms a pass. Go keeps the eight factors
// in registers, where it would spill a tile of sums.
func multiplyPlain(p *product) {
	for i := range p.c.Rows {
		if p.base == nil {
			clear(p.c.Row(i))
		} else if base := p.base[i*p.baseRow:]; first(base) != first(p.c.Row(i)) {
			copy(p.c.Row(i), base)
		}
	}
	width, rows, depth := p.c.Cols, p.c.Rows&^3, p.depth&^1
	for i := 0; i < rows; i += 4 {
		addToFourRows(p.c.Data[i*width:][:4*width], p.a[min(i*p.aRow, len(p.a)):], p.b, p.aRow, p.aStep, depth)
	}
	for i := range p.c.Rows {
		if i == rows {
			depth = 0
		}
		for k := depth; k < p.depth; k++ {
			addScaledPlain(p.c.Row(i), p.b[k*width:][:width], p.a[i*p.aRow+k*p.aStep])
		}
	}
}

// addToFourRows adds an even number of terms to the four rows of c.
func addToFourRows(c, a, b []float32, aRow, aStep, depth int) {
	n := len(c) / 4
	c0, c1, c2, c3 := c[:n], c[n:][:n], c[2*n:][:n], c[3*n:][:n]
	for k := 0; k < depth; k += 2 {
		b0, b1, at := b[k*n:][:n], b[(k+1)*n:][:n], k*aStep
		a00, a10, a20, a30 := a[at], a[at+aRow], a[at+2*aRow], a[at+3*aRow]
		at += aStep
		a01, a11, a21, a31 := a[at], a[at+aRow], a[at+2*aRow], a[at+3*aRow]
		for j, x := range b0 {
			y := b1[j]
			c0[j] += x*a00 + y*a01
			c1[j] += x*a10 + y*a11
			c2[j] += x*a20 + y*a21
			c3[j] += x*a30 + y*a31
		}
	}
}
