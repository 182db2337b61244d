package train

// learningRate is the rate of a step, counted from 1, when done (0 to below 1) of
// the run's budget is spent: a warm-up, a plateau, then a straight line down.
func (r *Recipe) learningRate(step int, done float64) float64 {
	warmUp := min(1, float64(step)/float64(r.WarmUpSteps))
	return r.Rate * warmUp * max(r.FinalShare, min(1, (1-done)/(1-r.FlatShare)))
}

// averageKeep is the share of the moving average of the weights that a step
// leaves. It starts low, so that a short run forgets its random start.
func (r *Recipe) averageKeep(step int) float32 {
	return min(float32(r.AverageKeep), float32(step)/float32(step+9))
}
