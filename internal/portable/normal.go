package portable

import (
	"math"
	"math/rand/v2"
)

// Marsaglia and Tsang's ziggurat covers half of the bell with layers of equal
// area, of which layer 0 is the base and has the tail.
const (
	layers    = 128
	layerArea = 9.91256303526217e-3
	tailStart = 3.442619855899
)

type layer struct {
	// unit is its width over 2^31, and so many units of it lie wholly under the bell.
	unit   float32
	inside uint32
	// floor is the height of the bell at its width.
	floor float32
}

func bell(x float64) float64 { return Exp(-0.5 * x * x) }

var ziggurat = func() (z [layers]layer) {
	const units = 1 << 31
	width := tailStart
	baseWidth := layerArea / bell(width)
	z[0] = layer{float32(baseWidth / units), uint32(width / baseWidth * units), 1}
	for i := layers - 1; i > 0; i-- {
		above := 0.0
		if i > 1 {
			above = math.Sqrt(-2 * Log(layerArea/width+bell(width)))
		}
		z[i] = layer{float32(width / units), uint32(above / width * units), float32(bell(width))}
		width = above
	}
	return z
}()

// Normal draws what rng.NormFloat64 does on amd64, to within rounding.
func Normal(rng *rand.Rand) float64 {
	for {
		bits := rng.Uint64()
		units, i := int64(int32(bits)), bits>>32%layers
		l := &ziggurat[i]
		x := float64(float64(units) * float64(l.unit))
		if max(units, -units) < int64(l.inside) {
			return x
		}
		if i == 0 {
			return math.Copysign(tail(rng), x)
		}
		if l.floor+float32(float32(rng.Float64())*(ziggurat[i-1].floor-l.floor)) < float32(bell(x)) {
			return x
		}
	}
}

func tail(rng *rand.Rand) float64 {
	for {
		x := float64(-Log(rng.Float64()) * (1 / tailStart))
		if -2*Log(rng.Float64()) >= x*x {
			return tailStart + x
		}
	}
}
