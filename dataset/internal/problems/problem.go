// Package problems reads, writes and generates exact-cover problems.
//
// The readers stream: they hold one problem at a time, and refuse one that is past a
// limit of package cover as soon as they have read that far.
package problems

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// maxNames is the most bytes in all the names of a problem's items.
const maxNames = 1 << 27

// Problem is an exact cover, with what its source says of it.
type Problem struct {
	// Name is the problem's own name or, failing that, its file and line.
	Name string
	// Cover is the problem itself. Its Chosen turns a solution into the file's options.
	// It is nil for a bad record.
	Cover *cover.Problem
	// Solution is nil where the source gives none.
	Solution cover.Solution
	// Colours is the number of colours of a graph, and otherwise 0. A solution then has each
	// vertex's colour, from 0.
	Colours int
	// Loops counts the edges from a vertex to itself that a graph's file lists. They are left out.
	Loops int

	listing *listing // nil if the source names no items
	labels  string   // the other members of its object in JSON, each with a comma after it
}

// Items returns the names of an option's items, as the source has them. It is nil if that names none.
func (p *Problem) Items(option int) (names []string) {
	if l := p.listing; l != nil {
		for _, i := range l.options[option] {
			names = append(names, l.items[i].text)
		}
	}
	return names
}

// listing is a problem as a file lists it.
type listing struct {
	items   []item // the primary ones first
	primary int
	options [][]int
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

// Lister collects the lists of a file. It numbers names as they come, since JSON may have the
// options before the items.
type Lister struct {
	strings, numbers   map[string]int
	names              []item
	nameBytes          int
	primary, secondary []int
	// The options lie end to end in joins, and option i ends at ends[i].
	joins, ends []int
}

// NewLister returns an empty Lister.
func NewLister() *Lister { return &Lister{strings: map[string]int{}, numbers: map[string]int{}} }

func tooLarge(limit int, what string) error {
	return fmt.Errorf("%w: it has more than %d %s", cover.ErrTooLarge, limit, what)
}

// add appends the number of a name to one of l's lists.
func (l *Lister) add(list *[]int, name []byte, isNumber bool) error {
	known := l.strings
	if isNumber {
		known = l.numbers
	}
	number, ok := known[string(name)]
	if !ok {
		number = len(l.names)
		l.names, l.nameBytes = append(l.names, item{string(name), isNumber}), l.nameBytes+len(name)
		known[l.names[number].text] = number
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
func (l *Lister) endOption() error {
	l.ends = append(l.ends, len(l.joins))
	if len(l.ends) > cover.MaxCandidates {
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

// Problem checks what has been added, and numbers the items in the order of their lists. The chosen
// options are its solution, unless they are nil. The labels are members of JSON, each with a comma.
func (l *Lister) Problem(name string, chosen []int, labels string) (Problem, error) {
	if len(l.primary) == 0 {
		return Problem{}, errors.New("the problem has no primary item")
	}
	listing := &listing{primary: len(l.primary), options: make([][]int, len(l.ends))}
	position := slices.Repeat([]int{-1}, len(l.names))
	for i, number := range slices.Concat(l.primary, l.secondary) {
		if position[number] >= 0 {
			return Problem{}, fmt.Errorf("the item %v is listed twice", l.names[number])
		}
		position[number], listing.items = i, append(listing.items, l.names[number])
	}
	lastIn := make([]int, len(l.names)) // the last option with each item, from 1
	start := 0
	for i, end := range l.ends {
		option := l.joins[start:end]
		for at, number := range option {
			if position[number] < 0 {
				return Problem{}, optionError{i, fmt.Sprintf("has the item %v, which is not among the primary or secondary items", l.names[number])}
			}
			if lastIn[number] == i+1 {
				return Problem{}, optionError{i, fmt.Sprintf("has the item %v twice", l.names[number])}
			}
			option[at], lastIn[number] = position[number], i+1
		}
		if len(option) == 0 || slices.Min(option) >= listing.primary {
			return Problem{}, optionError{i, "has no primary item"}
		}
		listing.options[i], start = option, end
	}
	p, err := listing.problem(name, chosen)
	p.labels = labels
	return p, err
}

// problem compiles the listing. The chosen options are its solution, unless they are nil.
func (l *listing) problem(name string, chosen []int) (p Problem, err error) {
	p = Problem{Name: name, listing: l}
	p.Cover, err = cover.FromOptions(l.primary, len(l.items)-l.primary, l.options)
	if err != nil || chosen == nil {
		return p, err
	}
	if err := l.check(chosen); err != nil {
		return p, fmt.Errorf("the solution is wrong: %w", err)
	}
	p.Solution, _, err = p.Cover.Choose(chosen)
	return p, err
}

// check says, in the file's own names, why some options are no solution.
func (l *listing) check(chosen []int) error {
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
