package simd

import "fmt"

// tile is a part of a matrix product that stays in registers.
type tile struct{ rows, columns int }

const tallestTile = 6

// tilesOf lists the tiles of each height, widest first. The widest fills three
// quarters of the registers with sums, and the others halve down to one column.
func tilesOf(m machine) (tiles []tile) {
	for rows := 1; rows <= tallestTile; rows++ {
		columns := 64
		for rows*columns > m.vectorRegisters()*3/4*m.lanes() || columns > 8*m.lanes() {
			columns /= 2
		}
		for ; columns > 0; columns /= 2 {
			tiles = append(tiles, tile{rows, columns})
		}
	}
	return tiles
}

func inBytes(a argument) *register { return f.multiple(f.argument(a), floatBytes) }

// compile emits a stack of tiles of a product. Each number is its base, to which the
// terms are added in order of depth, so the shape of a tile does not touch its bits.
func (t tile) compile(m machine) error {
	begin(m, fmt.Sprintf("tile%dx%d", t.rows, t.columns))
	pointer, size := func(name string) argument { return f.declare(name, "*float32") }, func(name string) argument { return f.declare(name, "int") }
	c, base, a, b := pointer("c"), pointer("base"), pointer("a"), pointer("b")
	width, baseRow, aRow, aStep, depth, tiles := size("width"), size("baseRow"), size("aRow"), size("aStep"), size("depth"), size("tiles")

	here.cover(0, t.columns)
	rowBytes, stepBytes := inBytes(width), inBytes(aStep)
	span := func() *register { return f.product(f.argument(depth), stepBytes) }
	// One offset counts up to zero from the start of every row of a, so that a
	// step of the inner loop spends only two additions on its addresses.
	ends := []*register{f.sum(f.argument(a), span())}
	for apart := inBytes(aRow); len(ends) < t.rows; {
		ends = append(ends, f.sum(ends[len(ends)-1], apart))
	}

	countDown(tiles, func() {
		sums := t.start(base, baseRow)
		bRow, offset, again := f.argument(b), f.multiple(span(), -1), newLabel("depth")
		place(again)
		addTerm(sums, func(row int) address { return address{ends[row], offset, 0} }, func(i int) address { return address{bRow, nil, here.offsets[i]} })
		f.advance(bRow, rowBytes)
		f.advance(offset, stepBytes)
		f.jumpIf(offset, isUnequal, nil, again)

		cRow := f.argument(c)
		for _, sum := range sums {
			for i, offset := range here.offsets {
				f.store(sum[i], address{cRow, nil, offset}, here.lanes)
			}
			f.advance(cRow, rowBytes)
		}
		f.setArgument(c, cRow)
		height := f.multiple(f.argument(aRow), t.rows*floatBytes)
		for _, end := range ends {
			f.advance(end, height)
		}
	})
	return f.assemble()
}

// countDown runs body as often as an argument says, which is at least once.
func countDown(count argument, body func()) {
	again := newLabel(count.name)
	place(again)
	body()
	left := f.offset(f.argument(count), -1)
	f.setArgument(count, left)
	f.jumpIf(left, isGreater, nil, again)
}

// start loads a tile of the base and moves past it.
func (t tile) start(base, baseRow argument) []Value {
	sums, from, apart := make([]Value, t.rows), f.argument(base), inBytes(baseRow)
	for row := range sums {
		for _, offset := range here.offsets {
			sums[row] = append(sums[row], f.load(address{from, nil, offset}, here.lanes))
		}
		f.advance(from, apart)
	}
	f.setArgument(base, from)
	return sums
}

// addTerm adds one term to every sum. It holds the shorter side of the tile in registers, and streams the other.
func addTerm(sums []Value, a, b func(i int) address) {
	factors, vectors := make([]*register, len(sums)), make([]*register, len(sums[0]))
	term := func(row, part int) {
		if vectors[part] == nil {
			vectors[part] = f.load(b(part), here.lanes)
		}
		if factors[row] == nil {
			factors[row] = f.factor(a(row), here.lanes)
		}
		f.addScaled(sums[row][part], vectors[part], factors[row], here.lanes)
	}
	for i := range len(factors) * len(vectors) {
		if len(factors) >= len(vectors) {
			term(i/len(vectors), i%len(vectors))
		} else {
			term(i%len(factors), i/len(factors))
		}
	}
}

// peakSums is how many independent multiply-adds the peak kernel does in each turn.
func peakSums(m machine) int { return m.vectorRegisters() * 3 / 4 }

// compilePeak emits a loop of nothing but multiply-adds.
func compilePeak(m machine) error {
	begin(m, "peak")
	turns, one, again := f.argument(f.declare("turns", "int")), Constant(1), newLabel("turn")
	sums := make([]Variable, peakSums(m))
	for i := range sums {
		sums[i] = NewVariable(one)
	}
	place(again)
	for _, sum := range sums {
		f.addScaled(sum.Value[0], one[0], one[0], m.lanes())
	}
	f.advanceBy(turns, -1)
	f.jumpIf(turns, isGreater, nil, again)
	return f.assemble()
}
