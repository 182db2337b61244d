package details

import (
	"cmp"
	"context"
	"slices"
)

// Sweep sets any number of sides beside each other.
type Sweep struct {
	Puzzles int `json:"puzzles"`
	// TrainedOn is as in a [Comparison].
	TrainedOn int    `json:"trained_on"`
	Sides     []Side `json:"sides"`
	// Tests has one for every two sides.
	Tests       []PairTest   `json:"tests"`
	Differences []Difference `json:"differences"`
}

// PairTest compares two sides, which it numbers from 0. It has no p-values where no test applies.
type PairTest struct {
	First  int      `json:"first"`
	Second int      `json:"second"`
	Test   string   `json:"test,omitempty"`
	PValue *float64 `json:"p_value,omitempty"`
	// Corrected is PValue by Holm's method, which allows for the number of tests.
	Corrected *float64 `json:"corrected_p_value,omitempty"`
}

// CompareAll is [Compare] for any number of sides.
func CompareAll(ctx context.Context, sides [][]*File) (Sweep, error) {
	all := slices.Concat(sides...)
	trainedOn, err := pair(all)
	if err != nil {
		return Sweep{}, err
	}
	s := Sweep{Puzzles: len(all[0].outcomes), TrainedOn: trainedOn, Differences: differences(sides)}
	for i, side := range sides {
		s.Sides = append(s.Sides, sideOf(side))
		for j, earlier := range sides[:i] {
			test := PairTest{First: j, Second: i}
			test.Test, test.PValue = testOf(earlier, side)
			s.Tests = append(s.Tests, test)
		}
	}
	correct(s.Tests)
	return s, ctx.Err()
}

// correct applies Holm's method: the k-th smallest of n p-values counts n-k+1 times, and none passes a smaller one.
func correct(tests []PairTest) {
	var made []*PairTest
	for i, test := range tests {
		if test.PValue != nil {
			made = append(made, &tests[i])
		}
	}
	slices.SortFunc(made, func(a, b *PairTest) int { return cmp.Compare(*a.PValue, *b.PValue) })
	least := 0.0
	for k, test := range made {
		least = max(least, min(1, float64(len(made)-k)**test.PValue))
		test.Corrected = new(least)
	}
}
