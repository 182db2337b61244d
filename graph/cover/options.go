package cover

import (
	"fmt"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// FromOptions returns the problem of choosing options so that each primary item is
// covered once, and each secondary item at most once. The items are numbered from 0, the
// primary ones first, and an option lists its items.
//
// An option is a candidate of the variable of its first primary item. Where options of
// other variables cover that item too, the variable gets a last value "none", and the
// item is an exact unit as well. Every other item is just a unit.
func FromOptions(primary, secondary int, options [][]int) (*Problem, error) {
	switch {
	case primary < 0 || secondary < 0:
		return nil, fmt.Errorf("%d primary and %d secondary items: neither can be negative", primary, secondary)
	case len(options) > MaxCandidates:
		return nil, fmt.Errorf("%w: it has more than %d options", ErrTooLarge, MaxCandidates)
	case primary > MaxJoins || secondary > MaxJoins:
		return nil, fmt.Errorf("%w: it has more than %d items", ErrTooLarge, MaxJoins)
	}
	itemsOf, firstOf, err := listOptions(primary, secondary, options)
	if err != nil {
		return nil, err
	}
	covering, owned := itemsOf.Transposed(primary+secondary), firstOf.Transposed(primary)

	var b Builder
	var optionOf []int32
	candidateOf := make([]Candidate, len(options))
	for item := range primary {
		own := owned.At(item)
		if len(own) == 0 {
			continue
		}
		if len(own) < len(covering.At(item)) {
			own = append(own, -1)
		}
		v := b.Variable(len(own))
		for value, option := range own {
			if option >= 0 {
				candidateOf[option] = v.Is(value)
			}
		}
		optionOf = append(optionOf, own...)
	}
	var unit []Candidate
	for item := range primary + secondary {
		unit = unit[:0]
		for _, option := range covering.At(item) {
			unit = append(unit, candidateOf[option])
		}
		if item >= primary {
			b.AtMostOne(unit...)
		} else if own := len(owned.At(item)); own == 0 || own < len(unit) {
			b.ExactlyOne(unit...)
		}
	}
	p, err := b.Problem()
	if err == nil {
		p.optionOf = optionOf
	}
	return p, err
}

// listOptions checks the options, and returns the items and the first primary item of each.
func listOptions(primary, secondary int, options [][]int) (itemsOf, firstOf lists.Of[int32], err error) {
	lastIn := make([]int32, primary+secondary) // the last option with each item, from 1
	for i, option := range options {
		if len(itemsOf.Items)-i+len(option)-1 > MaxJoins {
			return itemsOf, firstOf, fmt.Errorf("%w: its options hold more than %d items after their first", ErrTooLarge, MaxJoins)
		}
		for _, item := range option {
			if item < 0 || item >= len(lastIn) {
				return itemsOf, firstOf, fmt.Errorf("option %d has item %d, but there are %d items", i, item, len(lastIn))
			}
			if lastIn[item] == int32(i+1) {
				return itemsOf, firstOf, fmt.Errorf("option %d has item %d twice", i, item)
			}
			lastIn[item], itemsOf.Items = int32(i+1), append(itemsOf.Items, int32(item))
		}
		first := slices.IndexFunc(option, func(item int) bool { return item < primary })
		if first < 0 {
			return itemsOf, firstOf, fmt.Errorf("option %d has no primary item", i)
		}
		itemsOf.Add()
		firstOf.Add(int32(option[first]))
	}
	return itemsOf, firstOf, nil
}

// Option returns the option of the candidate with an index, or -1 for "none".
func (p *Problem) Option(index int) int {
	if p.optionOf == nil {
		return index
	}
	return int(p.optionOf[index])
}

// Chosen returns the options that a solution chooses, in ascending order. In a problem
// from a [Builder], an option is a candidate's index.
func (p *Problem) Chosen(s Solution) []int {
	chosen := make([]int, 0, len(s))
	for v, value := range s {
		if option := p.Option(p.Index(Variable(v).Is(value))); option >= 0 {
			chosen = append(chosen, option)
		}
	}
	slices.Sort(chosen)
	return chosen
}

// Choose is the inverse of [Problem.Chosen], for options that need not be a solution. It returns each variable's
// value, which is -1 unless there is just one, and how many items they leave uncovered or cover too often.
func (p *Problem) Choose(options []int) (s Solution, broken int, err error) {
	times := make(map[int]int, len(options))
	for _, option := range options {
		times[option]++
	}
	s = slices.Repeat(Solution{-1}, p.Variables())
	inUnit := make([]int32, p.Units())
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
				inUnit[unit] += int32(count)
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
	return s, broken + p.brokenUnits(inUnit), nil
}
