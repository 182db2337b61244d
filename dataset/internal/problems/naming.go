package problems

import (
	"strconv"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// listed returns the problem's listing, and the options of its solution.
func (p Problem) listed() (l *listing, chosen []int) {
	if p.listing == nil {
		return listingOf(p.Cover, p.Solution, plainNames(p.Colours))
	}
	if p.Solution != nil {
		chosen = p.Cover.Chosen(p.Solution)
	}
	return p.listing, chosen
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
func listingOf(p *cover.Problem, solution cover.Solution, names naming) (l *listing, chosen []int) {
	l = &listing{primary: p.Variables() + p.ExactUnits()}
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

// OfBoard lists a board as a problem. Its first options are the digits that its cells may
// hold, and each starts with items such as r1c2 and row1=5. The solution may be the zero Board.
func OfBoard(name string, puzzle, solution graph.Board) (Problem, error) {
	listing, chosen := listingOf(puzzle.Problem(), solution.Values(), boardNames(puzzle.Graph()))
	return listing.problem(name, chosen)
}

func boardNames(g *graph.Graph) naming {
	size, plain := g.Size(), plainNames(0)
	hasBoxes := g.RegionOf(0) >= 0
	return naming{
		func(v int) item {
			if v < g.Cells() {
				return itemf("r%dc%d", v/size+1, v%size+1)
			}
			return plain.variable(v)
		},
		func(unit int) item {
			switch house, digit := unit/size, unit%size+1; {
			case house < size:
				return itemf("row%d=%d", house+1, digit)
			case house < 2*size:
				return itemf("col%d=%d", house-size+1, digit)
			case house < 3*size && hasBoxes:
				return itemf("box%d=%d", house-2*size+1, digit)
			case house < g.Units():
				return itemf("h%d=%d", house+1, digit)
			}
			return plain.unit(unit)
		},
	}
}
