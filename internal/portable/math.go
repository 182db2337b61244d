// Package portable has functions that give equal bits on every processor.
//
// Those of package math do not: some are assembly, and in the others the compiler
// fuses x*y + z where it can. Here each product is converted, which forbids that.
package portable

import "math"

// ln 2 in two parts, of which the first has exact products with every exponent.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// polynomial has its coefficients from the highest power down.
func polynomial(x float64, coefficients ...float64) (sum float64) {
	for _, coefficient := range coefficients {
		sum = float64(sum*x) + coefficient
	}
	return sum
}

// Exp returns e to the power x. It splits x into n ln 2 + r, and sums the Taylor series of exp(r).
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -800), 800)
	n := math.Round(x * math.Log2E)
	r := x - float64(n*ln2High) - float64(n*ln2Low)
	return math.Ldexp(polynomial(r, 1./6227020800, 1./479001600, 1./39916800, 1./3628800, 1./362880, 1./40320,
		1./5040, 1./720, 1./120, 1./24, 1./6, 1./2, 1, 1), int(n))
}

// Log returns the natural logarithm. It splits x into 2^n m with m near 1, and
// sums the series of 2 artanh((m-1) / (m+1)).
func Log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x)
	}
	m, n := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, n = float64(2*m), n-1
	}
	s := (m - 1) / (m + 1)
	series := polynomial(s*s, 2./21, 2./19, 2./17, 2./15, 2./13, 2./11, 2./9, 2./7, 2./5, 2./3, 2)
	return float64(s*series) + float64(float64(n)*math.Ln2)
}

// Pow returns x to the power y, for an x that is not negative.
func Pow(x, y float64) float64 {
	if y == 0 {
		return 1
	}
	return Exp(y * Log(x))
}

// Scramble is a step of the generator SplitMix64. It takes neighbouring numbers far apart.
func Scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
