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

// maxRating is where the count of a rating stops: on large boards it has no useful bound.
func maxRating(g *graph.Graph) int {
	if g.Size() <= 9 {
		return math.MaxInt
	}
	return 100_000
}

// prover is what composing asks of a solver. Once ctx has ended its answers
// mean nothing, so whoever uses them checks ctx afterwards.
type prover interface {
	// fill writes a random full board.
	fill(ctx context.Context, random *rand.Rand, solution []uint8)
	// forces reports whether it is proved that no solution has another digit in a blank cell.
	forces(ctx context.Context, puzzle []uint8, cell int, digit uint8) bool
	singlesSolve(puzzle []uint8) bool
	rating(ctx context.Context, puzzle []uint8, limit int) int
}

var provers sync.Map // of *graph.Graph to a *sync.Pool of provers

// proverFor lends a prover until release is called.
func proverFor(g *graph.Graph) (p prover, release func()) {
	known, ok := provers.Load(g)
	if !ok {
		known, _ = provers.LoadOrStore(g, &sync.Pool{New: func() any {
			if g == graph.Classic() {
				return new(classicProver)
			}
			return &generalProver{general.New(g), proofBudget(g.Size())}
		}})
	}
	pool := known.(*sync.Pool)
	p = pool.Get().(prover)
	return p, func() { pool.Put(p) }
}

type classicBoard = [bitboard.Cells]uint8

type classicProver struct{ search bitboard.Search }

func (p *classicProver) fill(_ context.Context, random *rand.Rand, solution []uint8) {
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

// largestProved is the largest size at which every proof is taken to its end.
const largestProved = 12

func proofBudget(size int) int {
	switch {
	case size <= largestProved:
		return math.MaxInt
	case size <= 16:
		return 10_000
	}
	return 100
}

func (p *generalProver) fill(ctx context.Context, random *rand.Rand, solution []uint8) {
	clear(solution)
	p.solver.Start(solution)
	p.solver.Shuffle(random)
	if found, _ := p.solver.Next(ctx, math.MaxInt); found {
		p.solver.Read(solution)
	}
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
