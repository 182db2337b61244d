package kernel

import "testing"

// benchmarkProducts names the tier, and reports the rate of work's multiply-adds.
func benchmarkProducts(b *testing.B, products int, work func()) {
	b.Run(best.name, func(b *testing.B) {
		for b.Loop() {
			work()
		}
		b.ReportMetric(float64(products)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFMA/s")
	})
}

// BenchmarkPeak measures the most multiply-adds that a core can do.
func BenchmarkPeak(b *testing.B) {
	if best == &plain {
		b.Skip("plain Go has no kernel for it")
	}
	const turns = 10000
	benchmarkProducts(b, turns*best.peakWork, func() { best.peak(turns) })
}

func BenchmarkMul(b *testing.B) {
	c, x, w := NewMatrix(48, 64), NewMatrix(48, 32), NewMatrix(32, 64)
	benchmarkProducts(b, 48*32*64, func() { Mul(c, x, w) })
}

func BenchmarkAddOuter(b *testing.B) {
	c, x, d := NewMatrix(32, 64), NewMatrix(48, 32), NewMatrix(48, 64)
	benchmarkProducts(b, 48*32*64, func() { AddOuter(c, x, d) })
}
