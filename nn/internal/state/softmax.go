package state

import (
	"math"

	"github.com/sudokugnn/sudokugnn/internal/portable"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Softmax replaces logits by their probabilities, and returns their logsumexp.
func Softmax(logits []float32) float64 {
	top := subtractMax(logits)
	kernel.Exp(logits)
	return float64(top) + portable.Log(float64(normalize(logits)))
}

func subtractMax(x []float32) float32 {
	top := x[0]
	for _, value := range x[1:] {
		top = max(top, value)
	}
	for i := range x {
		x[i] -= top
	}
	return top
}

// normalize scales x to add up to 1, and returns its former sum.
func normalize(x []float32) (sum float32) {
	for _, value := range x {
		sum += value
	}
	scale := 1 / sum
	for i := range x {
		x[i] *= scale
	}
	return sum
}

// mostLikely is Argmax for probabilities. Their bits sort as they do, which spares a branch that is hard to predict.
func mostLikely(p []float32) (best int) {
	var top uint32
	for i, value := range p {
		if bits := math.Float32bits(value); bits > top {
			top, best = bits, i
		}
	}
	return best
}

// Argmax returns the first place of the greatest value.
func Argmax(x []float32) (best int) {
	for i, value := range x {
		if value > x[best] {
			best = i
		}
	}
	return best
}
