// Package problems reads, writes and generates exact-cover problems.
//
// The readers stream: they hold one problem at a time, and refuse one that is past a
// limit of package cover as soon as they have read that far.
package problems

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	// maxWord is the most bytes in a name, or any other single word or string.
	maxWord = 1 << 16
	// maxNames is the most bytes in all the names of a problem's items.
	maxNames = 1 << 27
)

// Problem is an exact cover, with what its source says of it.
type Problem struct {
	Name     string
	Cover    *cover.Problem
	Solution cover.Solution // nil if there is none
	Colours  int            // of a graph, and otherwise 0
	Listing  *Listing       // nil if the source names no items
}

// Listing is a problem as a file lists it.
type Listing struct {
	items   []item // the primary ones first
	primary int
	options [][]int
}

// Items returns the names of an option's items, or nil for a nil listing.
func (l *Listing) Items(option int) (names []string) {
	if l != nil {
		for _, i := range l.options[option] {
			names = append(names, l.items[i].text)
		}
	}
	return names
}

// item is an item's name. As in JSON, the number 1 is not the string "1".
type item struct {
	text     string
	isNumber bool
}

func (i item) String() string {
	if i.isNumber {
		return i.text
	}
	return fmt.Sprintf("%.40q", i.text)
}

func itemf(format string, args ...any) item { return item{text: fmt.Sprintf(format, args...)} }

// Record is a problem that has been read, or the fault that stands in its place.
type Record struct {
	Problem
	// Line is where the problem starts, or where the fault is.
	Line int
	// Column is the value of the key that was asked for, if HasColumn is set.
	Column    string
	HasColumn bool
	Err       error
}

// lister collects a listing. It numbers names as they come, since JSON may have the
// options before the items.
type lister struct {
	numbers            map[item]int
	names              []item
	nameBytes          int
	primary, secondary []int
	// The options lie end to end in joins, and option i ends at ends[i].
	joins, ends []int
}

func tooLarge(limit int, what string) error {
	return fmt.Errorf("%w: it has more than %d %s", cover.ErrTooLarge, limit, what)
}

// add appends the number of a name to one of l's lists.
func (l *lister) add(list *[]int, name item) error {
	number, known := l.numbers[name]
	if !known {
		if l.numbers == nil {
			l.numbers = map[item]int{}
		}
		name.text = strings.Clone(name.text) // or it would keep the reader's buffer alive
		number = len(l.names)
		l.numbers[name], l.names, l.nameBytes = number, append(l.names, name), l.nameBytes+len(name.text)
	}
	*list = append(*list, number)
	switch {
	case l.nameBytes > maxNames:
		return tooLarge(maxNames, "bytes in the names of its items")
	case max(len(l.names), len(l.primary)+len(l.secondary)) > cover.MaxJoins:
		return tooLarge(cover.MaxJoins, "items")
	case len(l.joins)-len(l.ends)-1 > cover.MaxJoins:
		return tooLarge(cover.MaxJoins, "joins (the items of its options, after the first of each)")
	}
	return nil
}

// endOption ends the option whose items were added to joins.
func (l *lister) endOption() error {
	if l.ends = append(l.ends, len(l.joins)); len(l.ends) > cover.MaxCandidates {
		return tooLarge(cover.MaxCandidates, "options")
	}
	return nil
}

// optionError is a fault in one option, so that a reader can find its line.
type optionError struct {
	option int
	fault  string
}

func (e optionError) Error() string { return fmt.Sprintf("option %d %s", e.option, e.fault) }

// listing checks what has been added, and numbers the items in the order of their lists.
func (l *lister) listing() (*Listing, error) {
	if len(l.primary) == 0 {
		return nil, errors.New("the problem has no primary item")
	}
	listing := &Listing{primary: len(l.primary), options: make([][]int, len(l.ends))}
	position := slices.Repeat([]int{-1}, len(l.names))
	for i, number := range slices.Concat(l.primary, l.secondary) {
		if position[number] >= 0 {
			return nil, fmt.Errorf("the item %v is listed twice", l.names[number])
		}
		position[number], listing.items = i, append(listing.items, l.names[number])
	}
	lastIn := make([]int, len(l.names)) // the last option with each item, from 1
	start := 0
	for i, end := range l.ends {
		option := l.joins[start:end]
		for at, number := range option {
			if position[number] < 0 {
				return nil, optionError{i, fmt.Sprintf("has the item %v, which is not among the primary or secondary items", l.names[number])}
			}
			if lastIn[number] == i+1 {
				return nil, optionError{i, fmt.Sprintf("has the item %v twice", l.names[number])}
			}
			option[at], lastIn[number] = position[number], i+1
		}
		if len(option) == 0 || slices.Min(option) >= listing.primary {
			return nil, optionError{i, "has no primary item"}
		}
		listing.options[i], start = option, end
	}
	return listing, nil
}

// problem compiles the listing. The chosen options are its solution, unless they are nil.
func (l *Listing) problem(name string, chosen []int) (p Problem, err error) {
	p = Problem{Name: name, Listing: l}
	if p.Cover, err = cover.FromOptions(l.primary, len(l.items)-l.primary, l.options); err != nil || chosen == nil {
		return p, err
	}
	if err := l.check(chosen); err != nil {
		return p, fmt.Errorf("the solution is wrong: %w", err)
	}
	p.Solution, err = p.Cover.SolutionOf(chosen)
	return p, err
}

// check says, in the file's own names, why some options are no solution.
func (l *Listing) check(chosen []int) error {
	coveredBy := slices.Repeat([]int{-1}, len(l.items))
	for _, option := range chosen {
		if option < 0 || option >= len(l.options) {
			return fmt.Errorf("there is no option %d: the %d options are numbered from 0", option, len(l.options))
		}
		for _, i := range l.options[option] {
			if coveredBy[i] == option {
				return fmt.Errorf("it has option %d twice", option)
			}
			if coveredBy[i] >= 0 {
				return fmt.Errorf("options %d and %d both cover the item %v", coveredBy[i], option, l.items[i])
			}
			coveredBy[i] = option
		}
	}
	if i := slices.Index(coveredBy[:l.primary], -1); i >= 0 {
		return fmt.Errorf("it does not cover the item %v", l.items[i])
	}
	return nil
}

// listed returns the problem's listing, and the options of its solution.
func (p Problem) listed() (l *Listing, chosen []int) {
	if p.Listing == nil {
		return listingOf(p.Cover, p.Solution, plainNames(p.Colours))
	}
	if p.Solution != nil {
		chosen = p.Cover.Chosen(p.Solution)
	}
	return p.Listing, chosen
}

// naming names the variables and units of a problem, from 0.
type naming struct{ variable, unit func(int) item }

// plainNames numbers the variables and units, or a graph's vertices and its edges' colours.
func plainNames(colours int) naming {
	return naming{
		func(v int) item { return item{text: "v" + strconv.Itoa(v+1)} },
		func(unit int) item {
			if colours > 0 {
				return itemf("e%d=%d", unit/colours+1, unit%colours+1)
			}
			return item{text: "u" + strconv.Itoa(unit+1)}
		},
	}
}

// listingOf has an item for each variable and unit, and an option for each candidate that
// no given excludes. It also returns the options of the solution, unless that is nil.
func listingOf(p *cover.Problem, solution cover.Solution, names naming) (l *Listing, chosen []int) {
	l = &Listing{primary: p.Variables() + p.ExactUnits()}
	for v := range p.Variables() {
		l.items = append(l.items, names.variable(v))
	}
	for unit := range p.Units() {
		l.items = append(l.items, names.unit(unit))
	}
	for index := range p.Candidates() {
		c := p.Candidate(index)
		if given, ok := p.Given(c.Variable); ok && given != c.Value {
			continue
		}
		if solution != nil && solution.Holds(c) {
			chosen = append(chosen, len(l.options))
		}
		option := append(make([]int, 0, 1+len(p.UnitsOf(index))), int(c.Variable))
		for _, unit := range p.UnitsOf(index) {
			option = append(option, p.Variables()+int(unit))
		}
		l.options = append(l.options, option)
	}
	return l, chosen
}
