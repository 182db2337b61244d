package cover

import (
	"fmt"
	"slices"
)

// Attempt reads options that need not be a solution. It returns each variable's value, which is -1
// unless there is just one, and how many items they leave uncovered or cover too often.
func (p *Problem) Attempt(options []int) (s Solution, broken int, err error) {
	times := make(map[int]int, len(options))
	for _, option := range options {
		times[option]++
	}
	s = slices.Repeat(Solution{-1}, p.Variables())
	inUnit := make([]int, p.Units())
	for v := range Variable(p.Variables()) {
		from, to := p.Range(v)
		chosen := 0
		for index := from; index < to && p.Option(index) >= 0; index++ {
			count := times[p.Option(index)]
			if count == 0 {
				continue
			}
			delete(times, p.Option(index))
			chosen += count
			s[v] = index - from
			for _, unit := range p.UnitsOf(index) {
				inUnit[unit] += count
			}
		}
		// The item of a variable with the value "none" is a unit too, and is counted there.
		hasNone := p.Option(to-1) < 0
		if hasNone && chosen == 0 {
			s[v] = to - 1 - from
		} else if chosen != 1 {
			s[v] = -1
		}
		if !hasNone && !p.allows(v.Is(s[v])) {
			broken++
		}
	}
	if i := slices.IndexFunc(options, func(option int) bool { return times[option] > 0 }); i >= 0 {
		return nil, 0, fmt.Errorf("there is no option %d", options[i])
	}
	for unit, chosen := range inUnit {
		if p.breaks(unit, chosen) {
			broken++
		}
	}
	return s, broken, nil
}
