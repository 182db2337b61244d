package graph

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Plantable lists the rules that [Board.Plant] can draw over any full board: all but
// those, such as antiknight, that the board itself must obey.
func Plantable() (names []string) {
	for _, r := range rules {
		if r.propose != nil || r.excuse != nil {
			names = append(names, r.name)
		}
	}
	return append(names, "futoshiki")
}

// Plant draws random terms that are true of a full board, for one of the [Plantable] rules.
// They take about a share of the cells. A rule such as nonconsecutive comes with
// every dot that it needs, and "futoshiki" draws greater-than signs.
func (b Board) Plant(random *rand.Rand, share float64, name string) string {
	// The rules look at the graph for the dots so far, so they get one that may change.
	g := b.graph
	p := planter{full: b, random: random, lined: map[int]bool{},
		graph: &Graph{size: g.size, unitCells: g.unitCells, regionOf: g.regionOf, constraints: slices.Clone(g.constraints)}}
	switch r := ruleNamed(name); {
	case name == "futoshiki":
		p.scatter(ruleNamed("thermo"), walk(sides, 2, 2), 2*share)
	case r != nil && r.excuse != nil:
		p.excuseAll(r)
	case r != nil && r.propose != nil:
		p.scatter(r, r.propose, share)
	}
	var terms []string
	for _, c := range p.graph.constraints[len(g.constraints):] {
		terms = append(terms, c.String())
	}
	return strings.Join(terms, " ")
}

// planter draws constraints over a full board.
type planter struct {
	full   Board
	graph  *Graph
	random *rand.Rand
	// lined has the cells that a line passes through. Lines do not cross, so that they can be read.
	lined map[int]bool
	// stretch, from 0 to 1, is how long the next line is to be.
	stretch float64
}

// scatter keeps the proposals that hold, until they have taken a share of the cells.
func (p *planter) scatter(r *rule, propose func(*planter, *Constraint), share float64) {
	const triesPerCell, triesPerLength = 100, 300
	left := int(share*float64(p.graph.Cells())) + 1
	p.stretch = p.random.Float64()
	for try := 1; left > 0 && try < triesPerCell*p.graph.Cells(); try++ {
		c := &Constraint{rule: r, graph: p.graph}
		propose(p, c)
		if len(c.cells) >= r.fewest && p.keeps(c) {
			// A clue for a whole row says less than one of as many cells elsewhere.
			left, p.stretch = left-min(len(c.cells), 4), p.random.Float64()
		} else if try%triesPerLength == 0 { // long lines seldom hold by chance
			p.stretch *= p.random.Float64()
		}
	}
}

func (p *planter) keeps(c *Constraint) bool {
	c.normalise()
	if c.rule.refuse != nil && c.rule.refuse(c) != nil {
		return false
	}
	if c.rule.pairs != nil {
		c.pairs = c.rule.pairs(c)
	}
	for range c.faults(p.full) {
		return false
	}
	if slices.ContainsFunc(p.graph.constraints, func(other *Constraint) bool { return other.rule == c.rule && slices.Equal(other.cells, c.cells) }) {
		return false
	}
	if c.rule.order != anyOrder && len(c.cells) > 2 && len(c.cells) < c.size() {
		for _, cell := range c.cells {
			p.lined[cell] = true
		}
	}
	p.graph.constraints = append(p.graph.constraints, c)
	return true
}

// excuseAll adds a rule of the whole board, with a mark on each pair that would break it.
func (p *planter) excuseAll(r *rule) {
	c := &Constraint{rule: r, graph: p.graph}
	c.pairs = r.pairs(c)
	marks := termReader{layout: layout{size: c.size()}}
	for pair := range c.faults(p.full) {
		digits := p.full.digitsAt(pair)
		_ = marks.read(string(appendCells([]byte(r.excuse(digits[0], digits[1])), c.size(), pair...))) // an excuse is a valid term
	}
	for _, mark := range marks.constraints {
		mark.graph = p.graph
	}
	p.graph.constraints = append(append(p.graph.constraints, marks.constraints...), c)
}

func (p *planter) digitsOf(c *Constraint) []int { return p.full.digitsAt(c.cells) }

func (p *planter) someDigits() (digits []int) {
	for _, value := range p.random.Perm(p.graph.size)[:2+p.random.IntN(p.graph.size/2)] {
		digits = append(digits, value+1)
	}
	return digits
}

func (p *planter) oneOf(c *Constraint, proposals ...func(*planter, *Constraint)) {
	proposals[p.random.IntN(len(proposals))](p, c)
}

// The moves from a cell to the next, in columns and rows.
var (
	sides     = [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	kingMoves = append([][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}, sides...)
)

// moved returns the cell after a move, and whether that is on the board.
func (p *planter) moved(cell int, move [2]int) (int, bool) {
	size := p.graph.size
	row, col := cell/size+move[1], cell%size+move[0]
	return row*size + col, min(row, col) >= 0 && max(row, col) < size
}

// walk proposes a random path of some cells, or none if it gets stuck.
func walk(moves [][2]int, fewest, most int) func(*planter, *Constraint) {
	return func(p *planter, c *Constraint) {
		length := min(fewest+int(p.stretch*float64(most-fewest+1)), c.size()-1)
		isFree := func(cell int) bool { return !slices.Contains(c.cells, cell) && (length == 2 || !p.lined[cell]) }
		for cell, ok := p.random.IntN(c.graph.Cells()), true; len(c.cells) < length; {
			if !ok || !isFree(cell) {
				c.cells = nil
				return
			}
			c.cells = append(c.cells, cell)
			cell, ok = p.moved(cell, moves[p.random.IntN(len(moves))])
		}
	}
}

func oneCell(p *planter, c *Constraint) { c.cells = []int{p.random.IntN(c.graph.Cells())} }

func block(p *planter, c *Constraint) {
	first := p.random.IntN(c.size()-1)*c.size() + p.random.IntN(c.size()-1)
	c.cells = []int{first, first + 1, first + c.size(), first + c.size() + 1}
}

func wholeDiagonal(p *planter, c *Constraint) {
	through, across := p.random.IntN(c.graph.Cells()), 2*p.random.IntN(2)-1
	for rows := -c.size(); rows < c.size(); rows++ {
		if cell, ok := p.moved(through, [2]int{across * rows, rows}); ok {
			c.cells = append(c.cells, cell)
		}
	}
}
