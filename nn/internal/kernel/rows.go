package kernel

import "math"

// Norm scales each row of x to a root mean square of 1, and keeps the factors in scale.
// It goes in three passes: in one, each row would wait for its own square root and division.
func Norm(x Matrix, scale []float32) {
	sumSquares(scale, x)
	inverseRoot(scale, 1/float32(x.Cols))
	scaleEachRow(x, scale)
}

// NormBack sets the gradient dx from the gradient dy of Norm's result y.
func NormBack(dx, dy, y Matrix, scale []float32) { normRowsBack(dx, dy, y, scale, 1/float32(y.Cols)) }

// inner adds four products a pass, so as not to wait on each addition.
func inner(a, b []float32) (sum float32) {
	b = b[:len(a)]
	j := 0
	for ; j < len(a)-3; j += 4 {
		sum += a[j]*b[j] + a[j+1]*b[j+1] + (a[j+2]*b[j+2] + a[j+3]*b[j+3])
	}
	for ; j < len(a); j++ {
		sum += a[j] * b[j]
	}
	return sum
}

func dotPlain(dst []float32, x Matrix, v []float32) {
	for i := range dst {
		dst[i] = inner(x.Row(i), v)
	}
}

func sumSquaresPlain(dst []float32, x Matrix) {
	for i := range dst {
		dst[i] = inner(x.Row(i), x.Row(i))
	}
}

func inverseRootPlain(x []float32, scale float32) {
	for i, value := range x {
		x[i] = 1 / float32(math.Sqrt(float64(scale*value+1e-5)))
	}
}

func scaleEachRowPlain(x Matrix, scale []float32) {
	for i, factor := range scale {
		Scale(x.Row(i), factor)
	}
}

func normRowsBackPlain(dx, dy, y Matrix, scale []float32, share float32) {
	for i, factor := range scale {
		dxRow, dyRow, yRow := dx.Row(i), dy.Row(i), y.Row(i)
		along := share * inner(dyRow, yRow)
		for j := range dxRow {
			dxRow[j] = factor * (dyRow[j] - along*yRow[j])
		}
	}
}
