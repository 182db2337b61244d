package details

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// mcNemar is the exact two-sided test: the chance that fair coins split the
// puzzles that only one side solved at least so unevenly.
func mcNemar(onlyFirst, onlySecond int) float64 {
	n, fewer := float64(onlyFirst+onlySecond), float64(min(onlyFirst, onlySecond))
	if 2*fewer+1 >= n {
		return 1
	}
	// The tail is summed in units of its largest term, which alone needs logarithms.
	tail := 0.0
	for k, term := fewer, 1.0; term > 1e-20; k-- {
		tail += term
		term *= k / (n - k + 1)
	}
	return math.Exp(combin.LogGeneralizedBinomial(n, fewer) - n*math.Ln2 + math.Log(2*tail))
}

// welch is the two-sided t-test for two samples of unequal variance. It needs
// two values on each side, and some spread.
func welch(a Spread, countA int, b Spread, countB int) (p float64, ok bool) {
	if min(countA, countB) < 2 || *a.Deviation+*b.Deviation == 0 {
		return 0, false
	}
	deviationA, deviationB := *a.Deviation, *b.Deviation
	varianceA, varianceB := deviationA*deviationA/float64(countA), deviationB*deviationB/float64(countB)
	variance := varianceA + varianceB
	freedom := variance * variance / (varianceA*varianceA/float64(countA-1) + varianceB*varianceB/float64(countB-1))
	return 2 * distuv.StudentsT{Sigma: math.Sqrt(variance), Nu: freedom}.CDF(-math.Abs(a.Mean-b.Mean)), true
}

// Ratio is the second side's mean rounds over the first's, with its 95% interval.
type Ratio struct {
	Ratio float64 `json:"ratio"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

const resamples = 2000

// roundsRatio takes its interval from the percentiles of a bootstrap. Each
// resample draws the puzzles, the same for both sides, and each side's files.
func roundsRatio(ctx context.Context, first, second []*File, seed uint64) *Ratio {
	for _, file := range slices.Concat(first, second) {
		if !slices.ContainsFunc(file.outcomes, func(o outcome) bool { return o.rounds > 0 }) {
			return nil
		}
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	draws := make([]int32, len(first[0].outcomes)) // how often each puzzle is in the resample
	meanOf := func(files []*File) float64 {
		total := 0
		for range files {
			for i, o := range files[rng.IntN(len(files))].outcomes {
				total += int(draws[i]) * o.rounds
			}
		}
		return float64(total) / float64(len(files))
	}
	ratios := make([]float64, resamples)
	for i := 0; i < resamples && ctx.Err() == nil; i++ {
		clear(draws)
		for range draws {
			draws[rng.IntN(len(draws))]++
		}
		ratios[i] = meanOf(second) / max(meanOf(first), 1) // forced moves may solve a whole resample
	}
	slices.Sort(ratios)
	return &Ratio{
		Ratio: sideOf(second).MeanRounds.Mean / sideOf(first).MeanRounds.Mean,
		Low:   stat.Quantile(0.025, stat.Empirical, ratios, nil), High: stat.Quantile(0.975, stat.Empirical, ratios, nil),
	}
}
