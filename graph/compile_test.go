package graph

import "testing"

func BenchmarkCompile64(b *testing.B) {
	g := shaped(8, 8)
	for b.Loop() {
		if _, err := g.compile(); err != nil {
			b.Fatal(err)
		}
	}
}
