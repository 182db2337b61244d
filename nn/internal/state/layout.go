package state

import (
	"github.com/sudokugnn/sudokugnn/internal/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Layout is the part of a puzzle's exact cover that a state computes on.
//
// Each live candidate is a node, joined to its variable (a cell or a cage) and
// to its units. One that is alone in all of those can neither send nor receive
// a message, so it gets no node.
type Layout struct {
	// Joins gives each node's rows in a table that holds the variables, then the
	// units of rows and columns, then all other units.
	Joins kernel.Joins
	// KindStart bounds those three kinds in the table.
	KindStart [4]int
	// Status has a row for each variable, with a 1 in the column that IsSet gives.
	Status kernel.Matrix

	// nodes and variables hold the cover's numbers, in order.
	nodes, variables []int32
	// starts bounds the nodes of each variable.
	starts []int32
}

// newLayout lays out the live nodes of c, of which every variable has some. It
// also returns a live digit for each cell.
func newLayout(c *cover.Cover, live []int32) (l Layout, digits []uint8) {
	members, joins := make([]int32, 2*c.Units), len(live)
	members, rows := members[:c.Units], members[c.Units:]
	for _, node := range live {
		units := c.UnitsOf(int(node))
		joins += len(units)
		for _, unit := range units {
			members[unit]++
		}
	}

	digits = make([]uint8, c.Cells)
	l.nodes, l.variables, l.starts = make([]int32, 0, len(live)), make([]int32, 0, c.Variables()), make([]int32, 1, c.Variables()+1)
	for variable := range c.Variables() {
		count := 1
		for count < len(live) && live[count] < c.NodeStarts[variable+1] {
			count++
		}
		if variable < c.Cells {
			digits[variable] = uint8(live[0] - c.NodeStarts[variable] + 1)
		}
		if units := c.UnitsOf(int(live[0])); count == 1 && isAlone(units, members) {
			for _, unit := range units {
				members[unit] = 0
			}
		} else {
			l.nodes, l.variables = append(l.nodes, live[:count]...), append(l.variables, int32(variable))
			l.starts = append(l.starts, int32(len(l.nodes)))
		}
		live = live[count:]
	}

	next, lines := l.Variables(), 2*c.Cells
	l.KindStart[1] = next
	for kind, units := range [2][2]int{{0, lines}, {lines, c.Units}} {
		for unit := units[0]; unit < units[1]; unit++ {
			rows[unit] = int32(next)
			next += min(1, int(members[unit]))
		}
		l.KindStart[kind+2] = next
	}
	l.join(c, rows, joins)
	l.Status = kernel.NewMatrix(l.Variables(), 2)
	for i := range l.Variables() {
		l.Status.Data[2*i+l.IsSet(i)] = 1
	}
	return l, digits
}

func isAlone(units, members []int32) bool {
	for _, unit := range units {
		if members[unit] > 1 {
			return false
		}
	}
	return true
}

// join sets Joins from each unit's row in the table.
func (l *Layout) join(c *cover.Cover, rows []int32, most int) {
	starts, joined := make([]int32, 1, len(l.nodes)+1), make([]int32, 0, most)
	for i := range l.Variables() {
		for _, node := range l.nodes[l.starts[i]:l.starts[i+1]] {
			joined = append(joined, int32(i))
			for _, unit := range c.UnitsOf(int(node)) {
				joined = append(joined, rows[unit])
			}
			starts = append(starts, int32(len(joined)))
		}
	}
	l.Joins = kernel.Joins{Starts: starts, Rows: joined}
}

// Variables is the number of variables that have nodes.
func (l *Layout) Variables() int { return len(l.variables) }

// OfVariable returns the part of perNode that belongs to the i-th variable with nodes.
func (l *Layout) OfVariable(i int, perNode []float32) []float32 {
	return perNode[l.starts[i]:l.starts[i+1]]
}

// Best returns the most believed node of the i-th variable with nodes.
func (l *Layout) Best(i int, beliefs []float32) int {
	return int(l.starts[i]) + mostLikely(l.OfVariable(i, beliefs))
}

// OfKind returns the rows of a table that belong to one kind.
func (l *Layout) OfKind(kind int, table kernel.Matrix) kernel.Matrix {
	return table.Slice(l.KindStart[kind], l.KindStart[kind+1])
}

// IsSet is 1 if the i-th variable with nodes has only one, and else 0.
func (l *Layout) IsSet(i int) int {
	if l.starts[i+1]-l.starts[i] == 1 {
		return 1
	}
	return 0
}

// Softmax turns the nodes' logits into a distribution within each variable, in place.
func (l *Layout) Softmax(logits []float32) {
	for i := range l.Variables() {
		subtractMax(l.OfVariable(i, logits))
	}
	kernel.Exp(logits)
	for i := range l.Variables() {
		normalize(l.OfVariable(i, logits))
	}
}
