package kernel

import "math"

// In each of these kernels, the result may be one of the operands.

// Times sets dst = a * b.
func Times(dst, a, b []float32) {
	require(len(a) == len(dst) && len(b) == len(dst))
	timesPlain(dst, a, b)
}

func timesPlain(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

// AddTimes adds a * b to dst.
func AddTimes(dst, a, b []float32) {
	require(len(a) == len(dst) && len(b) == len(dst))
	addTimesPlain(dst, a, b)
}

func addTimesPlain(dst, a, b []float32) {
	for i := range dst {
		dst[i] += a[i] * b[i]
	}
}

// Plus sets dst = a + scale * b.
func Plus(dst, a, b []float32, scale float32) {
	require(len(a) == len(dst) && len(b) == len(dst))
	plusPlain(dst, a, b, scale)
}

func plusPlain(dst, a, b []float32, scale float32) {
	for i := range dst {
		dst[i] = a[i] + scale*b[i]
	}
}

// Leak sets dst to x where sign is above 0, and to slope * x elsewhere. It is
// both the leaky ReLU and its gradient.
func Leak(dst, x, sign []float32, slope float32) {
	require(len(x) == len(dst) && len(sign) == len(dst))
	leakPlain(dst, x, sign, slope)
}

func leakPlain(dst, x, sign []float32, slope float32) {
	for i := range dst {
		if sign[i] > 0 {
			dst[i] = x[i]
		} else {
			dst[i] = slope * x[i]
		}
	}
}

// Sigmoid sets dst = 1 / (1 + exp(-x)).
func Sigmoid(dst, x []float32) {
	require(len(x) == len(dst))
	sigmoidPlain(dst, x)
}

func sigmoidPlain(dst, x []float32) {
	for i, value := range x {
		dst[i] = float32(1 / (1 + math.Exp(-float64(max(value, -expLimit)))))
	}
}

// SigmoidBack sets the gradient dx from the gradient dy of Sigmoid's result y.
func SigmoidBack(dx, dy, y []float32) {
	require(len(dy) == len(dx) && len(y) == len(dx))
	sigmoidBackPlain(dx, dy, y)
}

func sigmoidBackPlain(dx, dy, y []float32) {
	for i, value := range y {
		dx[i] = dy[i] * value * (1 - value)
	}
}

// Tanh sets dst = tanh(x).
func Tanh(dst, x []float32) {
	require(len(x) == len(dst))
	tanhPlain(dst, x)
}

func tanhPlain(dst, x []float32) {
	for i, value := range x {
		dst[i] = float32(math.Tanh(float64(value)))
	}
}

// TanhBack sets the gradient dx from the gradient dy of Tanh's result y.
func TanhBack(dx, dy, y []float32) {
	require(len(dy) == len(dx) && len(y) == len(dx))
	tanhBackPlain(dx, dy, y)
}

func tanhBackPlain(dx, dy, y []float32) {
	for i, value := range y {
		dx[i] = dy[i] * (1 - value*value)
	}
}
