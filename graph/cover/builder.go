package cover

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// ErrTooLarge is wrapped by the error for a problem past [MaxCandidates] or [MaxJoins].
var ErrTooLarge = errors.New("the problem is too large")

// Builder makes a [Problem]. The zero value is ready to use. It keeps its first
// error for [Builder.Problem], and ignores every call after that.
type Builder struct {
	starts, anchors  []int32
	exact, atMostOne lists.Of[int32]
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
func (b *Builder) Grow(joins int) { b.exact.Items = slices.Grow(b.exact.Items, min(joins, MaxJoins)) }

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

func (b *Builder) add(units *lists.Of[int32], candidates []Candidate) {
	// An empty unit counts as one join, so that their number has a limit too.
	if max(len(b.exact.Items), b.exact.Len())+len(b.atMostOne.Items)+len(candidates) > MaxJoins {
		b.failf("%w: its units hold more than %d candidates in all", ErrTooLarge, MaxJoins)
	}
	if b.err != nil {
		return
	}
	items, starts := units.Items, b.starts
	last, ascending := int32(-1), true
	for _, c := range candidates {
		if !has(starts, c) {
			b.failf("a unit holds value %d of variable %d, and there is no such candidate", c.Value, c.Variable)
			return
		}
		index := starts[c.Variable] + int32(c.Value)
		items, last, ascending = append(items, index), index, ascending && index > last
	}
	units.Items = items
	units.Add()
	if ascending {
		return
	}
	members := units.At(units.Len() - 1)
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
	s := &structure{starts: []int32{0}, anchors: slices.Clone(b.anchors), exact: b.exact.Len()}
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
	s.members.Items = append(slices.Clip(b.exact.Items), b.atMostOne.Items...)
	s.members.Starts = make([]int32, 1, 1+s.exact+b.atMostOne.Len())
	for _, units := range []lists.Of[int32]{b.exact, b.atMostOne} {
		offset := s.members.Starts[s.members.Len()]
		for unit := range units.Len() {
			s.members.Starts = append(s.members.Starts, offset+units.Starts[unit+1])
		}
	}
	s.unitsOf = s.members.Transposed(len(s.variableOf))
	return &Problem{structure: s}, nil
}
