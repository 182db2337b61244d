package eval

import (
	"math"
	"testing"
)

// The ends of a Wilson interval are the shares from which the one observed is 1.96 standard errors away.
func TestWilsonSolvesItsEquation(t *testing.T) {
	for _, trials := range []int{1, 7, 100, 2000} {
		for successes := range trials + 1 {
			share := ratio(successes, trials)
			low, high := wilson(successes, trials)
			if !(0 <= low && low <= share && share <= high && high <= 1 && low < high) {
				t.Fatalf("%d of %d: got %v to %v", successes, trials, low, high)
			}
			for _, end := range []float64{low, high} {
				if miss := math.Abs(share-end) - 1.959964*math.Sqrt(end*(1-end)/float64(trials)); math.Abs(miss) > 1e-6 {
					t.Fatalf("%d of %d: the end %v misses by %v", successes, trials, end, miss)
				}
			}
		}
	}
}
