package generate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

func TestAnEndlessClimbEndsWithItsContext(t *testing.T) {
	for _, size := range []int{9, 16} {
		g, _ := graph.OfSize(size)
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		if _, err := Generate(ctx, Recipe{Graph: g, Climbs: math.MaxInt32}, 0, 0); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("size %d: got %v", size, err)
		}
		cancel()
	}
}

func TestAPatternIsStirredIntoAnotherDisjointBoard(t *testing.T) {
	for _, size := range []int{12, 25} {
		g, _ := graph.NewVariant(size, "disjoint")
		c := generator{graph: g, solver: exact.Open(g), random: rand.New(rand.NewPCG(1, 2)), solution: make([]uint8, g.Cells())}
		if !c.fillFromPattern(t.Context()) {
			t.Fatalf("size %d has no pattern", size)
		}
		if board, _ := g.Board(c.solution); !board.Solves(g.Empty()) {
			t.Errorf("%v breaks a rule", board)
		}
		// In the pattern, a digit has the same neighbour in nearly every row.
		pairs := map[[2]uint8]bool{}
		for cell := 1; cell < g.Cells(); cell++ {
			pairs[[2]uint8(c.solution[cell-1:])] = true
		}
		if len(pairs) < g.Cells()/3 {
			t.Errorf("size %d has only %d pairs of neighbours", size, len(pairs))
		}
	}
}
