package exact

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/forced"
)

// largeProblem is the number of candidates from which it pays to cut a problem down. A 26x26 board has more.
const largeProblem = 1 << 14

// remainder is what is left to search of a problem.
type remainder struct {
	whole, left *cover.Problem
	// indexOf has the index in left of each candidate of whole, or -1. It is nil if they are one problem.
	indexOf []int32
	// originOf is its inverse.
	originOf []int32
	// forced has the values of the variables of whole that are not in left.
	forced cover.Solution
}

// remainderOf leaves out what forced moves decide, if that is most of a large problem.
func remainderOf(p *cover.Problem) remainder {
	r := remainder{whole: p, left: p}
	if p.Candidates() < largeProblem {
		return r
	}
	marks, refuted := forced.Apply(p)
	open := 0
	for _, mark := range marks {
		if mark == forced.Open {
			open++
		}
	}
	if !refuted && 2*open > len(marks) {
		return r
	}
	var b cover.Builder
	r.indexOf = slices.Repeat([]int32{-1}, len(marks))
	if refuted {
		b.ExactlyOne()
	} else {
		r.addUnits(&b, r.addVariables(&b, marks))
	}
	r.left, _ = b.Problem() // a part of a problem is within the limits
	return r
}

// addVariables adds those that are still open, and returns their candidates.
func (r *remainder) addVariables(b *cover.Builder, marks []forced.Mark) (candidates []cover.Candidate) {
	p := r.whole
	r.forced = make(cover.Solution, p.Variables())
	renamed := slices.Repeat([]cover.Variable{-1}, p.Variables())
	for v := range cover.Variable(p.Variables()) {
		from, to := p.Range(v)
		for index := from; index < to; index++ {
			switch marks[index] {
			case forced.Chosen:
				r.forced[v] = index - from
			case forced.Open:
				r.indexOf[index], r.originOf = int32(len(r.originOf)), append(r.originOf, int32(index))
			}
		}
		values := len(r.originOf) - len(candidates)
		if values == 0 {
			continue
		}
		if anchor := renamed[p.Anchor(v)]; anchor >= 0 {
			renamed[v] = b.Auxiliary(values, anchor)
		} else {
			renamed[v] = b.Variable(values)
		}
		for value := range values {
			candidates = append(candidates, renamed[v].Is(value))
		}
	}
	return candidates
}

// addUnits adds those that are still open. A unit that has its candidate has no open one.
func (r *remainder) addUnits(b *cover.Builder, candidates []cover.Candidate) {
	var members []cover.Candidate
	for unit := range r.whole.Units() {
		members = members[:0]
		for _, member := range r.whole.Members(unit) {
			if index := r.indexOf[member]; index >= 0 {
				members = append(members, candidates[index])
			}
		}
		if unit >= r.whole.ExactUnits() {
			b.AtMostOne(members...)
		} else if len(members) > 0 {
			b.ExactlyOne(members...)
		}
	}
}

// index returns the index in left of a candidate of whole, or -1.
func (r *remainder) index(c cover.Candidate) int {
	if r.indexOf == nil {
		return r.whole.Index(c)
	}
	return int(r.indexOf[r.whole.Index(c)])
}

// restrict returns what a solution of whole, or its first values, says of left.
func (r *remainder) restrict(values cover.Solution) cover.Solution {
	ofLeft := make(cover.Solution, r.left.Variables())
	for v, value := range values {
		if index := r.index(cover.Variable(v).Is(value)); index >= 0 {
			c := r.left.Candidate(index)
			ofLeft[c.Variable] = c.Value
		}
	}
	return ofLeft
}

// expand writes out the solution of whole that one of left stands for, or as many of its values as fit.
func (r *remainder) expand(values, ofLeft cover.Solution) {
	if r.indexOf == nil {
		copy(values, ofLeft)
		return
	}
	copy(values, r.forced)
	for v, value := range ofLeft {
		c := r.whole.Candidate(int(r.originOf[r.left.Index(cover.Variable(v).Is(value))]))
		if int(c.Variable) < len(values) {
			values[c.Variable] = c.Value
		}
	}
}
