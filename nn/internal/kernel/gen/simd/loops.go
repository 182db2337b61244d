package simd

import (
	"maps"
)

// position is where in its loops a description stands. Its integers count bytes.
type position struct {
	width    *register
	row      *register // in a list of one number a row
	rowStart *register // in a matrix
	join     *register // in a list of one number a join
	column   *register
	// The present columns are a run of lanes at each of offsets, counted from column.
	lanes   int
	offsets []int
	// starts holds the addresses of the present rows, where they are at hand.
	starts     map[*Rows]*register
	reductions []*Reduction
}

var here position

// within runs the body of a loop, and then returns to the present position.
func within(body func()) {
	if here.width == nil {
		k.declareSizes()
	}
	outer := here
	here.starts = maps.Clone(here.starts)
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

// EachRow runs body for each row, in order.
func EachRow(body func()) {
	within(func() {
		here.row, here.rowStart = f.integer(0), f.integer(0)
		loop("row", here.row, func() *register { return f.multiple(f.argument(k.rows), floatBytes) }, func() {
			body()
			f.advanceBy(here.row, floatBytes)
			f.advance(here.rowStart, here.width)
		})
	})
}

// EachJoin runs body for each join of the present row, in order. It may stand
// around [Across] or inside it.
func EachJoin(body func()) {
	within(func() {
		starts := address{f.argument(k.joinStarts), here.row, 0}
		here.join = f.multiple(f.loadInt32(starts), floatBytes)
		end := f.multiple(f.loadInt32(starts.plus(floatBytes)), floatBytes)
		loop("join", here.join, func() *register { return end }, func() {
			body()
			f.advanceBy(here.join, floatBytes)
		})
	})
}

// Across runs body on all the columns, a register at a time.
func Across(body func()) {
	across([]int{reductionLanes, 4, 1}, func() {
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
func AcrossWide(body func()) { across([]int{32, reductionLanes, 4, 1}, func() { within(body) }) }

// across covers the columns in steps of each size in turn, so that nothing needs a mask.
func across(steps []int, body func()) {
	reductions := here.reductions
	here.reductions = nil
	within(func() {
		k.findRows()
		here.column = f.integer(0)
		finished := newLabel("finished")
		for i, step := range steps {
			for _, r := range reductions {
				r.foldTo(step)
			}
			here.lanes, here.offsets = min(step, f.lanes()), nil
			for lane := 0; lane < step; lane += here.lanes {
				here.offsets = append(here.offsets, lane*floatBytes)
			}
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

// findRows works out the addresses of the present rows ahead of a loop over their columns.
func (k *kernel) findRows() {
	if k.frugal {
		return
	}
	for _, rows := range k.operands {
		if rows.isInReach() {
			rows.start()
		}
	}
}
