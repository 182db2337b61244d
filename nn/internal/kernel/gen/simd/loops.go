package simd

import (
	"maps"
)

// position is where in its loops a description stands. Its integers count bytes.
type position struct {
	width      *register
	knownWidth int       // in columns, or 0
	row        *register // in a list of one number a row
	down       int       // rows further, which only a known width uses
	rowStart   *register // in a matrix
	join       *register // in a list of one number a join
	column     *register
	// The present columns are a run of lanes at each of offsets, counted from column.
	lanes   int
	offsets []int
	// starts holds the addresses of the present rows, where they are at hand.
	starts     map[*Rows]*register
	reductions []*Reduction
	// known holds other integers that are at hand. It is nil where none are kept.
	known map[any]*register
}

// once computes an integer only the first time that the present loop's body asks for it.
func once(key any, compute func() *register) *register {
	r := here.known[key]
	if r == nil {
		r = compute()
		if here.known != nil {
			here.known[key] = r
		}
	}
	return r
}

// pointer returns an argument that is not to be changed.
func pointer(a argument) *register {
	if r := here.known[a]; r != nil {
		return r
	}
	return f.argument(a)
}

// keepPointers loads as many pointers as there are registers for, first those that each join needs.
func (k *kernel) keepPointers() {
	if k.atHand < 0 {
		return
	}
	var byJoins, byRows []argument
	for _, p := range k.parameters {
		switch {
		case p.argument == k.joinStarts:
			byJoins, byRows = append(byJoins, k.joinRows), append(byRows, k.joinStarts)
		case p.goType == "float32":
		case p.kind == byJoin || p.kind == byTableRow:
			byJoins = append(byJoins, p.argument)
		default:
			byRows = append(byRows, p.argument)
		}
	}
	here.known = map[any]*register{}
	for i, a := range append(byJoins, byRows...) {
		if i < k.atHand {
			here.known[a] = f.argument(a)
		}
	}
}

var here position

// cover makes so many columns the present ones.
func (p *position) cover(first, columns int) {
	p.lanes, p.offsets = min(columns, f.lanes()), nil
	for column := first; column < first+columns; column += p.lanes {
		p.offsets = append(p.offsets, column*floatBytes)
	}
}

// within runs the body of a loop, and then returns to the present position.
func within(body func()) {
	if here.width == nil {
		k.declareSizes()
	}
	outer := here
	here.starts, here.known = maps.Clone(here.starts), maps.Clone(here.known)
	body()
	here = outer
}

// loop runs body while a is less than what end returns. The body moves a on.
func loop(name string, a *register, end func() *register, body func()) {
	again, done := newLabel(name), newLabel("done")
	f.jumpIf(end(), isAtMost, a, done)
	place(again)
	body()
	f.jumpIf(a, isLess, end(), again)
	place(done)
}

// EachRow runs body for each row, in order. Each of the given widths, which are
// multiples of 32, gets code of its own without loops over the columns.
func EachRow(body func(), widths ...int) {
	within(func() {
		done := newLabel("done")
		for _, here.knownWidth = range widths {
			other := newLabel("otherWidth")
			f.jumpIf(here.width, isUnequal, f.integer(here.knownWidth*floatBytes), other)
			rowLoop(body)
			f.jump(done)
			place(other)
		}
		here.knownWidth = 0
		rowLoop(body)
		place(done)
	})
}

func rowLoop(body func()) {
	within(func() {
		here.row, here.rowStart = f.integer(0), f.integer(0)
		k.keepPointers()
		loop("row", here.row, func() *register { return f.multiple(f.argument(k.rows), floatBytes) }, func() {
			within(body)
			f.advanceBy(here.row, floatBytes)
			f.advance(here.rowStart, here.width)
		})
	})
}

// EachJoin runs body for each join of the present row, in order. It may stand
// around [Across] or inside it.
func EachJoin(body func()) {
	start, end := joinBounds()
	joinLoop(start, end, body)
}

// FirstJoin is [EachJoin] for the first join alone, if there is one.
func FirstJoin(body func()) {
	start, end := joinBounds()
	none := newLabel("none")
	f.jumpIf(end, isAtMost, start, none)
	within(func() {
		here.join = f.multiple(start, floatBytes)
		body()
	})
	place(none)
}

// LaterJoins is [EachJoin] for all joins but the first.
func LaterJoins(body func()) {
	start, end := joinBounds()
	joinLoop(f.offset(start, 1), end, body)
}

func joinBounds() (start, end *register) {
	starts := address{pointer(k.joinStarts), here.row, 0}
	return f.loadInt32(starts), f.loadInt32(starts.plus(floatBytes))
}

func joinLoop(start, end *register, body func()) {
	within(func() {
		here.join, end = f.multiple(start, floatBytes), f.multiple(end, floatBytes)
		loop("join", here.join, func() *register { return end }, func() {
			body()
			f.advanceBy(here.join, floatBytes)
		})
	})
}

// usualJoins is how many joins each node of a classic board has.
const usualJoins = 4

// EachJoinTo is [EachJoin] inside [AcrossWide], for a body that reads or writes
// nothing by join but one table. It has a fast path for four joins,
// which finds all four rows before it touches any.
func EachJoinTo(table *Rows, body func()) {
	if len(here.offsets)*here.lanes < reductionLanes {
		EachJoin(body)
		return
	}
	start, end := joinBounds()
	other, joined := newLabel("other"), newLabel("joined")
	f.jumpIf(f.offset(start, usualJoins), isUnequal, end, other)
	indices := address{f.sum(pointer(k.joinRows), f.multiple(start, floatBytes)), nil, 0}
	// The rows' addresses take in the column, since x86 stores faster without an index.
	first, stride := pointer(table.argument), widths(table.parts)
	if here.column != nil {
		first = f.sum(first, here.column)
	}
	var rows [usualJoins]*register
	for i := range rows {
		rows[i] = f.sum(first, f.product(f.loadInt32(indices.plus(i*floatBytes)), stride))
	}
	for _, row := range rows {
		within(func() {
			here.starts[table], here.column = row, nil
			body()
		})
	}
	f.jump(joined)
	place(other)
	joinLoop(start, end, body)
	place(joined)
}

// Across runs body on all the columns, a register at a time.
func Across(body func()) {
	acrossRow([]int{reductionLanes, 4, 1}, func() {
		for _, offset := range here.offsets {
			within(func() {
				here.offsets = []int{offset}
				body()
			})
		}
	})
}

// AcrossWide is [Across] on 32 columns at a time, which spreads the cost of an
// [EachJoin] inside it. Only three values that differ by column fit in the registers.
func AcrossWide(body func()) { acrossRow([]int{32, reductionLanes, 4, 1}, func() { within(body) }) }

// across covers the columns in steps of each size in turn, so that nothing needs a mask.
func across(steps []int, reductions []*Reduction, body func()) {
	within(func() {
		if here.knownWidth > 0 {
			for column := 0; column < here.knownWidth; column += steps[0] {
				here.cover(column, steps[0])
				body()
			}
			for _, r := range reductions {
				r.foldTo(1)
			}
			return
		}
		here.column = f.integer(0)
		finished := newLabel("finished")
		for i, step := range steps {
			for _, r := range reductions {
				r.foldTo(step)
			}
			here.cover(0, step)
			loop("columns", here.column, func() *register { return f.offset(here.width, floatBytes-step*floatBytes) }, func() {
				body()
				f.advanceBy(here.column, step*floatBytes)
			})
			if i == 0 && len(reductions) == 0 {
				f.jumpIf(here.column, isEqual, here.width, finished)
			}
		}
		place(finished)
	})
}

// findRows works out the addresses of the present rows ahead of their use. Those that are not used cost nothing.
func (k *kernel) findRows() {
	for _, rows := range k.operands {
		if !k.frugal && rows.isInReach() {
			rows.start()
		}
	}
}

// acrossRow is across for one row.
func acrossRow(steps []int, body func()) {
	reductions := here.reductions
	here.reductions = nil
	within(func() {
		k.findRows()
		across(steps, reductions, body)
	})
}

// Narrow has a kernel without [Across] work in the narrowest registers, on which a core has the most units.
func Narrow() { here.lanes = 1 }
