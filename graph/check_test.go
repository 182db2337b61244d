package graph

import (
	"math/rand/v2"
	"testing"
)

func TestClashFreeAgreesWithFirstClash(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, shape := range [][2]int{{2, 2}, {2, 3}, {3, 2}, {3, 3}, {3, 4}, {2, 12}, {12, 2}, {5, 5}} {
		g := shaped(shape[0], shape[1])
		board := g.Empty()
		for range 2000 {
			next := board.With(random.IntN(g.Cells()), uint8(random.IntN(g.size+1)))
			clash := next.firstClash()
			if next.clashFree() != (clash == g.Cells()) {
				t.Fatalf("boxes of %v, %v: %v", shape, next, clash)
			}
			if clash == g.Cells() {
				board = next
			}
		}
	}
}
