// Package cover states the rules of a graph as an exact cover, for the general
// solver and the networks alike.
//
// A variable takes exactly one of its nodes, and a unit must hold exactly one
// chosen node. A cell is a variable, and its nodes are its digits. Each unit of
// the graph is a unit here for each digit. A cage is a variable too, whose
// nodes are the sets of digits that have its size and sum. It has a unit for
// each digit that some set has: its cells with that digit, and the sets that
// lack it. So sums need no arithmetic.
package cover

import (
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Cover is the exact cover of one graph. It is shared, so it must not be changed.
//
// The nodes are cell*Size + digit-1, and then each cage's sets. The variables
// are the cells, and then the cages. The units are unit*Size + digit-1 for the
// graph's units, and then each cage's.
type Cover struct {
	Size, Cells int
	// Units is the number of units. Variables are not counted among them.
	Units int
	// The nodes of variable v are NodeStarts[v] up to NodeStarts[v+1].
	NodeStarts []int32
	// The units of node n are NodeUnits[UnitStarts[n]:UnitStarts[n+1]], in ascending order.
	UnitStarts, NodeUnits []int32
	// Sets[i] has the digits of node Cells*Size + i, with bit 0 for the digit 1.
	Sets []uint32
	// CageDigits has, for each cage, the digits that some set has. Its cells
	// still have nodes for the others, which are in no solution.
	CageDigits []uint32
}

var covers = graph.Derived(build)

// Of returns the cover of g, which is made once and freed with g.
func Of(g *graph.Graph) *Cover { return covers(g) }

// Nodes is the number of nodes.
func (c *Cover) Nodes() int { return len(c.UnitStarts) - 1 }

// Variables is the number of variables.
func (c *Cover) Variables() int { return len(c.NodeStarts) - 1 }

// UnitsOf returns the units of a node.
func (c *Cover) UnitsOf(node int) []int32 {
	return c.NodeUnits[c.UnitStarts[node]:c.UnitStarts[node+1]]
}

// VariableOf returns the variable that a node belongs to.
func (c *Cover) VariableOf(node int) int {
	if node < c.Cells*c.Size {
		return node / c.Size
	}
	next, _ := slices.BinarySearch(c.NodeStarts, int32(node+1))
	return next - 1
}

func build(g *graph.Graph) *Cover {
	size, cells := g.Size(), g.Cells()
	c := &Cover{Size: size, Cells: cells, Units: g.Units() * size,
		NodeStarts: make([]int32, 0, cells+g.Cages()+1), CageDigits: make([]uint32, g.Cages())}
	for cell := range cells + 1 {
		c.NodeStarts = append(c.NodeStarts, int32(cell*size))
	}
	firstUnits := make([]int, g.Cages())
	for cage := range firstUnits {
		for set := range g.CageSets(cage) {
			c.Sets = append(c.Sets, set)
			c.CageDigits[cage] |= set
		}
		c.NodeStarts = append(c.NodeStarts, int32(cells*size+len(c.Sets)))
		firstUnits[cage] = c.Units
		c.Units += bits.OnesCount32(c.CageDigits[cage])
	}

	c.UnitStarts = make([]int32, 1, cells*size+len(c.Sets)+1)
	c.NodeUnits = make([]int32, 0, (c.Units+len(c.Sets))*size)
	// finish ends a node, after joining it to a cage's unit for each of digits.
	finish := func(cage int, digits uint32) {
		for ; digits != 0; digits &= digits - 1 {
			below := c.CageDigits[cage] & (digits&-digits - 1)
			c.NodeUnits = append(c.NodeUnits, int32(firstUnits[cage]+bits.OnesCount32(below)))
		}
		c.UnitStarts = append(c.UnitStarts, int32(len(c.NodeUnits)))
	}
	var units []int
	for cell := range cells {
		units = slices.AppendSeq(units[:0], g.AllUnitsOf(cell))
		cage, digits := g.CageOf(cell), uint32(0)
		if cage >= 0 {
			digits = c.CageDigits[cage]
		}
		for d := range size {
			for _, unit := range units {
				c.NodeUnits = append(c.NodeUnits, int32(unit*size+d))
			}
			finish(cage, digits&(1<<d))
		}
	}
	for cage, digits := range c.CageDigits {
		for node := c.NodeStarts[cells+cage]; node < c.NodeStarts[cells+cage+1]; node++ {
			finish(cage, digits&^c.Sets[int(node)-cells*size])
		}
	}
	return c
}
