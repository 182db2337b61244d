package exact

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

// The prices of forced moves and of preparing clause learning, for each candidate and join of a problem.
const forcedWork, indexWork = 10, 30

// plainConflicts is how long a search keeps to the plain tactics of clause learning, unless the
// problem is large. They cost less at each step, which wins where there are few steps.
const plainConflicts = 2000

// clauses is clause learning as a method, but for its start. Its steps are conflicts.
type clauses struct {
	*cdcl.Solver
	// setup is the work that came before the solver's own.
	setup int
}

func (c *clauses) Next(conflicts, work int) (found, paused bool) {
	return c.Solver.Next(conflicts, work-c.setup)
}

func (c *clauses) effort() effort { return effort{c.Conflicts(), c.setup + c.Work(), c.Guesses()} }

// problemClauses is clause learning on any puzzle.
type problemClauses struct {
	clauses
	puzzle cover.Puzzle
	// graph, if set, says what must pair up, which allows proofs by counting.
	graph     *graph.Graph
	tuneAfter int
	// near has the values that guesses try first, if any.
	near cover.Solution
	remainder
	values cover.Solution
}

func (c *problemClauses) start() {
	c.remainder = remainderOf(c.puzzle.Problem())
	c.Solver, c.values = cdcl.New(cdcl.NewIndex(c.left)), make(cover.Solution, c.left.Variables())
	c.setup = forcedWork*sizeOf(c.whole) + indexWork*sizeOf(c.left)
	c.Start(openCandidates(c.left))
	if c.near != nil {
		c.Prefer(c.restrict(c.near))
	}
	c.TuneAfter = c.tuneAfter
	if c.whole.Candidates() >= largeProblem {
		c.TuneAfter = 0
	}
	if c.graph != nil {
		c.Pairings = sync.OnceValue(func() []cdcl.Pairing { return pairingsOf(c.graph, c.index) })
	}
}

func (c *problemClauses) Read(values cover.Solution) {
	c.Solver.Read(c.values)
	c.expand(values, c.values)
}

func sizeOf(p *cover.Problem) int { return p.Candidates() + p.Joins() }

// openCandidates lists the candidates that are not another value of a given.
func openCandidates(p *cover.Problem) []int32 {
	open := make([]int32, 0, p.Candidates())
	for v := range cover.Variable(p.Variables()) {
		from, to := p.Range(v)
		if value, given := p.Given(v); given {
			from, to = from+value, from+value+1
		}
		for index := from; index < to; index++ {
			open = append(open, int32(index))
		}
	}
	return open
}

// boardClauses is clause learning on the boards of a small graph, which share an index.
type boardClauses struct {
	clauses
	*task
	// countsPigeons allows proofs by counting.
	countsPigeons bool
	tuneAfter     int

	loaded *graph.Graph
	// digits has, for each cell, those that suit its cage, and taken has the givens of each unit.
	digits, taken []uint32
	candidates    int
	open          []int32
}

var indexOf = graph.Derived(func(g *graph.Graph) *cdcl.Index { return cdcl.NewIndex(g.Empty().Problem()) })

var pairingsOfGraph = graph.Derived(func(g *graph.Graph) []cdcl.Pairing { return pairingsOf(g, g.Empty().Problem().Index) })

var cageDigitsOf = graph.Derived(func(g *graph.Graph) []uint32 {
	digitsOf := slices.Repeat([]uint32{1<<g.Size() - 1}, g.Cells())
	for cage := range g.Cages() {
		var digits uint32
		for set := range g.CageSets(cage) {
			digits |= set
		}
		for cell := range g.Cage(cage) {
			digitsOf[cell] = digits
		}
	}
	return digitsOf
})

func (c *boardClauses) start() {
	open := c.load()
	c.Start(open)
	c.TuneAfter = c.tuneAfter
	if c.barredDigit != 0 {
		c.Exclude(cover.Variable(c.barredCell).Is(int(c.barredDigit) - 1))
	}
	if g := c.graph; c.countsPigeons {
		c.Pairings = func() []cdcl.Pairing { return pairingsOfGraph(g) }
	}
}

// load turns c to the task's graph, and returns the candidates that no given clashes with.
// That is a small part of the board, so the solver is spared most of its first singles.
func (c *boardClauses) load() (open []int32) {
	g := c.graph
	if c.loaded != g {
		p := g.Empty().Problem()
		c.loaded, c.digits, c.taken, c.candidates = g, cageDigitsOf(g), make([]uint32, g.Units()), p.Candidates()
		// The price is the same whether or not the index was at hand, so that no result depends on that.
		c.Solver, c.setup = cdcl.New(indexOf(g)), 0
		if !g.IsClassic() {
			c.setup = indexWork * sizeOf(p)
		}
	}
	clear(c.taken)
	for cell, digit := range c.puzzle {
		if digit != 0 {
			for unit := range g.AllUnitsOf(cell) {
				c.taken[unit] |= 1 << (digit - 1)
			}
		}
	}
	open = c.open[:0]
	for cell, digit := range c.puzzle {
		free := c.digits[cell]
		if digit != 0 {
			free &= 1 << (digit - 1)
		} else {
			for unit := range g.AllUnitsOf(cell) {
				free &^= c.taken[unit]
			}
		}
		for ; free != 0; free &= free - 1 {
			open = append(open, int32(cell*g.Size()+bits.TrailingZeros32(free)))
		}
	}
	for auxiliary := g.Cells() * g.Size(); auxiliary < c.candidates; auxiliary++ {
		open = append(open, int32(auxiliary))
	}
	c.open = open
	return open
}

// pairingsOf lists what must pair up on a board: the cells of each unit and cage with digits, and
// for each digit the rows, columns and regions with each other. numberOf gives the solver's
// index for a candidate, or -1 if it has none.
func pairingsOf(g *graph.Graph, numberOf func(cover.Candidate) int) []cdcl.Pairing {
	size := g.Size()
	seat := func(pairing cdcl.Pairing, cell, value, pigeon, hole int) cdcl.Pairing {
		if index := numberOf(cover.Variable(cell).Is(value)); index >= 0 {
			return append(pairing, cdcl.Seat{Candidate: int32(index), Pigeon: uint8(pigeon), Hole: uint8(hole)})
		}
		return pairing
	}
	withDigits := func(cells iter.Seq[int]) (pairing cdcl.Pairing) {
		for pigeon, cell := range slices.Collect(cells) {
			for value := range size {
				pairing = seat(pairing, cell, value, pigeon, value)
			}
		}
		return pairing
	}
	var pairings []cdcl.Pairing
	for unit := range g.Units() {
		pairings = append(pairings, withDigits(g.Unit(unit)))
	}
	for cage := range g.Cages() {
		pairings = append(pairings, withDigits(g.Cage(cage)))
	}
	for value := range size {
		var rowsToColumns, rowsToRegions, columnsToRegions cdcl.Pairing
		for cell := range g.Cells() {
			row, column, region := cell/size, cell%size, g.RegionOf(cell)
			rowsToColumns = seat(rowsToColumns, cell, value, row, column)
			if region >= 0 {
				rowsToRegions = seat(rowsToRegions, cell, value, row, region)
				columnsToRegions = seat(columnsToRegions, cell, value, column, region)
			}
		}
		pairings = append(pairings, rowsToColumns, rowsToRegions, columnsToRegions)
	}
	return pairings
}
