package simd

import "slices"

// Weights is a parameter by which a [Product] multiplies.
type Weights struct {
	*parameter
	parts int
}

// Square declares a Matrix of width by parts*width: so many square ones, side by side.
func Square(name string, parts int) Weights {
	return Weights{k.addMatrix(name, shared, "width", times(parts, "width")), parts}
}

// Product is X times W with more work fused into it. Its sums never leave the
// registers, and its functions take one for each part of W, for some columns of one row.
type Product struct {
	X *Rows
	W Weights
	// Start may add to sums that start at zero.
	Start func(sums []Variable)
	// Finish takes the sums, a register at a time.
	Finish func(sums []Value)
}

const (
	termsInGroup = 8
	// Tiles of at least usualHeight rows have a fast path for the recurrent model's usual width.
	usualHeight, usualWidth = 3, 32
)

// Run covers all rows and columns, in the place of [EachRow] and [Across].
func (p Product) Run() {
	// The sums fill three quarters of the registers.
	heights, steps := []int{3, 2, 1}, []int{32 / p.W.parts}
	if f.lanes() == 16 {
		heights, steps = []int{6, 3, 2, 1}, []int{64 / p.W.parts}
	}
	for step := steps[0] / 2; step >= reductionLanes; step /= 2 {
		steps = append(steps, step)
	}
	within(func() {
		here.row, here.rowStart = f.integer(0), f.integer(0)
		for _, height := range heights {
			loop("rows", here.row, func() *register { return f.offset(inBytes(k.rows), (1-height)*floatBytes) }, func() {
				done := newLabel("tiled")
				if height >= usualHeight {
					p.usualTiles(height, steps[0], done)
				}
				across(append(steps, 4, 1), nil, func() { p.tile(height) })
				place(done)
				f.advanceBy(here.row, height*floatBytes)
				f.advance(here.rowStart, scaled(here.width, height))
			})
		}
	})
}

// usualTiles is the fast path.
func (p Product) usualTiles(height, step int, done string) {
	other := newLabel("other")
	f.jumpIf(here.width, isUnequal, f.integer(usualWidth*floatBytes), other)
	within(func() {
		here.knownWidth = usualWidth
		across([]int{min(step, usualWidth)}, nil, func() { p.tile(height) })
	})
	f.jump(done)
	place(other)
}

// tileSums holds the registers of each row of a tile, part after part.
type tileSums []Value

// eachRow runs body on each row of the tile.
func (t tileSums) eachRow(body func(parts []Variable)) {
	within(func() {
		if here.knownWidth > 0 {
			k.findRows()
		}
		for down := range t {
			t.atRow(down, body)
		}
	})
}

func (t tileSums) atRow(down int, body func(parts []Variable)) {
	within(func() {
		if here.knownWidth > 0 {
			here.down = down
		} else if down > 0 {
			here.row, here.rowStart = f.offset(here.row, down*floatBytes), f.sum(here.rowStart, scaled(here.width, down))
		}
		var parts []Variable
		for part := range slices.Chunk(t[down], len(here.offsets)) {
			parts = append(parts, Variable{part})
		}
		body(parts)
	})
}

// tile computes the present columns of some rows.
func (p Product) tile(height int) {
	sums := make(tileSums, height)
	for row := range sums {
		for range p.W.parts * len(here.offsets) {
			sums[row] = append(sums[row], Constant(0)...)
		}
	}
	if p.Start != nil {
		sums.eachRow(p.Start)
	}
	p.addTerms(sums)
	sums.eachRow(func(parts []Variable) {
		for i, offset := range here.offsets {
			here.offsets = []int{offset}
			var values []Value
			for _, part := range parts {
				values = append(values, Value{part.Value[i]})
			}
			p.Finish(values)
		}
	})
}

// addTerms goes through the depth.
func (p Product) addTerms(sums tileSums) {
	c, groups := p.newCursor(sums), f.integer(0)
	loop("group", groups, func() *register { return f.quotient(here.width, termsInGroup*floatBytes) }, func() {
		for range termsInGroup {
			c.addTerm()
		}
		c.catchUp()
		f.advanceBy(groups, 1)
	})
	if here.knownWidth > 0 {
		return
	}
	done := f.multiple(groups, termsInGroup*floatBytes)
	loop("term", done, func() *register { return here.width }, func() {
		c.addTerm()
		c.catchUp()
		f.advanceBy(done, floatBytes)
	})
}
