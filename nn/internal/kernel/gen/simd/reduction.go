package simd

import "math"

// reductionLanes fixes the order of a reduction on every machine. Column j of
// the whole groups of 16 goes to lane j%16. The lanes are folded in halves to 4,
// which take the whole groups of 4 that remain, and then to 1, which takes the rest.
const reductionLanes = 16

// Reduction combines the columns of a row. Make it just before the [Across] that feeds it.
type Reduction struct {
	op    operation
	parts []*register
	lanes int // in each part
}

func newReduction(op operation, start float32) *Reduction {
	r := &Reduction{op: op, lanes: f.lanes()}
	for range reductionLanes / f.lanes() {
		r.parts = append(r.parts, Constant(start)[0])
	}
	here.reductions = append(here.reductions, r)
	return r
}

// Sum starts a sum.
func Sum() *Reduction { return newReduction(add, 0) }

// Largest starts a maximum.
func Largest() *Reduction { return newReduction(maximum, float32(math.Inf(-1))) }

func (r *Reduction) partAt(offset int) *register {
	return r.parts[offset/floatBytes/r.lanes%len(r.parts)]
}

// Take feeds in the present columns.
func (r *Reduction) Take(v Value) {
	for i, offset := range here.offsets {
		f.binary(r.op, r.partAt(offset), r.partAt(offset), v.part(i), here.lanes)
	}
}

// TakeProduct feeds a*b into a sum.
func (r *Reduction) TakeProduct(a, b Value) {
	for i, offset := range here.offsets {
		f.addProduct(r.partAt(offset), a.part(i), b.part(i), here.lanes)
	}
}

// Result is the one number that is left, after Across.
func (r *Reduction) Result() Value { return Value{f.broadcastFirst(r.parts[0])} }

func (r *Reduction) foldTo(lanes int) {
	for len(r.parts)*r.lanes > lanes {
		half := len(r.parts) / 2
		if half == 0 {
			r.parts[0] = compute(r.op, r.parts[0], f.upperHalf(r.parts[0], r.lanes), r.lanes/2)
			r.lanes /= 2
			continue
		}
		for i := range half {
			r.parts[i] = compute(r.op, r.parts[i], r.parts[half+i], r.lanes)
		}
		r.parts = r.parts[:half]
	}
}
