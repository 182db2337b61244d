package kernel

import (
	"math"

	"github.com/sudokugnn/sudokugnn/internal/portable"
)

// Softmax replaces logits by their probabilities, and returns their logsumexp.
func Softmax(logits []float32) float64 {
	top := subtractTop(logits)
	Exp(logits)
	return float64(top) + portable.Log(float64(Normalize(logits)))
}

// SoftmaxEach is a softmax within each group, logits[starts[i]:starts[i+1]]. One call of
// Exp serves them all, since a group is shorter than a vector.
func SoftmaxEach(logits []float32, starts []int32) {
	for i := range len(starts) - 1 {
		subtractTop(logits[starts[i]:starts[i+1]])
	}
	Exp(logits)
	for i := range len(starts) - 1 {
		Normalize(logits[starts[i]:starts[i+1]])
	}
}

func subtractTop(x []float32) float32 {
	// Integers find the greatest sooner than Go's max of floats, which must mind NaN and -0.
	ordered := func(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }
	greatest := int32(math.MinInt32)
	for _, value := range x {
		greatest = max(greatest, ordered(int32(math.Float32bits(value))))
	}
	top := math.Float32frombits(uint32(ordered(greatest)))
	for i := range x {
		x[i] -= top
	}
	return top
}

// Normalize scales x to add up to 1, and returns its former sum.
func Normalize(x []float32) (sum float32) {
	for _, value := range x {
		sum += value
	}
	Scale(x, 1/sum)
	return sum
}

// Scale multiplies x by a factor.
func Scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}
