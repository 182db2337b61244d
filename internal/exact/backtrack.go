package exact

import (
	"iter"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	// stepSize is how many options and items the backtracker looks at in one step.
	stepSize = 1 << 15
	// lookWork is the price of one such look.
	lookWork = 5
)

// backtracker is Knuth's Algorithm X: cover the item that has the fewest options left, in
// each way. The options are the candidates, and the items are the variables and the units.
// In place of linked lists, each level sifts the options of the one above.
type backtracker struct {
	problem *cover.Problem
	primary int
	listed  []int32
	covered []bool
	// left counts each item's options, at the deepest level.
	left []int32
	// values has the value of each variable that is covered.
	values cover.Solution

	done      effort
	stepLooks int // since the last step ended

	// The search is a coroutine. It yields true at each solution, and false after each step.
	yield  func(solved bool) bool
	resume func() (solved, more bool)
	stop   func()
}

// option is a candidate. Its items are a range of listed, and the first is its variable.
type option struct{ from, to, value int32 }

func (b *backtracker) itemsOf(o option) []int32 { return b.listed[o.from:o.to] }

func (b *backtracker) start() {
	p := b.problem
	items := p.Variables() + p.Units()
	b.primary, b.covered, b.left = p.Variables()+p.ExactUnits(), make([]bool, items), make([]int32, items)
	b.values = make(cover.Solution, p.Variables())

	open := openCandidates(p)
	options, listed := make([]option, len(open)), make([]int32, 0, len(open)+p.Joins())
	for i, index := range open {
		c, from := p.Candidate(int(index)), len(listed)
		listed = append(listed, int32(c.Variable))
		for _, unit := range p.UnitsOf(int(index)) {
			listed = append(listed, int32(p.Variables())+unit)
		}
		options[i] = option{int32(from), int32(len(listed)), int32(c.Value)}
	}
	b.listed, b.done.work = listed, lookWork*len(listed)
	b.resume, b.stop = iter.Pull(func(yield func(bool) bool) {
		b.yield = yield
		b.search(options)
	})
}

func (b *backtracker) Next(steps, work int) (found, paused bool) {
	for b.done.steps < steps && b.done.work < work {
		if solved, more := b.resume(); solved || !more {
			return solved, false
		}
	}
	return false, true
}

func (b *backtracker) Read(values cover.Solution) { copy(values, b.values) }
func (b *backtracker) effort() effort             { return b.done }

// search reorders the options of the level above, and reports whether to go on.
func (b *backtracker) search(options []option) bool {
	looks := len(options) + b.primary
	b.done.work += lookWork * looks
	b.stepLooks += looks
	if b.stepLooks > stepSize {
		b.done.steps, b.stepLooks = b.done.steps+b.stepLooks/stepSize, 0
		if !b.yield(false) {
			return false
		}
	}
	options = b.sift(options)
	best := -1
	for item, left := range b.left[:b.primary] {
		if !b.covered[item] && (best < 0 || left < b.left[best]) {
			best = item
			if left == 0 {
				return true
			}
		}
	}
	if best < 0 {
		return b.yield(true)
	}
	ways := 0
	for i, option := range options {
		if slices.Contains(b.itemsOf(option), int32(best)) {
			options[ways], options[i] = option, options[ways]
			ways++
		}
	}
	b.done.guesses += ways - 1
	for _, option := range options[:ways] {
		b.values[b.listed[option.from]] = int(option.value)
		b.cover(option, true)
		if !b.search(options[ways:]) {
			return false
		}
		b.cover(option, false)
	}
	return true
}

// sift moves to the front, and returns, the options that have no covered item. It sets left.
func (b *backtracker) sift(options []option) []option {
	clear(b.left)
	covered, left, kept := b.covered, b.left, 0
next:
	for i, option := range options {
		items := b.itemsOf(option)
		for _, item := range items {
			if covered[item] {
				continue next
			}
		}
		for _, item := range items {
			left[item]++
		}
		options[kept], options[i] = option, options[kept]
		kept++
	}
	return options[:kept]
}

func (b *backtracker) cover(option option, covered bool) {
	for _, item := range b.itemsOf(option) {
		b.covered[item] = covered
	}
}
