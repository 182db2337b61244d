package cover

import (
	"fmt"
	"slices"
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
	covering, owned := itemsOf.transposed(primary+secondary), firstOf.transposed(primary)

	var b Builder
	var optionOf []int32
	candidateOf := make([]Candidate, len(options))
	for item := range primary {
		own := owned.at(item)
		if len(own) == 0 {
			continue
		}
		if len(own) < len(covering.at(item)) {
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
		for _, option := range covering.at(item) {
			unit = append(unit, candidateOf[option])
		}
		if item >= primary {
			b.AtMostOne(unit...)
		} else if own := len(owned.at(item)); own == 0 || own < len(unit) {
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
func listOptions(primary, secondary int, options [][]int) (itemsOf, firstOf lists, err error) {
	itemsOf.starts, firstOf.starts = []int32{0}, []int32{0}
	lastIn := make([]int32, primary+secondary) // the last option with each item, from 1
	for i, option := range options {
		if len(itemsOf.items)-i+len(option)-1 > MaxJoins {
			return itemsOf, firstOf, fmt.Errorf("%w: its options hold more than %d items after their first", ErrTooLarge, MaxJoins)
		}
		for _, item := range option {
			if item < 0 || item >= len(lastIn) {
				return itemsOf, firstOf, fmt.Errorf("option %d has item %d, but there are %d items", i, item, len(lastIn))
			}
			if lastIn[item] == int32(i+1) {
				return itemsOf, firstOf, fmt.Errorf("option %d has item %d twice", i, item)
			}
			lastIn[item], itemsOf.items = int32(i+1), append(itemsOf.items, int32(item))
		}
		first := slices.IndexFunc(option, func(item int) bool { return item < primary })
		if first < 0 {
			return itemsOf, firstOf, fmt.Errorf("option %d has no primary item", i)
		}
		itemsOf.starts = append(itemsOf.starts, int32(len(itemsOf.items)))
		firstOf.starts, firstOf.items = append(firstOf.starts, int32(i+1)), append(firstOf.items, int32(option[first]))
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

// SolutionOf is the inverse of [Problem.Chosen]. It returns an error if the options are no solution.
func (p *Problem) SolutionOf(chosen []int) (Solution, error) {
	wanted := make(map[int]bool, len(chosen))
	for _, option := range chosen {
		if wanted[option] {
			return nil, fmt.Errorf("option %d is chosen twice", option)
		}
		wanted[option] = true
	}
	s := slices.Repeat(Solution{-1}, p.Variables())
	for index := range p.Candidates() {
		c, option := p.Candidate(index), p.Option(index)
		switch {
		case option >= 0 && wanted[option] && s[c.Variable] >= 0:
			return nil, fmt.Errorf("options %d and %d cover the same item", p.Option(p.Index(c.Variable.Is(s[c.Variable]))), option)
		case option >= 0 && wanted[option]:
			s[c.Variable] = c.Value
			delete(wanted, option)
		case option < 0 && s[c.Variable] < 0:
			s[c.Variable] = c.Value
		}
	}
	if i := slices.IndexFunc(chosen, func(option int) bool { return wanted[option] }); i >= 0 {
		return nil, fmt.Errorf("there is no option %d", chosen[i])
	}
	if v := slices.Index(s, -1); v >= 0 {
		return nil, fmt.Errorf("the first primary item of option %d is not covered", p.Option(int(p.starts[v])))
	}
	if err := p.Check(s); err != nil {
		return nil, err
	}
	return s, nil
}
