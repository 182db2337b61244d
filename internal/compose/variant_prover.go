package compose

import (
	"context"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/pencil"
)

// pencilBudget is how many guesses a proof gets before the general solver takes
// it over, or before a killer's cages count as too loose.
const pencilBudget = 300

// variantProver is for graphs that may last for one step of one puzzle. It sets
// up the general solver only when it must.
type variantProver struct {
	graph   *graph.Graph
	pencil  pencil.Solver
	learner *generalProver // nil, or for graph
}

func (p *variantProver) general() *generalProver {
	if p.learner == nil {
		p.learner = newGeneralProver(p.graph)
	}
	return p.learner
}

func (p *variantProver) fill(ctx context.Context, random *rand.Rand, solution []uint8, budget int) filling {
	return p.general().fill(ctx, random, solution, budget)
}

func (p *variantProver) forces(ctx context.Context, puzzle []uint8, cell int, digit uint8) bool {
	if pencil.Suits(p.graph) {
		p.pencil.Start(p.graph, puzzle)
		p.pencil.Exclude(cell, digit)
		if found, err := p.pencil.Next(ctx, pencilBudget); err == nil {
			return !found
		}
	}
	return p.general().forces(ctx, puzzle, cell, digit)
}

func (p *variantProver) singlesSolve(puzzle []uint8) bool { return p.general().singlesSolve(puzzle) }

func (p *variantProver) rating(ctx context.Context, puzzle []uint8, limit int) int {
	return p.general().rating(ctx, puzzle, limit)
}

// doubts returns no cells if it proves that a killer has no solution but the one
// given, by singles if so asked. If it finds another, it returns the cells that
// differ. Otherwise it returns the cells that deduction leaves open, and the
// number of their candidates.
func (p *variantProver) doubts(ctx context.Context, puzzle, solution []uint8, bySingles bool) (cells []int, open int) {
	if bySingles || !pencil.Suits(p.graph) {
		p.singlesSolve(puzzle)
		return openCells(len(puzzle), p.general().solver.Candidates)
	}
	other := make([]uint8, len(puzzle))
	p.pencil.Start(p.graph, puzzle)
	for len(cells) == 0 {
		found, err := p.pencil.Next(ctx, pencilBudget)
		if err != nil {
			p.pencil.Deduce(p.graph, puzzle)
			return openCells(len(puzzle), p.pencil.Candidates)
		}
		if !found {
			break
		}
		p.pencil.Read(other)
		for cell := range other {
			if other[cell] != solution[cell] {
				cells = append(cells, cell)
			}
		}
	}
	return cells, 0
}

func openCells(all int, candidates func(cell int) int) (cells []int, open int) {
	for cell := range all {
		if count := candidates(cell); count > 1 {
			cells, open = append(cells, cell), open+count
		}
	}
	return cells, open
}
