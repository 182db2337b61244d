package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

const (
	guardCells = 24
	guardValue = 12345
	tableRows  = 11
)

// arena hands out seeded buffers with guard values on both sides.
type arena struct {
	rng     *rand.Rand
	buffers [][]float32
}

func (a *arena) vector(n int) []float32 {
	buffer := make([]float32, n+2*guardCells)
	for i := range buffer {
		buffer[i] = guardValue
	}
	inside := buffer[guardCells : guardCells+n : guardCells+n]
	for i := range inside {
		inside[i] = float32(a.rng.NormFloat64())
	}
	a.buffers = append(a.buffers, buffer)
	return inside
}

func (a *arena) matrix(rows, cols int) Matrix { return View(a.vector(rows*cols), rows, cols) }

func (a *arena) units(n int) []Units {
	units := make([]Units, n)
	for i := range units {
		for j, row := range a.rng.Perm(tableRows)[:4] {
			units[i][j] = int32(row)
		}
	}
	return units
}

var kernelCalls = map[string]func(a *arena, n, w int){
	"Mul":       func(a *arena, n, w int) { Mul(a.matrix(n, w), a.matrix(n, 7), a.matrix(7, w)) },
	"MulAdd":    func(a *arena, n, w int) { MulAdd(a.matrix(n, w), a.matrix(n, w), a.matrix(n, w), a.matrix(w, w)) },
	"MulAddRow": func(a *arena, n, w int) { MulAdd(a.matrix(n, w), a.matrix(1, w), a.matrix(n, 1), a.matrix(1, w)) },
	"AddOuter":  func(a *arena, n, w int) { AddOuter(a.matrix(w, w+1), a.matrix(n, w), a.matrix(n, w+1)) },
	"Exp": func(a *arena, n, w int) {
		x := a.vector(n * w)
		for i := range x {
			x[i] *= -x[i] * 10
		}
		Exp(x)
		for i := range x {
			x[i] = float32(math.Log(float64(x[i]))) // so that small results count too
		}
	},
	"AddScaled": func(a *arena, n, w int) { AddScaled(a.vector(n*w), a.vector(n*w), 0.3) },
	"Relu":      func(a *arena, n, w int) { Relu(a.vector(n * w)) },
	"ReluBack":  func(a *arena, n, w int) { ReluBack(a.vector(n*w), a.vector(n*w), a.vector(n*w)) },
	"Dot":       func(a *arena, n, w int) { Dot(a.vector(n), a.matrix(n, w), a.vector(w)) },
	"Gate":      func(a *arena, n, w int) { Gate(a.matrix(n, w), a.matrix(n, 2*w)) },
	"GateBack":  func(a *arena, n, w int) { GateBack(a.matrix(n, 2*w), a.matrix(n, w), a.matrix(n, 2*w)) },
	"Norm":      func(a *arena, n, w int) { Norm(a.matrix(n, w), a.vector(n)) },
	"NormBack":  func(a *arena, n, w int) { NormBack(a.matrix(n, w), a.matrix(n, w), a.matrix(n, w), a.vector(n)) },
	"Pool":      func(a *arena, n, w int) { Pool(a.matrix(tableRows, w), a.matrix(n, w), a.vector(n), a.units(n)) },
	"PoolBack": func(a *arena, n, w int) {
		PoolBack(a.matrix(n, w), a.vector(n), a.matrix(tableRows, w), a.matrix(n, w), a.vector(n), a.units(n))
	},
	"Spread": func(a *arena, n, w int) {
		Spread(a.matrix(n, w), a.matrix(tableRows, w), a.matrix(n, 2), a.matrix(2, w), a.units(n))
	},
	"SpreadBack": func(a *arena, n, w int) { SpreadBack(a.matrix(tableRows, w), a.matrix(n, w), a.units(n)) },
}

func callOn(t *tier, call func(*arena, int, int), rows, width int) [][]float32 {
	defer func(was *tier) { best = was }(best)
	best = t
	a := &arena{rng: rand.New(rand.NewPCG(uint64(rows), uint64(width)))}
	call(a, rows, width)
	return a.buffers
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	if best == &plain {
		t.Skip("no assembly for this processor or build")
	}
	for name, call := range kernelCalls {
		for _, rows := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 50} {
			for _, width := range []int{1, 7, 8, 10, 16, 24, 32, 40, 64, 72} {
				want, got := callOn(&plain, call, rows, width), callOn(best, call, rows, width)
				for b := range want {
					for i, w := range want[b] {
						if g := got[b][i]; !(math.Abs(float64(g-w)) <= 2e-5*(1+math.Abs(float64(w)))) {
							t.Fatalf("%s on %dx%d: buffer %d, element %d is %v, want %v", name, rows, width, b, i-guardCells, g, w)
						}
					}
				}
			}
		}
	}
}

func TestProductsOfKnownMatrices(t *testing.T) {
	a, b := View([]float32{1, 2, 3, 4, 5, 6}, 2, 3), View([]float32{1, 0, 0, 1, 2, 2}, 3, 2)
	c := NewMatrix(2, 2)
	MulAdd(c, View([]float32{10, 20}, 1, 2), a, b)
	if got := fmt.Sprint(c.Data); got != "[17 28 26 37]" {
		t.Errorf("MulAdd gave %s", got)
	}
	var transposed Matrix
	transposed.SetTranspose(a)
	AddOuter(c, transposed, b)
	if got := fmt.Sprint(c.Data); got != "[24 36 42 54]" {
		t.Errorf("AddOuter gave %s", got)
	}
}

func TestTransposeAtEveryRemainderOfRows(t *testing.T) {
	var got Matrix
	for rows := range 10 {
		src := NewMatrix(rows, 3)
		for i := range src.Data {
			src.Data[i] = float32(i + 100*rows)
		}
		got.SetTranspose(src)
		for i, want := range src.Data {
			if got.Row(i % 3)[i/3] != want {
				t.Fatalf("%v became %v", src, got)
			}
		}
	}
}

func TestMismatchedShapesPanicBeforeAnyAssemblyRuns(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	Mul(NewMatrix(2, 16), NewMatrix(2, 3), NewMatrix(4, 16))
}

func BenchmarkMul(b *testing.B) {
	c, x, w := NewMatrix(48, 64), NewMatrix(48, 32), NewMatrix(32, 64)
	for b.Loop() {
		Mul(c, x, w)
	}
	b.ReportMetric(2*48*32*64*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
}

func BenchmarkAddOuter(b *testing.B) {
	c, x, d := NewMatrix(32, 64), NewMatrix(48, 32), NewMatrix(48, 64)
	for b.Loop() {
		AddOuter(c, x, d)
	}
	b.ReportMetric(2*48*32*64*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
}
