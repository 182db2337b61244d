package exact

import (
	"context"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

// learner is the method for any board: clause learning. It is set up only when it is needed.
type learner struct {
	*cdcl.Solver
	graph *graph.Graph
	// thorough allows proofs by counting. The generator goes without, since they would change what a budget proves.
	thorough bool
}

func (l *learner) use(g *graph.Graph) {
	if l.graph != g {
		l.graph, l.Solver = g, cdcl.New(g)
	}
	l.Pigeonholes = l.thorough
}

func (l *learner) Start(g *graph.Graph, puzzle []uint8) {
	l.use(g)
	l.Solver.Start(puzzle)
}

func (l *learner) rating(ctx context.Context, g *graph.Graph, puzzle []uint8, limit int) (int, error) {
	l.use(g)
	return l.Rating(ctx, puzzle, limit)
}

func (l *learner) singlesSolve(g *graph.Graph, puzzle []uint8) bool {
	l.use(g)
	return l.SinglesSolve(puzzle)
}
