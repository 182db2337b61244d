package ops

import (
	"math"
	"math/rand/v2"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// TrainingSeed names the input that marks an expression as one for training.
// It holds two whole numbers below 2^24, which seed [Builder.Dropout].
const TrainingSeed = "training seed"

// Dropout sets a random share of the numbers of x to zero, and scales the rest
// to keep the mean. Equal seeds drop the same numbers, and each Dropout of an
// expression drops its own. Without the input [TrainingSeed], it is x itself.
func (b *Builder) Dropout(x *gorgonia.Node, share float64) *gorgonia.Node {
	c := b.begin("Dropout", x)
	c.require(share >= 0 && share < 1, "the share must be at least 0 and below 1, not %v", share)
	if !c.ok() {
		return nil
	}
	seeds := x.Graph().ByName(TrainingSeed)
	if len(seeds) == 0 || share == 0 {
		return x
	}
	c = b.begin("Dropout", x, seeds[0])
	c.shaped("the seed", seeds[0], 2)
	stream, threshold := uint64(len(x.Graph().AllNodes())), uint64(share*math.MaxUint32)
	factors, kept := make([]float32, sizeOf(x.Shape())), float32(1/(1-share))
	return c.apply(Func{
		Shape: x.Shape(),
		Forward: func(out []float32, in [][]float32) {
			rng := rand.NewPCG(uint64(in[1][0])<<24|uint64(in[1][1]), stream)
			for i := range factors {
				factors[i] = kept * float32((threshold-1-rng.Uint64()>>32)>>63) // a branch here could not be predicted
			}
			kernel.Times(out, in[0], factors)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			clear(dIn[1])
			if dIn[0] != nil {
				kernel.Times(dIn[0], dOut, factors)
			}
		},
	})
}
