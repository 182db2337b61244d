package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

type describeRequest struct {
	// Puzzle is a board on one line.
	Puzzle  string `json:"puzzle"`
	Variant string `json:"variant"`
}

// Description is all that the page knows of a board's rules.
type Description struct {
	// Groups are the units and cages: the cells of one are peers.
	Groups [][]int `json:"groups,omitempty"`
	Houses []house `json:"houses,omitempty"`
	// Shapes draw the lines, dots and sums, and Rules explain each kind of them.
	Shapes []graph.Shape `json:"shapes,omitempty"`
	Rules  []rule        `json:"rules,omitempty"`
	// Faults are the givens that break a rule, and Error says what is wrong first.
	Faults []int  `json:"faults,omitempty"`
	Error  string `json:"error,omitempty"`
}

// house is a unit that a term has added.
type house struct {
	Term  string `json:"term"`
	Cells []int  `json:"cells"`
}

type rule struct {
	Name string `json:"name"`
	Help string `json:"help"`
}

func describe(_ context.Context, request describeRequest) (d Description, _ error) {
	board, err := graph.ParseVariant(request.Puzzle, request.Variant)
	if err := cmp.Or(err, checkFitsPage(board)); err != nil {
		return Description{Error: err.Error()}, nil
	}
	g := board.Graph()
	for unit := range g.Units() {
		d.Groups = append(d.Groups, slices.Collect(g.Unit(unit)))
	}
	for unit, term := range g.Houses() {
		d.Houses = append(d.Houses, house{term, d.Groups[unit]})
	}
	for cage := range g.Cages() {
		d.Groups = append(d.Groups, slices.Collect(g.Cage(cage)))
	}
	for c := range g.Constraints() {
		d.Rules = append(d.Rules, rule{c.Rule(), c.Help()})
	}
	d.Shapes, d.Rules, d.Faults = g.Shapes(request.Variant), slices.Compact(d.Rules), board.Faults()
	if err := cmp.Or(board.Check(), g.CheckTotal()); err != nil {
		d.Error = err.Error()
	}
	return d, nil
}
