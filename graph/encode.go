package graph

import (
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// encoder turns rules into the variables and units of a problem. It never reads a given.
// In its sets of digits, bit 0 stands for the digit 1.
type encoder struct {
	cover.Builder
	graph *Graph
	// relations has all that the rules say about each pair of cells, so that a pair gets one set of units.
	relations map[[2]int][]func(a, b int) bool
	related   [][2]int
}

// holding returns each cell's candidate for a digit.
func holding(cells []int, digit int) []cover.Candidate {
	candidates := make([]cover.Candidate, len(cells))
	for i, cell := range cells {
		candidates[i] = cover.Variable(cell).Is(digit - 1)
	}
	return candidates
}

// appendWhere appends the candidates of v, which has so many values, for which keep is true.
func appendWhere(candidates []cover.Candidate, v cover.Variable, values int, keep func(value int) bool) []cover.Candidate {
	for value := range values {
		if keep(value) {
			candidates = append(candidates, v.Is(value))
		}
	}
	return candidates
}

func (e *encoder) arePeers(a, b int) bool {
	g := e.graph
	return a/g.size == b/g.size || a%g.size == b%g.size || g.regionOf != nil && g.regionOf[a] == g.regionOf[b]
}

func (e *encoder) allPeers(cells []int) bool {
	for i, a := range cells {
		if slices.ContainsFunc(cells[:i], func(b int) bool { return !e.arePeers(a, b) }) {
			return false
		}
	}
	return true
}

// choice adds a variable for the ways to fill some cells. If there is no way, the problem has no solution.
func (e *encoder) choice(ways int, cells []int) cover.Variable {
	if ways == 0 {
		e.ExactlyOne()
	}
	return e.Auxiliary(max(ways, 1), cover.Variable(cells[0]))
}

// only leaves a cell the digits that it is allowed.
func (e *encoder) only(cell int, allows func(digit int) bool) {
	e.ExactlyOne(appendWhere(nil, cover.Variable(cell), e.graph.size, func(value int) bool { return allows(value + 1) })...)
}

// different lets no digit stand twice in some cells.
func (e *encoder) different(cells []int) {
	unit := holding(cells, 1)
	for value := range e.graph.size {
		for i := range unit {
			unit[i].Value = value
		}
		if len(cells) == e.graph.size {
			e.ExactlyOne(unit...)
		} else {
			e.AtMostOne(unit...)
		}
	}
}

// relate allows two cells only some pairs of digits. The units come with addRelations.
func (e *encoder) relate(x, y int, allows func(a, b int) bool) {
	if x > y {
		e.relate(y, x, func(b, a int) bool { return allows(a, b) })
		return
	}
	pair := [2]int{x, y}
	if e.relations[pair] == nil {
		e.related = append(e.related, pair)
	}
	e.relations[pair] = append(e.relations[pair], allows)
}

func (e *encoder) addRelations() {
	for _, pair := range e.related {
		rules, peers := e.relations[pair], e.arePeers(pair[0], pair[1])
		var forbidden [MaxSize]uint32 // for each digit of the first cell, digits of the second
		saysMore := false             // than that peers differ
		for a := range e.graph.size {
			for b := range e.graph.size {
				if a == b && peers {
					forbidden[a] |= 1 << b
				} else if slices.ContainsFunc(rules, func(allows func(a, b int) bool) bool { return !allows(a+1, b+1) }) {
					forbidden[a] |= 1 << b
					saysMore = true
				}
			}
		}
		if saysMore && e.Err() == nil {
			e.Relation(cover.Variable(pair[0]), cover.Variable(pair[1]), func(a, b int) bool { return forbidden[a]>>b&1 == 0 })
		}
	}
}

// sets has some cells hold, between them, the digits of one of the sets. For each digit that
// a set has, the cells with that digit and the sets that lack it make an exact unit.
func (e *encoder) sets(cells []int, sets []uint32) cover.Variable {
	v := e.choice(len(sets), cells)
	for digits := union(sets); digits != 0; digits &= digits - 1 {
		bit := bits.TrailingZeros32(digits)
		e.ExactlyOne(appendWhere(holding(cells, bit+1), v, len(sets), func(i int) bool { return sets[i]>>bit&1 == 0 })...)
	}
	return v
}

// onlyDigitsOf forbids some cells the digits that no set has. The units of [encoder.sets]
// imply that, but a solver would have to search to see it.
func (e *encoder) onlyDigitsOf(cells []int, sets []uint32) {
	if digits := union(sets); bits.OnesCount32(digits) < e.graph.size {
		for _, cell := range cells {
			e.only(cell, func(digit int) bool { return digits>>(digit-1)&1 != 0 })
		}
	}
}

func union(sets []uint32) (digits uint32) {
	for _, set := range sets {
		digits |= set
	}
	return digits
}

// setsUpTo collects the sets of count digits, up to top, that have a sum. It stops once it has more than limit.
func setsUpTo(sets []uint32, limit, count, sum, top int) []uint32 {
	if least, most := sumRange(count, top); len(sets) <= limit && least <= sum && sum <= most {
		extendSet(0, count, sum, top, func(set uint32) bool {
			sets = append(sets, set)
			return len(sets) <= limit
		})
	}
	return sets
}

// sum has some cells add up to a number, by the smallest encoding that fits them.
func (e *encoder) sum(cells []int, sum int) {
	if len(cells) == 2 {
		e.relate(cells[0], cells[1], func(a, b int) bool { return a+b == sum })
		return
	}
	if e.allPeers(cells) {
		if sets := setsUpTo(nil, MaxCageSets, len(cells), sum, e.graph.size); len(sets) <= MaxCageSets {
			e.sets(cells, sets)
			e.onlyDigitsOf(cells, sets)
			return
		}
	}
	e.chain(cells, func(total, i, digit int) (int, bool) {
		total += digit
		if i == len(cells)-1 {
			return 0, total == sum
		}
		return total, total < sum
	})
}

// equalSums gives groups of cells, each within one region, the same sum.
func (e *encoder) equalSums(groups [][]int) {
	if len(groups) < 2 {
		return
	}
	least, most := 0, MaxSize*MaxSize
	for _, cells := range groups {
		low, high := sumRange(len(cells), e.graph.size)
		least, most = max(least, low), min(most, high)
	}
	sums := max(most-least+1, 0)
	total := e.choice(sums, groups[0])
	for _, cells := range groups {
		var sets []uint32
		starts := []int{0}
		for i := range sums {
			sets = setsUpTo(sets, cover.MaxCandidates, len(cells), least+i, e.graph.size)
			starts = append(starts, len(sets))
		}
		v := e.sets(cells, sets)
		e.onlyDigitsOf(cells, sets)
		for i := 0; i < sums && e.Err() == nil; i++ {
			others := appendWhere(nil, total, sums, func(other int) bool { return other != i })
			e.ExactlyOne(appendWhere(others, v, starts[i+1], func(set int) bool { return set >= starts[i] })...)
		}
	}
}

// limit lets each value of v leave a cell only some digits: each digit, with the values that forbid it, is a unit.
func (e *encoder) limit(v cover.Variable, values, cell int, allowed func(value int) uint32) {
	for bit := 0; bit < e.graph.size && e.Err() == nil; bit++ {
		e.AtMostOne(appendWhere(holding([]int{cell}, bit+1), v, values, func(value int) bool { return allowed(value)>>bit&1 == 0 })...)
	}
}

// between has a table for the two ends of a line, whose rows limit the other cells.
func (e *encoder) between(cells []int) {
	var ends [][]int
	for a := range e.graph.size {
		for b := range e.graph.size {
			if distance(a, b) > 1 {
				ends = append(ends, []int{a, b})
			}
		}
	}
	v := e.Table([]cover.Variable{cover.Variable(cells[0]), cover.Variable(cells[len(cells)-1])}, ends)
	for _, cell := range cells[1 : len(cells)-1] {
		e.limit(v, len(ends), cell, func(row int) uint32 {
			return valuesBelow(slices.Max(ends[row])) &^ valuesBelow(slices.Min(ends[row])+1)
		})
	}
}

func valuesBelow(value int) uint32 { return 1<<value - 1 }

// sandwich has a variable for where the filling starts and which digits it has. The
// filling lies between the crusts, which are the 1 and the highest digit.
func (e *encoder) sandwich(cells []int, sum int) {
	type filling struct {
		start int
		set   uint32
	}
	var fillings []filling
	size := e.graph.size
	for length := 0; length <= size-2 && len(fillings) <= cover.MaxCandidates; length++ {
		// The digits from 2 up are those from 1 up, each raised by 1.
		for _, set := range setsUpTo(nil, cover.MaxCandidates/size, length, sum-length, size-2) {
			for start := 1; start+length < size; start++ {
				fillings = append(fillings, filling{start, set << 1})
			}
		}
	}
	v, crust := e.choice(len(fillings), cells), uint32(1|1<<(size-1))
	for place, cell := range cells {
		e.limit(v, len(fillings), cell, func(i int) uint32 {
			switch f, end := fillings[i], fillings[i].start+bits.OnesCount32(fillings[i].set); {
			case place == f.start-1 || place == end:
				return crust
			case f.start <= place && place < end:
				return f.set
			default:
				return ^(crust | f.set)
			}
		})
	}
}

// atLeast puts a digit in so many of the cells, or more. It has a variable for which of them hold it.
func (e *encoder) atLeast(cells []int, digit, times int) {
	if times == 1 && e.allPeers(cells) {
		e.ExactlyOne(holding(cells, digit)...)
		return
	}
	ways := []uint32{0}
	for i, cell := range cells {
		var peers uint32
		for j, other := range cells[:i] {
			if e.arePeers(cell, other) {
				peers |= 1 << j
			}
		}
		for _, way := range ways {
			if way&peers == 0 {
				ways = append(ways, way|1<<i)
			}
		}
	}
	ways = slices.DeleteFunc(ways, func(way uint32) bool { return bits.OnesCount32(way) < times })
	v := e.choice(len(ways), cells)
	for i := range cells {
		e.ExactlyOne(appendWhere(holding(cells[i:i+1], digit), v, len(ways), func(way int) bool { return ways[way]>>i&1 == 0 })...)
	}
}

// step is the move of an automaton on reading the digit of cell i. The automaton starts in
// state 0, and accepts if it is there again after the last cell.
type step func(state, i, digit int) (next int, ok bool)

// mostRows is the size up to which one table stands for a whole chain.
const mostRows = 128

// chain allows the cells what an automaton accepts. It is a chain of tables over the
// running state, without the states that lead nowhere.
func (e *encoder) chain(cells []int, next step) {
	states, paths := e.liveStates(len(cells), next)
	var before []cover.Variable
	for from := 0; from < len(cells) && e.Err() == nil; {
		// A table at either end has one state less, and so has room for a second cell.
		to := from + 1
		if from == 0 {
			to++
		}
		if paths <= mostRows || to >= len(cells)-1 {
			to = len(cells)
		}
		columns := slices.Clone(before)
		for _, cell := range cells[from:to] {
			columns = append(columns, cover.Variable(cell))
		}
		if to < len(cells) {
			before = []cover.Variable{e.choice(len(states[to]), cells)}
			columns = append(columns, before...)
		}
		e.Table(columns, e.rows(cells, next, states, from, to))
		from = to
	}
}

// rows lists the ways from a state before one cell to a state before another. It leaves out equal digits in peers.
func (e *encoder) rows(cells []int, next step, states [][]int, from, to int) (rows [][]int) {
	var extend func(row []int, state, i int)
	extend = func(row []int, state, i int) {
		place, isLive := slices.BinarySearch(states[i], state)
		switch {
		case !isLive:
		case i == to && to < len(cells):
			rows = append(rows, append(slices.Clone(row), place))
		case i == to:
			rows = append(rows, slices.Clone(row))
		default:
			for value := range e.graph.size {
				after, ok := next(state, i, value+1)
				for back := 1; ok && back <= i-from; back++ {
					ok = row[len(row)-back] != value || !e.arePeers(cells[i-back], cells[i])
				}
				if ok {
					extend(append(row, value), after, i+1)
				}
			}
		}
	}
	for place, state := range states[from] {
		if from == 0 {
			extend(nil, state, from) // the first table has no column for the state before it
		} else {
			extend([]int{place}, state, from)
		}
	}
	return rows
}

// liveStates returns, in order, the states before each cell and after the last that lie on
// an accepted path. It also counts those paths, as far as it takes to pass mostRows.
func (e *encoder) liveStates(cells int, next step) (states [][]int, paths int) {
	states = [][]int{{0}}
	for i := range cells {
		var reached []int
		for _, state := range states[i] {
			for digit := 1; digit <= e.graph.size; digit++ {
				if after, ok := next(state, i, digit); ok {
					reached = append(reached, after)
				}
			}
		}
		slices.Sort(reached)
		states = append(states, slices.Clone(slices.Compact(reached)))
	}
	states[cells] = []int{0}
	onward := map[int]int{0: 1}
	for i := cells - 1; i >= 0; i-- {
		here := map[int]int{}
		states[i] = slices.DeleteFunc(states[i], func(state int) bool {
			for digit := 1; digit <= e.graph.size; digit++ {
				if after, ok := next(state, i, digit); ok {
					here[state] = min(here[state]+onward[after], mostRows+1)
				}
			}
			return here[state] == 0
		})
		onward = here
	}
	return states, onward[0]
}
