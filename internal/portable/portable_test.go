package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	check := func(name string, x, got, want, tolerance float64) {
		if got != want && !(math.Abs(got-want) <= tolerance*math.Abs(want)) && !(math.IsNaN(got) && math.IsNaN(want)) {
			t.Fatalf("%s of %v is %v, want %v", name, x, got, want)
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	xs := []float64{0, 1, -1, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for range 10000 {
		xs = append(xs, math.Ldexp(rng.Float64()-0.5, rng.IntN(30)-19)/1.5)
	}
	for _, x := range xs {
		check("Exp", x, Exp(x), math.Exp(x), 1e-15)
		check("Log", x, Log(x), math.Log(x), 1e-15)
		check("Pow", x, Pow(0.9, x), math.Pow(0.9, x), 1e-13)
		check("Pow", x, Pow(0, x), math.Pow(0, x), 0)
	}
}

func TestNormalDrawsWhatPackageRandDoes(t *testing.T) {
	ours, theirs := rand.New(rand.NewPCG(3, 4)), rand.New(rand.NewPCG(3, 4))
	for i := range 1000000 {
		if got, want := Normal(ours), theirs.NormFloat64(); float32(got) != float32(want) {
			t.Fatalf("draw %d is %v, want %v", i, got, want)
		}
	}
}
