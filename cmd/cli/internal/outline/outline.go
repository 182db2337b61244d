// Package outline tells a drawing, in a terminal or a picture, where the rules of a board go.
package outline

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Area numbers the area, such as the cage, that a cell is in. A border runs between cells whose numbers differ.
type Area func(row, col int) int

// The numbers of a cell that is in no area, and of a position outside the board.
const (
	None    = -1
	Outside = -2
)

// Outline is the rules of one graph, by place.
type Outline struct {
	// Region is the box or the jigsaw's region.
	Region, Cage, Window Area
	// Diagonal and Windoku say whether these rules apply.
	Diagonal, Windoku bool
	// Sums has each cage's sum at its first cell, and "*" where a further piece of a cage starts.
	Sums map[int]string
	// Houses has the letter of a cell's house, or "+" if it is in several or the letters have run out.
	Houses map[int]string
	// Notes say in words what a drawing cannot show.
	Notes []string
	// Shapes draw the lines, dots and sums, and Rules explain them.
	Shapes []graph.Shape
	Rules  []Rule
}

// Rule is all the terms of one rule. Places has what follows the name in each.
type Rule struct {
	Name, Help string
	Places     []string
}

// Of returns the outline of g.
func Of(g *graph.Graph) Outline {
	o := Outline{Region: areaOf(g, g.RegionOf), Cage: areaOf(g, g.CageOf), Sums: map[int]string{}, Houses: map[int]string{}}
	windows, letter := slices.Repeat([]int{None}, g.Cells()), 'a'
	const disjoint = "the cells at the same place in each box hold every digit"
	for unit, term := range g.Houses() {
		switch {
		case term == "diagonal":
			o.Diagonal = true
		case term == "windoku":
			for cell := range g.Unit(unit) {
				o.Windoku, windows[cell] = true, unit
			}
		case term == "house":
			o.addHouse(g, unit, letter)
			letter++
		case !slices.Contains(o.Notes, disjoint):
			o.Notes = append(o.Notes, disjoint)
		}
	}
	o.Window = areaOf(g, func(cell int) int { return windows[cell] })
	o.addPieces(g)
	o.Shapes = g.Shapes("")
	for c := range g.Constraints() {
		if len(o.Rules) == 0 || o.Rules[len(o.Rules)-1].Name != c.Rule() {
			o.Rules = append(o.Rules, Rule{Name: c.Rule(), Help: c.Help()})
		}
		if _, cells, ok := strings.Cut(c.String(), "="); ok {
			last := &o.Rules[len(o.Rules)-1]
			last.Places = append(last.Places, cells)
		}
	}
	return o
}

func areaOf(g *graph.Graph, ofCell func(cell int) int) Area {
	return func(row, col int) int {
		if min(row, col) < 0 || max(row, col) >= g.Size() {
			return Outside
		}
		return ofCell(row*g.Size() + col)
	}
}

func (o *Outline) addHouse(g *graph.Graph, unit int, letter rune) {
	mark := "+"
	if letter <= 'z' {
		mark = string(letter)
	}
	for cell := range g.Unit(unit) {
		o.Houses[cell] += mark
		if len(o.Houses[cell]) > 1 {
			o.Houses[cell] = "+"
		}
	}
	o.Notes = append(o.Notes, fmt.Sprintf("house %s: %s", mark, namesOf(g, g.Unit(unit))))
}

// addPieces places the sums, and notes the regions and cages that are not in one piece.
func (o *Outline) addPieces(g *graph.Graph) {
	if rows, _ := g.Box(); rows == 0 && o.Region(0, 0) != None {
		for region := range g.Size() {
			if cells := g.Unit(2*g.Size() + region); len(pieceStarts(g, cells)) > 1 {
				o.Notes = append(o.Notes, "one region: "+namesOf(g, cells))
			}
		}
	}
	for cage := range g.Cages() {
		starts := pieceStarts(g, g.Cage(cage))
		for _, cell := range starts {
			o.Sums[cell] = "*"
		}
		o.Sums[starts[0]] = strconv.Itoa(g.CageSum(cage))
		if len(starts) > 1 {
			o.Notes = append(o.Notes, fmt.Sprintf("* one cage of sum %d: %s", g.CageSum(cage), namesOf(g, g.Cage(cage))))
		}
	}
}

// pieceStarts returns the first cell of each connected piece.
func pieceStarts(g *graph.Graph, cells iter.Seq[int]) (starts []int) {
	left, size := slices.Collect(cells), g.Size()
	var take func(row, col int)
	take = func(row, col int) {
		if i := slices.Index(left, row*size+col); i >= 0 && col >= 0 && col < size {
			left = slices.Delete(left, i, i+1)
			take(row-1, col)
			take(row+1, col)
			take(row, col-1)
			take(row, col+1)
		}
	}
	for len(left) > 0 {
		starts = append(starts, left[0])
		take(left[0]/size, left[0]%size)
	}
	return starts
}

func namesOf(g *graph.Graph, cells iter.Seq[int]) string {
	var names []string
	for cell := range cells {
		names = append(names, g.CellName(cell))
	}
	return strings.Join(names, " ")
}
