package eval

import "math"

// wilson returns the 95% Wilson score interval of a share. Unlike the normal
// approximation it stays useful at 0% and 100%.
func wilson(successes, trials int) (low, high float64) {
	if trials == 0 {
		return 0, 1
	}
	const z = 1.959963984540054
	n, p := float64(trials), ratio(successes, trials)
	centre := (p*n + z*z/2) / (n + z*z)
	half := z * math.Sqrt(p*(1-p)*n+z*z/4) / (n + z*z)
	// Rounding must not push an end past the share itself, or out of 0 to 1.
	return max(0, min(centre-half, p)), min(1, max(centre+half, p))
}

func ratio[Number int | float64](part Number, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
