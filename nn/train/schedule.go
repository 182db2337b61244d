package train

const (
	warmUpSteps = 50
	// flatShare of a run is at the full rate.
	flatShare = 0.3
	// finalShare of the rate is left at the end.
	finalShare = 0.005
)

// learningRate is the rate of a step, counted from 1, when done (0 to 1) of the
// run's budget is spent: a warm-up, a plateau, then a straight line down.
func learningRate(peak float64, step int, done float64) float64 {
	warmUp := min(1, float64(step)/warmUpSteps)
	return peak * warmUp * max(finalShare, min(1, (1-done)/(1-flatShare)))
}

// averageKeep is the share of the moving average of the weights that a step
// leaves. It starts low, so that a short run forgets its random start.
func averageKeep(step int) float32 {
	return min(0.99, float32(step)/float32(step+9))
}
