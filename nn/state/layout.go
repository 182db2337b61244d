package state

import (
	"math"
	"math/bits"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Layout is the part of a problem that a state computes on: its nodes, and the
// variables and units that join them. A live candidate that is alone in its variable
// and in all of its units can neither send nor receive a message, so it gets no node.
//
// A model sums the nodes into a table with a row for each variable or unit.
type Layout struct {
	// Exact gives each node its variable's row, and then the rows of its exact units.
	Exact Joins
	// ExactRows is the height of that table. The variables come first.
	ExactRows int
	// AtMostOne gives each node its rows in a second table, of the AtMostOneRows such
	// units that have several nodes. It is empty if there are none.
	AtMostOne     Joins
	AtMostOneRows int
	// Set is 1 for a node that is the only one of its variable, and 0 for any other.
	Set []float32

	// nodes and variables hold the problem's numbers, in order.
	nodes, variables []int32
	// starts bounds the nodes of each of those variables.
	starts []int32
	// firstValues has the first live value of every variable of the problem.
	firstValues []int32
}

// Joins lists the rows of a table that each node is joined to: those of node i are
// Of(i), which is Rows[Starts[i]:Starts[i+1]].
type Joins = kernel.Joins

// newLayout lays out the live candidates, of which every variable has some. It takes over live.
func newLayout(p *cover.Problem, live []int32) (l Layout) {
	members := make([]int32, p.Units())
	for _, index := range live {
		for _, unit := range p.UnitsOf(int(index)) {
			members[unit]++
		}
	}
	l.chooseNodes(p, live, members)
	l.join(p, members)
	return l
}

// chooseNodes leaves out the candidates that are alone, and takes them off their units' counts.
func (l *Layout) chooseNodes(p *cover.Problem, live, members []int32) {
	variables := p.Variables()
	l.nodes, l.variables, l.starts = live[:0], make([]int32, 0, variables), make([]int32, 1, variables+1)
	l.firstValues = make([]int32, variables)
	for v := range variables {
		from, to := p.Range(cover.Variable(v))
		count := 1
		for count < len(live) && int(live[count]) < to {
			count++
		}
		l.firstValues[v] = live[0] - int32(from)
		if units := p.UnitsOf(int(live[0])); count == 1 && isAlone(units, members) {
			for _, unit := range units {
				members[unit] = 0
			}
		} else {
			l.nodes, l.variables = append(l.nodes, live[:count]...), append(l.variables, int32(v))
			l.starts = append(l.starts, int32(len(l.nodes)))
		}
		live = live[count:]
	}
}

func isAlone(units, members []int32) bool {
	for _, unit := range units {
		if members[unit] > 1 {
			return false
		}
	}
	return true
}

// join gives rows to the units that need one, and joins the nodes to them.
func (l *Layout) join(p *cover.Problem, members []int32) {
	exact := p.ExactUnits()
	var exactJoins, atMostOneJoins int
	l.ExactRows, exactJoins = numberRows(members[:exact], 1, l.Variables())
	l.AtMostOneRows, atMostOneJoins = numberRows(members[exact:], 2, 0)
	rowOf := members

	l.Set = make([]float32, len(l.nodes))
	starts, rows := make([]int32, len(l.nodes)+1), make([]int32, len(l.nodes)+exactJoins)
	l.Exact = Joins{Starts: starts, Rows: rows}
	if atMostOneJoins > 0 {
		// One more, so that a unit without a row can be written and then passed over, with no branch.
		l.AtMostOne = Joins{Starts: make([]int32, len(l.nodes)+1), Rows: make([]int32, atMostOneJoins+1)}
	}
	end, rivalsEnd := 0, int32(0)
	for i := range l.Variables() {
		if l.IsSet(i) {
			l.Set[l.starts[i]] = 1
		}
		for node := l.starts[i]; node < l.starts[i+1]; node++ {
			units := p.UnitsOf(int(l.nodes[node]))
			rows[end] = int32(i)
			for end++; len(units) > 0 && int(units[0]) < exact; units = units[1:] {
				rows[end] = rowOf[units[0]]
				end++
			}
			starts[node+1] = int32(end)
			if atMostOneJoins == 0 {
				continue
			}
			for _, unit := range units {
				l.AtMostOne.Rows[rivalsEnd] = rowOf[unit]
				rivalsEnd += 1 + rowOf[unit]>>31
			}
			l.AtMostOne.Starts[node+1] = rivalsEnd
		}
	}
	l.AtMostOne.Rows = l.AtMostOne.Rows[:rivalsEnd]
}

// numberRows replaces each unit's count of nodes by its row, from first on, or by -1 if
// it has fewer than least. It returns the end of the rows, and the sum of their counts.
func numberRows(members []int32, least int32, first int) (end, joins int) {
	end = first
	for unit, count := range members {
		members[unit] = -1
		if count >= least {
			members[unit], end, joins = int32(end), end+1, joins+int(count)
		}
	}
	return end, joins
}

func (l *Layout) bytes() int {
	words := cap(l.nodes) + cap(l.variables) + cap(l.starts) + len(l.firstValues) + len(l.Set)
	return 4 * (words + len(l.Exact.Starts) + len(l.Exact.Rows) + len(l.AtMostOne.Starts) + len(l.AtMostOne.Rows))
}

// Index returns the index of a node's candidate in the problem.
func (l *Layout) Index(node int) int { return int(l.nodes[node]) }

// Variables is the number of variables that have nodes.
func (l *Layout) Variables() int { return len(l.variables) }

// OfVariable returns the part of perNode that belongs to the i-th variable with nodes.
func (l *Layout) OfVariable(i int, perNode []float32) []float32 {
	return perNode[l.starts[i]:l.starts[i+1]]
}

// IsSet reports whether the i-th variable with nodes has only one.
func (l *Layout) IsSet(i int) bool { return l.starts[i+1]-l.starts[i] == 1 }

// Best returns the first most believed node of the i-th variable with nodes.
func (l *Layout) Best(i int, beliefs []float32) int {
	// The bits of probabilities sort as they do, and integers spare a branch that is hard to predict.
	var top uint32
	best := 0
	for node, belief := range l.OfVariable(i, beliefs) {
		if bits := math.Float32bits(belief); bits > top {
			top, best = bits, node
		}
	}
	return int(l.starts[i]) + best
}

// Softmax turns the nodes' logits into a distribution within each variable, in place.
func (l *Layout) Softmax(logits []float32) { kernel.SoftmaxEach(logits, l.starts) }

// bitSet has a bit for each candidate of a problem.
type bitSet []uint64

func newBitSet(length int) bitSet { return make(bitSet, (length+63)/64) }

func (s bitSet) has(index int) bool { return s[index>>6]>>(index&63)&1 != 0 }
func (s bitSet) add(index int)      { s[index>>6] |= 1 << (index & 63) }
func (s bitSet) remove(index int)   { s[index>>6] &^= 1 << (index & 63) }

// list returns the indices in order.
func (s bitSet) list() []int32 {
	count := 0
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	indices := make([]int32, 0, count)
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			indices = append(indices, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return indices
}
