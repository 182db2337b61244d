package kernel

import (
	"math"
	"math/rand/v2"
)

const (
	guardCells = 24
	guardValue = 12345
	tableRows  = 11
)

// A draw is a kind of number to test on. It must give equal bits on every processor.
type draw func(rng *rand.Rand) float32

func smooth(rng *rand.Rand) float32 { return float32(rng.IntN(1<<24)-1<<23) / (1 << 22) }

// coarse gives ties and zeros.
func coarse(rng *rand.Rand) float32 { return float32(rng.IntN(7)-3) / 2 }

func extreme(rng *rand.Rand) float32 {
	inf := float32(math.Inf(1))
	odd := []float32{float32(math.NaN()), inf, -inf, 0, float32(math.Copysign(0, -1)), 1e-40, -1e-30, 3e38, 100, -100}
	if i := rng.IntN(8 * len(odd)); i < len(odd) {
		return odd[i]
	}
	return coarse(rng)
}

// arena hands out seeded buffers with guard values on both sides.
type arena struct {
	rng            *rand.Rand
	draw           draw
	nextIsPositive bool
	buffers        [][]float32
}

func (a *arena) positive() *arena {
	a.nextIsPositive = true
	return a
}

func (a *arena) number() float32 { return 0.25 + float32(a.rng.IntN(100))/256 }

func (a *arena) vector(n int) []float32 {
	buffer := make([]float32, n+2*guardCells)
	for i := range buffer {
		buffer[i] = guardValue
	}
	inside := buffer[guardCells : guardCells+n : guardCells+n]
	for i := range inside {
		inside[i] = a.draw(a.rng)
		if a.nextIsPositive {
			inside[i] = max(inside[i], -inside[i]) + 0.01
		}
	}
	a.buffers, a.nextIsPositive = append(a.buffers, buffer), false
	return inside
}

func (a *arena) matrix(rows, cols int) Matrix { return View(a.vector(rows*cols), rows, cols) }

// joins gives some nodes the four rows that have fast paths, and others from none
// to all of the table's. It starts after a node that it leaves out.
func (a *arena) joins(nodes int) Joins {
	joins := Joins{Starts: []int32{0}}
	for node := range nodes + 1 {
		count := a.rng.IntN(tableRows + 1)
		if 0 < node && node <= 6 || 12 < node && node <= 15 { // a whole tile of each height
			count = 4
		}
		for _, row := range a.rng.Perm(tableRows)[:count] {
			joins.Rows = append(joins.Rows, int32(row))
		}
		joins.Starts = append(joins.Starts, int32(len(joins.Rows)))
	}
	return joins.Slice(1, nodes+1)
}
