package simd

// cursor is the place of a [Product]'s tile in the depth. At a known width, all
// its addresses are constants away from two registers.
type cursor struct {
	sums  tileSums
	parts int
	// x holds the address of every second row of X. An index reaches the others, which spares registers.
	x []*register
	w *register
	// ahead counts the terms since the registers last caught up.
	ahead int
}

func (p Product) newCursor(sums tileSums) *cursor {
	c := &cursor{sums: sums, parts: p.W.parts}
	within(func() { c.x = []*register{p.X.start()} })
	for 2*len(c.x) < len(sums) && here.knownWidth == 0 {
		c.x = append(c.x, f.sum(c.x[len(c.x)-1], widths(2)))
	}
	c.w = f.argument(p.W.argument)
	if here.column != nil {
		c.w = f.sum(c.w, here.column)
	}
	return c
}

// widthsPast is the address n widths past base.
func widthsPast(base *register, n int) address {
	if n == 0 || here.knownWidth > 0 {
		return address{base, nil, n * here.knownWidth * floatBytes}
	}
	return address{base, widths(n), 0}
}

func (c *cursor) inX(row int) address {
	pair := min(row/2, len(c.x)-1)
	return widthsPast(c.x[pair], row-2*pair).plus(c.ahead * floatBytes)
}

func (c *cursor) inW(i int) address {
	part, offset := i/len(here.offsets), here.offsets[i%len(here.offsets)]
	return widthsPast(c.w, part).plus(c.ahead*c.parts*here.knownWidth*floatBytes + offset)
}

func (c *cursor) addTerm() {
	addTerm(c.sums, c.inX, c.inW)
	c.ahead++
	if here.knownWidth == 0 {
		f.advance(c.w, widths(c.parts))
	}
}

func (c *cursor) catchUp() {
	if here.knownWidth > 0 {
		f.advance(c.w, widths(c.ahead*c.parts))
	}
	for _, x := range c.x {
		f.advanceBy(x, c.ahead*floatBytes)
	}
	c.ahead = 0
}
