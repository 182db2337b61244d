package exact

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// backtracker is Knuth's Algorithm X: cover the item that has the fewest options left, in
// each way. The options are the candidates, and the items are the variables and the units.
// In place of linked lists, each level sifts the options of the one above.
type backtracker struct {
	problem *cover.Problem
	primary int
	covered []bool
	// left counts each item's options, at the deepest level.
	left []int32
	// chosen has the items of each variable's option.
	chosen [][]int32

	guesses, work int
	yield         func(solved bool) bool
}

func newBacktracker(p *cover.Problem) *backtracker {
	items := p.Variables() + p.Units()
	return &backtracker{
		problem: p, primary: p.Variables() + p.ExactUnits(),
		covered: make([]bool, items), left: make([]int32, items), chosen: make([][]int32, p.Variables()),
	}
}

// steps yields true at each solution, and false after every fraction of a millisecond of work.
func (b *backtracker) steps(yield func(solved bool) bool) {
	var options [][]int32
	for _, index := range openCandidates(b.problem) {
		c := b.problem.Candidate(int(index))
		option := []int32{int32(c.Variable)}
		for _, unit := range b.problem.UnitsOf(int(index)) {
			option = append(option, int32(b.problem.Variables())+unit)
		}
		// The value lies just past the items, where the search does not meet it.
		options = append(options, append(option, int32(c.Value))[:len(option)])
	}
	b.yield = yield
	b.search(options)
}

// values returns the solution that has just been yielded.
func (b *backtracker) values() cover.Solution {
	values := make(cover.Solution, len(b.chosen))
	for v, option := range b.chosen {
		values[v] = int(option[:len(option)+1][len(option)])
	}
	return values
}

// search reorders the options of the level above, and reports whether to go on.
func (b *backtracker) search(options [][]int32) bool {
	if b.work += len(options) + b.primary; b.work > 1<<15 {
		if b.work = 0; !b.yield(false) {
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
		return b.yield(true)
	}
	ways := 0
	for i, option := range options {
		if slices.Contains(option, int32(best)) {
			options[ways], options[i] = option, options[ways]
			ways++
		}
	}
	b.guesses += ways - 1
	for _, option := range options[:ways] {
		b.chosen[option[0]] = option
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
