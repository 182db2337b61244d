package exact

import (
	"context"
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

// learner is the method for any board: clause learning on its problem. It is set up only when it is needed.
type learner struct {
	*cdcl.Solver
	graph *graph.Graph
	// thorough allows proofs by counting. The generator goes without, since they would change what a budget proves.
	thorough bool

	compiled
	open  []int32
	taken []uint32
}

// compiled is what the boards of one graph share.
type compiled struct {
	index      *cdcl.Index
	candidates int
	// digits has, for each cell, those that suit its cage.
	digits []uint32
}

var compile = graph.Derived(func(g *graph.Graph) compiled {
	p := g.Empty().Problem()
	c := compiled{cdcl.NewIndex(p), p.Candidates(), slices.Repeat([]uint32{1<<g.Size() - 1}, g.Cells())}
	for cage := range g.Cages() {
		var digits uint32
		for set := range g.CageSets(cage) {
			digits |= set
		}
		for cell := range g.Cage(cage) {
			c.digits[cell] = digits
		}
	}
	return c
})

// load turns l to the graph, and returns the candidates that no given clashes with.
// That is a small part of the board, so the solver is spared most of its first singles.
func (l *learner) load(g *graph.Graph, puzzle []uint8) (open []int32) {
	if l.graph != g {
		l.graph, l.compiled, l.taken = g, compile(g), make([]uint32, g.Units())
		l.Solver = cdcl.New(l.index)
	}
	if l.Pigeonholes = nil; l.thorough {
		l.Pigeonholes = g
	}
	clear(l.taken)
	for cell, digit := range puzzle {
		if digit != 0 {
			for unit := range g.AllUnitsOf(cell) {
				l.taken[unit] |= 1 << (digit - 1)
			}
		}
	}
	open = l.open[:0]
	for cell, digit := range puzzle {
		free := l.digits[cell]
		if digit != 0 {
			free &= 1 << (digit - 1)
		} else {
			for unit := range g.AllUnitsOf(cell) {
				free &^= l.taken[unit]
			}
		}
		for ; free != 0; free &= free - 1 {
			open = append(open, int32(cell*g.Size()+bits.TrailingZeros32(free)))
		}
	}
	for auxiliary := len(puzzle) * g.Size(); auxiliary < l.candidates; auxiliary++ {
		open = append(open, int32(auxiliary))
	}
	l.open = open
	return open
}

func (l *learner) Start(g *graph.Graph, puzzle []uint8) {
	open := l.load(g, puzzle)
	l.Solver.Start(open)
}

func (l *learner) Exclude(cell int, digit uint8) {
	l.Solver.Exclude(cover.Variable(cell).Is(int(digit) - 1))
}

func (l *learner) Read(solution []uint8) {
	for cell := range solution {
		solution[cell] = uint8(bits.Len32(l.Live(cell)))
	}
}

func (l *learner) Candidates(cell int) int { return bits.OnesCount32(l.Live(cell)) }

func (l *learner) rating(ctx context.Context, g *graph.Graph, puzzle []uint8, limit int) (int, error) {
	open := l.load(g, puzzle)
	return l.Rating(ctx, open, limit)
}

func (l *learner) singlesSolve(g *graph.Graph, puzzle []uint8) bool {
	open := l.load(g, puzzle)
	return l.SinglesSolve(open)
}
