package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// layout is a variant that has been read, and is not yet a graph.
type layout struct {
	size             int
	boxRows, boxCols int     // 0 without boxes
	regions          []uint8 // for each cell, numbered from 0 in order of appearance; or nil
	named            [familyCount]bool
	houses           [][]int // those that no name covers
	cages            []cage
	constraints      []*Constraint
}

// family is a set of houses that has a name.
type family struct {
	name   string
	houses func(r *layout) ([][]int, error)
}

const familyCount = 3

var families = [familyCount]family{{"diagonal", diagonals}, {"windoku", windows}, {"disjoint", disjointGroups}}

func diagonals(r *layout) ([][]int, error) {
	houses := [][]int{make([]int, r.size), make([]int, r.size)}
	for row := range r.size {
		houses[0][row], houses[1][row] = row*r.size+row, row*r.size+r.size-1-row
	}
	return houses, nil
}

func windows(r *layout) ([][]int, error) {
	if r.size != 9 {
		return nil, fmt.Errorf("only a 9x9 board has the four windows; on this %dx%d one, write each as a house=", r.size, r.size)
	}
	var houses [][]int
	for _, c := range []int{10, 14, 46, 50} {
		houses = append(houses, []int{c, c + 1, c + 2, c + 9, c + 10, c + 11, c + 18, c + 19, c + 20})
	}
	return houses, nil
}

func disjointGroups(r *layout) ([][]int, error) {
	if r.boxRows == 0 {
		return nil, fmt.Errorf("it needs boxes, and this %dx%d board has none; write each group as a house=", r.size, r.size)
	}
	houses := make([][]int, r.size)
	for cell := range r.size * r.size {
		place := cell/r.size%r.boxRows*r.boxCols + cell%r.boxCols
		houses[place] = append(houses[place], cell)
	}
	return houses, nil
}

func (r *layout) isClassic() bool {
	return r.boxRows > 0 && r.named == [familyCount]bool{} && len(r.houses)+len(r.cages)+len(r.constraints) == 0
}

// boxesOf numbers the box of each cell.
func boxesOf(boxRows, boxCols int) []uint8 {
	size := boxRows * boxCols
	boxes := make([]uint8, 0, size*size)
	for row := range size {
		for stack := range boxRows {
			for range boxCols {
				boxes = append(boxes, uint8(row-row%boxRows+stack))
			}
		}
	}
	return boxes
}

// simplify leaves one way to say each thing.
func (r *layout) simplify() {
	for rows := 2; r.regions != nil && 2*rows <= r.size; rows++ {
		if r.size%rows == 0 && slices.Equal(r.regions, boxesOf(rows, r.size/rows)) {
			r.boxRows, r.boxCols, r.regions = rows, r.size/rows, nil
		}
	}
	slices.SortFunc(r.cages, func(a, b cage) int { return a.cells[0] - b.cells[0] })
	for _, c := range r.constraints {
		c.normalise()
	}
	slices.SortFunc(r.constraints, compareConstraints)
	r.constraints = slices.CompactFunc(r.constraints, func(a, b *Constraint) bool { return compareConstraints(a, b) == 0 })
	if len(r.houses) == 0 {
		return
	}
	houses := r.houses
	r.houses = nil
	implied := slices.Collect(slices.Chunk(r.build("").unitCells, r.size))
	all := slices.Concat(implied, houses)
	for i, family := range families {
		members, err := family.houses(r)
		if err == nil && !slices.ContainsFunc(members, func(house []int) bool { return !hasHouse(all, house) }) {
			r.named[i], implied = true, append(implied, members...)
		}
	}
	slices.SortFunc(houses, slices.Compare)
	r.houses = slices.DeleteFunc(slices.CompactFunc(houses, slices.Equal), func(house []int) bool { return hasHouse(implied, house) })
}

func hasHouse(houses [][]int, house []int) bool {
	return slices.ContainsFunc(houses, func(other []int) bool { return slices.Equal(other, house) })
}

// String returns the canonical terms.
func (r *layout) String() string {
	text := make([]byte, 0, 1024)
	switch usualRows, _ := usualBox(r.size); {
	case r.regions != nil:
		text = append(text, " regions="...)
		for _, region := range r.regions {
			text = append(text, symbols[region+1])
		}
	case r.boxRows == 0:
		text = append(text, " latin"...)
	case r.boxRows != usualRows:
		text = fmt.Appendf(text, " boxes=%dx%d", r.boxRows, r.boxCols)
	}
	for i, family := range families {
		if r.named[i] {
			text = append(append(text, ' '), family.name...)
		}
	}
	for _, house := range r.houses {
		text = appendCells(append(text, " house="...), r.size, house...)
	}
	for _, c := range r.cages {
		text = strconv.AppendInt(append(text, " cage="...), int64(c.sum), 10)
		text = appendCells(append(text, ':'), r.size, c.cells...)
	}
	for _, c := range r.constraints {
		text = c.appendTerm(append(text, ' '), r.size)
	}
	return string(text[min(1, len(text)):])
}

func appendCells(text []byte, size int, cells ...int) []byte {
	for _, cell := range cells {
		text = strconv.AppendInt(append(text, 'r'), int64(cell/size+1), 10)
		text = strconv.AppendInt(append(text, 'c'), int64(cell%size+1), 10)
	}
	return text
}

func (r *layout) kind() string {
	var words []string
	add := func(word string, applies bool) {
		if applies {
			words = append(words, word)
		}
	}
	add("latin", r.boxRows == 0 && r.regions == nil)
	add("jigsaw", r.regions != nil)
	for i, family := range families {
		add(family.name, r.named[i])
	}
	add("house", len(r.houses) > 0)
	add("killer", len(r.cages) > 0)
	for _, c := range r.constraints {
		add(c.rule.name, !slices.Contains(words, c.rule.name))
	}
	return cmp.Or(strings.Join(words, "+"), "classic")
}

// build returns a new graph, whose canonical terms are variant.
func (r *layout) build(variant string) *Graph {
	g := &Graph{size: r.size, boxRows: r.boxRows, boxCols: r.boxCols,
		variant: variant, kind: r.kind(), classic: r.isClassic(), cages: r.cages}
	switch {
	case g.classic:
		g.setUnits(boxesOf(r.boxRows, r.boxCols))
	case r.boxRows > 0:
		plain := shaped(r.boxRows, r.boxCols)
		g.unitCells, g.regionOf = slices.Clip(plain.unitCells), plain.regionOf
	default:
		g.setUnits(r.regions)
	}
	for i, family := range families {
		if r.named[i] {
			houses, _ := family.houses(r) // parseTerms has seen the error
			g.addHouses(family.name, houses)
		}
	}
	g.addHouses("house", r.houses)
	if len(r.cages) > 0 {
		g.cageOf = slices.Repeat([]int16{-1}, g.Cells())
	}
	for i, c := range r.cages {
		for _, cell := range c.cells {
			g.cageOf[cell] = int16(i)
		}
	}
	return g
}

// setUnits gives g its rows and columns, and the regions unless they are nil.
func (g *Graph) setUnits(regions []uint8) {
	size, cells := g.size, g.size*g.size
	g.unitCells, g.regionOf = make([]int, 2*cells+len(regions)), regions
	var filled [MaxLargeSize]int
	for row := range size {
		for col := range size {
			cell := row*size + col
			g.unitCells[cell], g.unitCells[cells+col*size+row] = cell, cell
		}
	}
	for cell, region := range regions {
		g.unitCells[2*cells+int(region)*size+filled[region]] = cell
		filled[region]++
	}
}

func (g *Graph) addHouses(term string, houses [][]int) {
	for _, house := range houses {
		if g.housesOf == nil {
			g.housesOf = make([][]int, g.Cells())
		}
		for _, cell := range house {
			g.housesOf[cell] = append(g.housesOf[cell], g.Units())
		}
		g.unitCells, g.houseTerms = append(g.unitCells, house...), append(g.houseTerms, term)
	}
}

// addConstraints gives g its lines, dots and sums, and compiles them to see that they are within the limits.
func (g *Graph) addConstraints(constraints []*Constraint) (err error) {
	g.constraints = constraints
	if len(constraints) == 0 {
		return nil
	}
	for _, c := range constraints {
		c.graph = g
		if c.rule.refuse != nil {
			if err := c.rule.refuse(c); err != nil {
				return termError(c.String(), err)
			}
		}
		if c.rule.pairs != nil {
			c.pairs = c.rule.pairs(c)
		}
	}
	// Compiling finds a problem that is too large, but takes longer than a search that needs none.
	// All the pairs of cells of a 9x9 board are well within the limits.
	if g.size > 9 || !g.HasOnlyPairs() {
		g.problemOnce.Do(func() { g.problem, err = g.compile() })
	}
	return err
}
