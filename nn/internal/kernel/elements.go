package kernel

import "math"

// expLimit keeps the results of Exp, their inverses and their products clear of denormals.
const expLimit = 30

func expPlain(x []float32) {
	for i, value := range x {
		x[i] = float32(math.Exp(float64(min(max(value, -expLimit), expLimit))))
	}
}

func logPlain(x []float32) {
	for i, value := range x {
		x[i] = float32(math.Log(float64(value)))
	}
}

func addScaledPlain(dst, x []float32, scale float32) {
	dst = dst[:len(x)]
	for i, value := range x {
		dst[i] += scale * value
	}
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
