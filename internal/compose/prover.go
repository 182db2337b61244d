package compose

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/bitboard"
	"github.com/sudokugnn/sudokugnn/internal/general"
)

// maxRating is where the count of a rating stops: on large boards and variants it has no useful bound.
func maxRating(g *graph.Graph) int {
	if g.IsClassic() && g.Size() <= 9 {
		return math.MaxInt
	}
	return 100_000
}

// filling is what came of looking for a full board.
type filling int

const (
	filled filling = iota
	unfillable
	undecided
)

// prover is what composing asks of a solver. Once ctx has ended its answers
// mean nothing, so whoever uses them checks ctx afterwards.
type prover interface {
	// fill writes a random full board, if it finds one within budget dead ends.
	fill(ctx context.Context, random *rand.Rand, solution []uint8, budget int) filling
	// forces reports whether it is proved that no solution has another digit in a blank cell.
	forces(ctx context.Context, puzzle []uint8, cell int, digit uint8) bool
	singlesSolve(puzzle []uint8) bool
	rating(ctx context.Context, puzzle []uint8, limit int) int
}

// provers keeps the memory of the provers of classic graphs between puzzles.
var provers = graph.Derived(func(g *graph.Graph) *sync.Pool {
	return &sync.Pool{New: func() any {
		if g == graph.Classic() {
			return new(classicProver)
		}
		return newGeneralProver(g)
	}}
})

type classicBoard = [bitboard.Cells]uint8

type classicProver struct{ search bitboard.Search }

func (p *classicProver) fill(_ context.Context, random *rand.Rand, solution []uint8, _ int) filling {
	// The boxes on the diagonal share no unit, so any filling of them can be completed.
	var board classicBoard
	for box := range 3 {
		for i, d := range random.Perm(9) {
			board[30*box+i/3*9+i%3] = uint8(d + 1)
		}
	}
	p.search.Start().Load(&board)
	p.search.Next(math.MaxInt)
	p.search.Grid().Read((*classicBoard)(solution))
	return filled
}

func (p *classicProver) forces(_ context.Context, puzzle []uint8, cell int, digit uint8) bool {
	root := p.search.Start()
	root.Load((*classicBoard)(puzzle))
	root.Exclude(cell, digit)
	return p.search.Next(math.MaxInt) == bitboard.Exhausted
}

func (*classicProver) singlesSolve(puzzle []uint8) bool {
	return bitboard.SinglesSolve((*classicBoard)(puzzle))
}

func (*classicProver) rating(ctx context.Context, puzzle []uint8, limit int) int {
	rating, _ := bitboard.Rating(ctx, (*classicBoard)(puzzle), limit)
	return rating
}

type generalProver struct {
	solver *general.Solver
	budget int // dead ends for each proof
}

// largestProved is the largest size at which every proof on a classic board is taken to its end.
const largestProved = 12

// provesAll reports whether every proof on g is taken to its end.
func provesAll(g *graph.Graph) bool {
	return g.Size() <= 9 || g.IsClassic() && g.Size() <= largestProved
}

func newGeneralProver(g *graph.Graph) *generalProver {
	p := &generalProver{solver: general.New(g), budget: 100}
	switch {
	case provesAll(g):
		p.budget = math.MaxInt
	case g.IsClassic() && g.Size() <= 16:
		p.budget = 10_000
	}
	return p
}

func (p *generalProver) fill(ctx context.Context, random *rand.Rand, solution []uint8, budget int) filling {
	clear(solution)
	p.solver.Start(solution)
	p.solver.Shuffle(random)
	found, err := p.solver.Next(ctx, budget)
	switch {
	case err != nil:
		return undecided
	case !found:
		return unfillable
	}
	p.solver.Read(solution)
	return filled
}

func (p *generalProver) forces(ctx context.Context, puzzle []uint8, cell int, digit uint8) bool {
	p.solver.Start(puzzle)
	p.solver.Exclude(cell, digit)
	found, err := p.solver.Next(ctx, p.budget)
	return !found && err == nil
}

func (p *generalProver) singlesSolve(puzzle []uint8) bool { return p.solver.SinglesSolve(puzzle) }

func (p *generalProver) rating(ctx context.Context, puzzle []uint8, limit int) int {
	rating, _ := p.solver.Rating(ctx, puzzle, limit)
	return rating
}
