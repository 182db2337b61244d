package kernel

import "math"

// expFloor keeps the results of Exp, and their products, clear of denormals.
const expFloor = -30

// Exp replaces each x, which must not be above 0, by exp(max(x, -30)).
func Exp(x []float32) { best.exp(x) }

func expPlain(x []float32) {
	for i, value := range x {
		x[i] = float32(math.Exp(float64(max(value, expFloor))))
	}
}

// AddScaled adds scale times x to dst.
func AddScaled(dst, x []float32, scale float32) {
	require(len(dst) == len(x))
	best.addScaled(dst, x, scale)
}

func addScaledPlain(dst, x []float32, scale float32) {
	for i, value := range x {
		dst[i] += scale * value
	}
}

// Relu replaces each negative x by 0.
func Relu(x []float32) { best.relu(x) }

func reluPlain(x []float32) {
	for i, value := range x {
		x[i] = max(value, 0)
	}
}

// ReluBack sets the gradient dx from the gradient dy of Relu's result y.
func ReluBack(dx, dy, y []float32) {
	require(len(dx) == len(y) && len(dy) == len(y))
	best.reluBack(dx, dy, y)
}

func reluBackPlain(dx, dy, y []float32) {
	for i, value := range y {
		if value > 0 {
			dx[i] = dy[i]
		} else {
			dx[i] = 0
		}
	}
}
