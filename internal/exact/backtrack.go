package exact

import (
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// backtracker counts solutions by Knuth's Algorithm X: cover the item that has the fewest
// options left, in each way. The options are the candidates, and the items are the variables
// and the units. In place of linked lists, each level sifts the options of the one above.
type backtracker struct {
	// options[i] lists the items of one option. Those that are still possible come first.
	options [][]int32
	primary int
	covered []bool
	// left counts each item's options, at the deepest level.
	left []int32

	count, work int
	yield       func(count int) bool
}

// backtrackCounts yields the number of solutions so far, every fraction of a millisecond and at the end.
func backtrackCounts(p *cover.Problem) iter.Seq[int] {
	return func(yield func(int) bool) {
		items := p.Variables() + p.Units()
		b := backtracker{primary: p.Variables() + p.ExactUnits(), covered: make([]bool, items), left: make([]int32, items), yield: yield}
		for _, index := range openCandidates(p) {
			option := []int32{int32(p.Candidate(int(index)).Variable)}
			for _, unit := range p.UnitsOf(int(index)) {
				option = append(option, int32(p.Variables())+unit)
			}
			b.options = append(b.options, option)
		}
		if b.search(b.options) {
			yield(b.count)
		}
	}
}

// search reorders the options of the level above, and reports whether to go on.
func (b *backtracker) search(options [][]int32) bool {
	if b.work += len(options) + b.primary; b.work > 1<<15 {
		if b.work = 0; !b.yield(b.count) {
			return false
		}
	}
	options = b.sift(options)
	best := -1
	for item, left := range b.left[:b.primary] {
		if !b.covered[item] && (best < 0 || left < b.left[best]) {
			if best = item; left == 0 {
				return true
			}
		}
	}
	if best < 0 {
		b.count++
		return true
	}
	ways := 0
	for i, option := range options {
		if slices.Contains(option, int32(best)) {
			options[ways], options[i] = option, options[ways]
			ways++
		}
	}
	for _, option := range options[:ways] {
		b.cover(option, true)
		if !b.search(options[ways:]) {
			return false
		}
		b.cover(option, false)
	}
	return true
}

// sift moves to the front, and returns, the options that have no covered item. It sets left.
func (b *backtracker) sift(options [][]int32) [][]int32 {
	clear(b.left)
	kept := 0
next:
	for i, option := range options {
		for _, item := range option {
			if b.covered[item] {
				continue next
			}
		}
		for _, item := range option {
			b.left[item]++
		}
		options[kept], options[i] = option, options[kept]
		kept++
	}
	return options[:kept]
}

func (b *backtracker) cover(option []int32, covered bool) {
	for _, item := range option {
		b.covered[item] = covered
	}
}
