package kernel

import "math"

func timesPlain(dst, a, b []float32) {
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

func addTimesPlain(dst, a, b []float32) {
	for i := range dst {
		dst[i] += a[i] * b[i]
	}
}

func plusPlain(dst, a, b []float32, scale float32) {
	for i := range dst {
		dst[i] = a[i] + scale*b[i]
	}
}

func rectifyPlain(dst, x []float32) {
	dst = dst[:len(x)]
	for i, value := range x {
		dst[i] = max(value, 0)
	}
}

func leak(x, sign, slope float32) float32 {
	if sign > 0 {
		return x
	}
	return slope * x
}

func leakPlain(dst, x, sign []float32, slope float32) {
	for i := range dst {
		dst[i] = leak(x[i], sign[i], slope)
	}
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(max(x, -expLimit))))) }
func tanh(x float32) float32    { return float32(math.Tanh(float64(x))) }

// These two take the gradient dy of a function's result y back through it.
func throughSigmoid(dy, y float32) float32 { return dy * y * (1 - y) }
func throughTanh(dy, y float32) float32    { return dy * (1 - y*y) }

func sigmoidPlain(dst, x []float32) {
	for i, value := range x {
		dst[i] = sigmoid(value)
	}
}

func sigmoidBackPlain(dx, dy, y []float32) {
	for i, value := range y {
		dx[i] = throughSigmoid(dy[i], value)
	}
}

func tanhPlain(dst, x []float32) {
	for i, value := range x {
		dst[i] = tanh(value)
	}
}

func tanhBackPlain(dx, dy, y []float32) {
	for i, value := range y {
		dx[i] = throughTanh(dy[i], value)
	}
}
