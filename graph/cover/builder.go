package cover

import (
	"errors"
	"fmt"
	"slices"
)

// ErrTooLarge is wrapped by the error for a problem past [MaxCandidates] or [MaxJoins].
var ErrTooLarge = errors.New("the problem is too large")

// Builder makes a [Problem]. The zero value is ready to use. It keeps its first
// error for [Builder.Problem], and ignores every call after that.
type Builder struct {
	starts, anchors  []int32
	exact, atMostOne lists
	scratch          []Candidate
	err              error
}

// Err returns the first error so far, so that a long loop can stop at it.
func (b *Builder) Err() error { return b.err }

func (b *Builder) failf(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

// Grow makes room for so many more joins in exact units, which saves copying in a large problem.
func (b *Builder) Grow(joins int) { b.exact.items = slices.Grow(b.exact.items, min(joins, MaxJoins)) }

// Variable adds a variable with the values from 0 up to values.
func (b *Builder) Variable(values int) Variable {
	if b.starts == nil {
		b.starts = []int32{0}
	}
	v, end := Variable(len(b.anchors)), int(b.starts[len(b.anchors)])
	if values < 1 {
		b.failf("variable %d has %d values, and needs at least one", v, values)
	} else if values > MaxCandidates-end {
		b.failf("%w: it has more than %d candidates", ErrTooLarge, MaxCandidates)
	}
	if b.err == nil {
		b.starts, b.anchors = append(b.starts, int32(end+values)), append(b.anchors, int32(v))
	}
	return v
}

// Auxiliary adds a variable whose value follows from other variables, such as the digits
// of a cage. The anchor is the first of those, and shares its blame for dead ends.
func (b *Builder) Auxiliary(values int, anchor Variable) Variable {
	b.valuesOf(anchor)
	v := b.Variable(values)
	if b.err == nil {
		b.anchors[v] = b.anchors[anchor]
	}
	return v
}

// valuesOf returns the number of a variable's values, or 0 after an error.
func (b *Builder) valuesOf(v Variable) int {
	if !has(b.starts, v.Is(0)) {
		b.failf("there is no variable %d", v)
	}
	if b.err != nil {
		return 0
	}
	return int(b.starts[v+1] - b.starts[v])
}

// ExactlyOne adds a unit of which a solution chooses exactly one candidate.
func (b *Builder) ExactlyOne(candidates ...Candidate) { b.add(&b.exact, candidates) }

// AtMostOne adds a unit of which a solution chooses one candidate or none.
// With fewer than two candidates that says nothing, and no unit is added.
func (b *Builder) AtMostOne(candidates ...Candidate) {
	if len(candidates) > 1 {
		b.add(&b.atMostOne, candidates)
	}
}

func (b *Builder) add(units *lists, candidates []Candidate) {
	// An empty unit counts as one join, so that their number has a limit too.
	if max(len(b.exact.items), b.exact.len())+len(b.atMostOne.items)+len(candidates) > MaxJoins {
		b.failf("%w: its units hold more than %d candidates in all", ErrTooLarge, MaxJoins)
	}
	if b.err != nil {
		return
	}
	if units.starts == nil {
		units.starts = []int32{0}
	}
	items, starts := units.items, b.starts
	last, ascending := int32(-1), true
	for _, c := range candidates {
		if !has(starts, c) {
			b.failf("a unit holds value %d of variable %d, and there is no such candidate", c.Value, c.Variable)
			return
		}
		index := starts[c.Variable] + int32(c.Value)
		items, last, ascending = append(items, index), index, ascending && index > last
	}
	units.items, units.starts = items, append(units.starts, int32(len(items)))
	if ascending {
		return
	}
	members := units.at(units.len() - 1)
	slices.Sort(members)
	if len(slices.Compact(members)) < len(members) {
		b.failf("a unit holds a candidate twice: %v", slices.Clone(candidates))
	}
}

// Problem returns the problem so far, or the builder's first error.
func (b *Builder) Problem() (*Problem, error) {
	if b.err != nil {
		return nil, b.err
	}
	s := &structure{starts: []int32{0}, anchors: slices.Clone(b.anchors), exact: b.exact.len()}
	if b.starts != nil {
		s.starts = slices.Clone(b.starts)
	}
	s.variableOf = make([]int32, s.starts[len(s.anchors)])
	for v := range s.anchors {
		for index := s.starts[v]; index < s.starts[v+1]; index++ {
			s.variableOf[index] = int32(v)
		}
	}
	// Without at-most-one units this shares the builder's list, which only ever grows.
	items := append(slices.Clip(b.exact.items), b.atMostOne.items...)
	s.members = lists{make([]int32, 1, 1+b.exact.len()+b.atMostOne.len()), items}
	for _, units := range []lists{b.exact, b.atMostOne} {
		offset := s.members.starts[s.members.len()]
		for unit := range units.len() {
			s.members.starts = append(s.members.starts, offset+units.starts[unit+1])
		}
	}
	s.unitsOf = s.members.transposed(len(s.variableOf))
	return &Problem{structure: s}, nil
}
