package kernel

func multiplyPlain(p *product) {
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
