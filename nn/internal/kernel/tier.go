package kernel

// tier is one implementation of every kernel.
type tier struct {
	multiply   func(p product)
	exp        func(x []float32)
	addScaled  func(dst, x []float32, scale float32)
	relu       func(x []float32)
	reluBack   func(dx, dy, y []float32)
	dot        func(dst, x, v []float32, rows, width int)
	pool       func(sums, x, weight []float32, units []Units, width int)
	poolBack   func(dx, dWeight, dSums, x, weight []float32, units []Units, width int)
	spread     func(dst, messages, inputs, weights []float32, units []Units, width int)
	spreadBack func(dMessages, dDst []float32, units []Units, width int)
	gate       func(dst, z []float32, rows, width int)
	gateBack   func(dz, dDst, z []float32, rows, width int)
	norm       func(x, scale []float32, rows, width int)
	normBack   func(dx, dy, y, scale []float32, rows, width int)
}

var plain = tier{
	multiply: multiplyPlain, exp: expPlain, addScaled: addScaledPlain, relu: reluPlain, reluBack: reluBackPlain,
	dot: dotPlain, pool: poolPlain, poolBack: poolBackPlain, spread: spreadPlain, spreadBack: spreadBackPlain,
	gate: gatePlain, gateBack: gateBackPlain, norm: normPlain, normBack: normBackPlain,
}

// best is the fastest tier that this processor runs.
var best = &plain

// lanes is the number of float32s in a vector register.
const lanes = 8

// forWidth returns the tier for rows of a width: assembly works on whole vectors.
func forWidth(width int) *tier {
	if width%lanes != 0 {
		return &plain
	}
	return best
}
