package kernel

import "unsafe"

// Units are the four distinct rows of a table to which one node is joined.
type Units = [4]int32

var fours = func() (starts [1 << 14]int32) {
	for i := range starts {
		starts[i] = int32(4 * i)
	}
	return starts
}()

func joinsOf(units []Units) Joins {
	return Joins{fours[:len(units)+1], unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(units))), 4*len(units))}
}

// Pool is [Joins.Pool].
func Pool(sums, x Matrix, weight []float32, units []Units) { joinsOf(units).Pool(sums, x, weight) }

// PoolBack is [Joins.PoolBack].
func PoolBack(dx Matrix, dWeight []float32, dSums, x Matrix, weight []float32, units []Units) {
	joinsOf(units).PoolBack(dx, dWeight, dSums, x, weight)
}

// Spread is [Joins.Spread].
func Spread(dst, messages, inputs, weights Matrix, units []Units) {
	joinsOf(units).Spread(dst, messages, inputs, weights)
}

// SpreadBack is [Joins.SpreadBack].
func SpreadBack(dMessages, dDst Matrix, units []Units) { joinsOf(units).SpreadBack(dMessages, dDst) }
