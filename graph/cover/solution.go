package cover

import (
	"fmt"
	"slices"
)

// Solution has a value for each variable.
type Solution []int

// Answer is whatever can be stated as a [Solution]: one of those, or a full Sudoku board.
type Answer interface{ Values() Solution }

// Values returns s itself, which makes it an [Answer].
func (s Solution) Values() Solution { return s }

// Holds reports whether the solution chooses a candidate.
func (s Solution) Holds(c Candidate) bool { return s[c.Variable] == c.Value }

// Check returns an error that says why s does not solve the problem, or nil.
func (p *Problem) Check(s Solution) error {
	if len(s) != p.Variables() {
		return fmt.Errorf("%d values for %d variables", len(s), p.Variables())
	}
	if v := p.firstWrongValue(s); v >= 0 {
		return fmt.Errorf("variable %d cannot take the value %d", v, s[v])
	}
	inUnit, _ := p.tally(s)
	for unit, chosen := range inUnit {
		if p.breaks(unit, chosen) {
			return fmt.Errorf("unit %d holds %d chosen candidates", unit, chosen)
		}
	}
	return nil
}

// SolvedBy is [Problem.Check] without the reason.
func (p *Problem) SolvedBy(s Solution) bool { return len(s) == p.Variables() && p.Broken(s) == 0 }

// Broken counts the units that s breaks, and so is 0 only for a solution. A variable
// counts as a broken unit if s has no value for it, or one that it cannot take.
func (p *Problem) Broken(s Solution) int {
	inUnit, wrong := p.tally(s)
	return wrong + p.brokenUnits(inUnit)
}

// tally counts the candidates that s chooses in each unit, and the variables that it gives no allowed value.
func (p *Problem) tally(s Solution) (inUnit []int32, wrong int) {
	inUnit, wrong = make([]int32, p.Units()), p.Variables()
	for v, value := range s {
		c := Variable(v).Is(value)
		if !has(p.starts, c) {
			continue
		}
		if p.allows(c) {
			wrong--
		}
		for _, unit := range p.UnitsOf(p.Index(c)) {
			inUnit[unit]++
		}
	}
	return inUnit, wrong
}

func (p *Problem) brokenUnits(inUnit []int32) (broken int) {
	for unit, chosen := range inUnit {
		if p.breaks(unit, chosen) {
			broken++
		}
	}
	return broken
}

// allows reports whether p has a candidate, and no given excludes it.
func (p *Problem) allows(c Candidate) bool {
	given, ok := p.Given(c.Variable)
	return has(p.starts, c) && (!ok || given == c.Value)
}

// breaks reports whether a unit is broken by so many chosen candidates.
func (p *Problem) breaks(unit int, chosen int32) bool {
	return chosen > 1 || chosen == 0 && unit < p.exact
}

func (p *Problem) firstWrongValue(s Solution) int {
	for v, value := range s {
		if !p.allows(Variable(v).Is(value)) {
			return v
		}
	}
	return -1
}

// HasEmptyUnit reports whether some exact unit has no candidate, such as an item that
// no option covers. Such a problem has no solution.
func (p *Problem) HasEmptyUnit() bool {
	for unit := range p.exact {
		if len(p.Members(unit)) == 0 {
			return true
		}
	}
	return false
}

// Complete extends the values of the first variables to a solution, where each later
// variable follows from them, as the row of a table does. It returns nil if there is no
// such solution.
func (p *Problem) Complete(first Solution) Solution {
	if len(first) > p.Variables() || p.firstWrongValue(first) >= 0 {
		return nil
	}
	s := append(slices.Clone(first), slices.Repeat([]int{-1}, p.Variables()-len(first))...)
	filled := make([]bool, p.Units())
	choose := func(c Candidate) {
		s[c.Variable] = c.Value
		for _, unit := range p.UnitsOf(p.Index(c)) {
			filled[unit] = true
		}
	}
	for v, value := range first {
		choose(Variable(v).Is(value))
	}
	for progress := true; progress; {
		progress = false
		for v := Variable(len(first)); int(v) < len(s); v++ {
			if s[v] >= 0 {
				continue
			}
			if only, ok := p.onlyFit(v, s, filled); ok {
				choose(only)
				progress = true
			}
		}
	}
	if !p.SolvedBy(s) {
		return nil
	}
	return s
}

// onlyFit returns the candidate of v that is in no filled unit, and in each exact unit that
// only v can still fill, if there is just one.
func (p *Problem) onlyFit(v Variable, s Solution, filled []bool) (only Candidate, ok bool) {
	var fits []int
	for index, to := p.Range(v); index < to; index++ {
		if !slices.ContainsFunc(p.UnitsOf(index), func(unit int32) bool { return filled[unit] }) {
			fits = append(fits, index)
		}
	}
	isOpenElsewhere := func(index int32) bool { return p.variableOf[index] != int32(v) && s[p.variableOf[index]] < 0 }
	for _, index := range slices.Clone(fits) {
		for _, unit := range p.UnitsOf(index) {
			if len(fits) > 1 && int(unit) < p.exact && !slices.ContainsFunc(p.Members(int(unit)), isOpenElsewhere) {
				fits = slices.DeleteFunc(fits, func(other int) bool { return !slices.Contains(p.UnitsOf(other), unit) })
			}
		}
	}
	if len(fits) != 1 {
		return only, false
	}
	return p.Candidate(fits[0]), true
}
