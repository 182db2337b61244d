package details

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The values are scipy.stats.binomtest(a, a+b).pvalue.
func TestMcNemarAgreesWithSciPy(t *testing.T) {
	for _, test := range []struct {
		a, b int
		want float64
	}{
		{0, 0, 1}, {0, 1, 1}, {3, 3, 1}, {3, 4, 1}, {0, 5, 0.0625}, {2, 12, 0.012939453125}, {25, 10, 0.016673847800120715},
		{0, 1000, 1.8665272370064378e-301}, {10, 1200, 0}, {480, 520, 0.2174482932041415}, {1000, 1300, 4.28740900211522e-10},
		{49500, 50500, 0.0015823598788515154}, {499000, 501000, 0.0456082998653896}, {4990000, 5010000, 2.5448004911550766e-10},
	} {
		if got := mcNemar(test.a, test.b); !(math.Abs(got-test.want) <= 1e-7*test.want+1e-320) || got != mcNemar(test.b, test.a) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

// The value is scipy.stats.ttest_ind(a, b, equal_var=False).pvalue.
func TestWelchAgreesWithSciPy(t *testing.T) {
	a, b := spreadOf([]float64{0.9, 0.8, 0.85}), spreadOf([]float64{0.5, 0.7, 0.65, 0.4})
	if got, ok := welch(a, 3, b, 4); !ok || math.Abs(got-0.018596215564230797) > 1e-12 {
		t.Errorf("got %v, %v", got, ok)
	}
	if got, ok := welch(spreadOf([]float64{0.1, 0.1, 0.1}), 3, spreadOf([]float64{0.7, 0.7, 0.7}), 3); ok {
		t.Errorf("without any spread: got %v", got)
	}
}

func fileOfRounds(puzzles int, rounds func(puzzle int) int) *File {
	file := new(File)
	for puzzle := range puzzles {
		file.outcomes = append(file.outcomes, outcome{rounds: rounds(puzzle)})
	}
	return file
}

func TestBootstrapKeepsPuzzlesPaired(t *testing.T) {
	first, second := fileOfRounds(50, func(i int) int { return 1 + i*i }), fileOfRounds(50, func(i int) int { return 2 + 2*i*i })
	if got := roundsRatio(t.Context(), []*File{first}, []*File{second}, 0); *got != (Ratio{2, 2, 2}) {
		t.Errorf("got %+v", got)
	}
	// The spread between seeds counts too.
	if got := roundsRatio(t.Context(), []*File{first}, []*File{first, second}, 0); *got != (Ratio{1.5, 1, 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestBootstrapIsSeededAndAsWideAsTheStandardErrorSays(t *testing.T) {
	const puzzles = 400
	rng := rand.New(rand.NewPCG(1, 1))
	first := []*File{fileOfRounds(puzzles, func(int) int { return 100 })}
	second := []*File{fileOfRounds(puzzles, func(int) int { return 1 + rng.IntN(200) })}
	got, want := roundsRatio(t.Context(), first, second, 1), 2*1.96*(2/math.Sqrt(12))/math.Sqrt(puzzles)
	if width := got.High - got.Low; math.Abs(width/want-1) > 0.1 || got.Low > got.Ratio || got.High < got.Ratio {
		t.Errorf("got %+v, want a width of %v", got, want)
	}
	if *got != *roundsRatio(t.Context(), first, second, 1) || *got == *roundsRatio(t.Context(), first, second, 2) {
		t.Error("the seed does not decide the interval")
	}
}
