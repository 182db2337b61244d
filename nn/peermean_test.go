package nn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

func TestPeerMeanAgreesWithWalkingThePeers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, box := range [][2]int{{2, 2}, {2, 3}, {3, 2}, {3, 3}, {3, 4}, {5, 5}} {
		g, err := graph.New(box[0], box[1])
		if err != nil {
			t.Fatal(err)
		}
		mean := newPeerMean(g)
		for _, width := range []int{1, 10, 32} {
			x, got := kernel.NewMatrix(g.Cells(), width), kernel.NewMatrix(g.Cells(), width)
			for i := range x.Data {
				x.Data[i], got.Data[i] = rng.Float32(), rng.Float32()
			}
			mean.apply(got, x)
			for i, value := range got.Data {
				sum, count := x.Data[i], float32(1)
				for peer := range g.Peers(i / width) {
					sum, count = sum+x.Row(peer)[i%width], count+1
				}
				if want := sum / count; math.Abs(float64(value/want-1)) > 1e-5 {
					t.Fatalf("boxes of %v, width %d: number %d is %v, want %v", box, width, i, value, want)
				}
			}
		}
	}
}
