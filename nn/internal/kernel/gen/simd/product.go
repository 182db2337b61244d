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
	// Join may add to them for each join. One join comes amid each group of
	// terms, whose multiplications hide its loads, and the rest come at the end.
	Join func(sums []Variable)
	// Finish takes the sums, a register at a time.
	Finish func(sums []Value)
}

const (
	termsInGroup = 8
	// Row i takes its join before term i%stagger*stagger of a group: if all rows
	// did at once, no multiplication could start. Tiles start at multiples of stagger.
	stagger = 3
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
				if height >= stagger {
					p.usualTiles(height, steps[0], done)
				}
				across(append(steps, 4, 1), nil, func() { p.tile(height, nil) })
				place(done)
				f.advanceBy(here.row, height*floatBytes)
				f.advance(here.rowStart, scaled(here.width, height))
			})
		}
	})
}

// usualTiles is the fast path for a width of 32, and four joins to a row if there are any.
func (p Product) usualTiles(height, step int, done string) {
	const width = usualJoins * termsInGroup
	other := newLabel("other")
	f.jumpIf(here.width, isUnequal, f.integer(width*floatBytes), other)
	starts := func(row int) *register {
		return f.loadInt32(address{f.argument(k.joinStarts), here.row, row * floatBytes})
	}
	var joined *register
	if p.Join != nil {
		start := starts(0)
		for row := 1; row <= height; row++ {
			f.jumpIf(f.offset(start, row*usualJoins), isUnequal, starts(row), other)
		}
		joined = f.sum(f.argument(k.joinRows), f.multiple(start, floatBytes))
	}
	within(func() {
		here.knownWidth = width
		across([]int{min(step, width)}, nil, func() { p.tile(height, joined) })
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

// tile computes the present columns of some rows. On the fast path, joined is the address of their joins.
func (p Product) tile(height int, joined *register) {
	sums := make(tileSums, height)
	for row := range sums {
		for range p.W.parts * len(here.offsets) {
			sums[row] = append(sums[row], Constant(0)...)
		}
	}
	if p.Start != nil {
		sums.eachRow(p.Start)
	}
	groups := p.addTerms(sums, joined)
	if p.Join != nil && joined == nil {
		sums.eachRow(func(parts []Variable) {
			start, end := joinBounds()
			joinLoop(f.sum(start, groups), end, func() { p.Join(parts) })
		})
	}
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

// addTerms goes through the depth, and returns how many whole groups of terms it had.
func (p Product) addTerms(sums tileSums, joined *register) (groups *register) {
	c := p.newCursor(sums)
	groups = f.integer(0)
	loop("group", groups, func() *register { return f.quotient(here.width, termsInGroup*floatBytes) }, func() {
		for term := range termsInGroup {
			if p.Join != nil && term%stagger == 0 {
				for row := term / stagger; row < len(sums); row += stagger {
					sums.atRow(row, func(parts []Variable) { nthJoin(groups, joined, row, func() { p.Join(parts) }) })
				}
			}
			c.addTerm()
		}
		c.catchUp()
		f.advanceBy(groups, 1)
	})
	if here.knownWidth > 0 {
		return groups
	}
	done := f.multiple(groups, termsInGroup*floatBytes)
	loop("term", done, func() *register { return here.width }, func() {
		c.addTerm()
		c.catchUp()
		f.advanceBy(done, floatBytes)
	})
	return groups
}

// nthJoin runs body for that join of the present row, if it has so many.
func nthJoin(n, joined *register, row int, body func()) {
	if joined != nil {
		here.joinedRow = f.loadInt32(address{joined, f.multiple(n, floatBytes), row * usualJoins * floatBytes})
		body()
		return
	}
	start, end := joinBounds()
	join, none := f.sum(start, n), newLabel("none")
	f.jumpIf(end, isAtMost, join, none)
	here.join = f.multiple(join, floatBytes)
	body()
	place(none)
}
