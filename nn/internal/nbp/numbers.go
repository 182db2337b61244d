package nbp

import "math"

// tiny stands for 0 where a decay towards 0 would end in denormal numbers, which are slow.
const tiny = 1e-6

// Fetching a number for a join costs more than all the arithmetic on it. So a second number rides along
// as a tag in the lowest 12 bits: a logit carries its belief, and a message what its unit says.
const (
	tagBits = 1<<12 - 1
	// A tag counts a belief in these parts of 1, and what a unit says in these.
	beliefParts, saysParts = 2047, 256
	// padding is the logit of a join that only fills up its block. Its tag is 0.
	padding = -128
)

// rounder leaves the nearest whole number in the lowest bits of what it is added to.
const rounder = 3 << 22

func asTag(x float32) float32 { return math.Float32frombits(math.Float32bits(x+rounder) & tagBits) }

func tagged(x, tag float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&^tagBits | math.Float32bits(tag))
}

func tagOf(x float32) float32 { return float32(int32(math.Float32bits(x)<<20) >> 20) }

func withBelief(logit float32) float32 {
	odds := exp(logit)
	return tagged(logit, asTag(odds*beliefParts/(odds+1)))
}

func beliefOf(logit float32) float32 { return tagOf(logit) * (1. / beliefParts) }

func saying(x float32) float32 { return asTag(clamp(x*saysParts, 2047)) }

func saidBy(message float32) float32 { return tagOf(message) * (1. / saysParts) }

// exp is good to four digits. It splits x into n ln 2 + r, and multiplies 2^n by a cubic in r.
func exp(x float32) float32 {
	rounded := x*math.Log2E + (rounder + 127)
	r := x - (rounded-(rounder+127))*math.Ln2
	return (((0.165668*r+0.504963)*r+1.000164)*r + 0.999928) * math.Float32frombits(math.Float32bits(rounded)<<23)
}

// log is good to three decimals. The bits of x, read as an integer, are nearly its logarithm, and a cubic mends them.
func log(x float32) float32 {
	bits := int32(math.Float32bits(x))
	t := float32(bits&(1<<23-1)) * (1. / (1 << 23))
	return float32(bits-127<<23)*(math.Ln2/(1<<23)) + t*((0.1082*t-0.4012)*t+0.293)
}

// The built-in min and max take care over NaNs and signed zeros, and are several times slower.

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func clamp(x, limit float32) float32 { return greater(lesser(x, limit), -limit) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func dot(row, x []float32) (sum float32) {
	for i, w := range row[:len(x)] {
		sum += w * x[i]
	}
	return sum
}
