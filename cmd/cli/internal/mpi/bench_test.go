//go:build mpi

package mpi

import (
	"flag"
	"fmt"
	"os"
	"testing"
)

var world Job

func TestMain(m *testing.M) {
	var err error
	if world, err = Join(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	// Every rank must make the same number of calls.
	_ = flag.Set("test.benchtime", "2000x")
	status := m.Run()
	world.Finish()
	os.Exit(status)
}

func TestSumAddsOverTheRanks(t *testing.T) {
	values := []float32{1}
	if err := world.Sum(values); err != nil || int(values[0]) != world.Ranks() {
		t.Errorf("got %v on %d ranks (error %v)", values, world.Ranks(), err)
	}
}

// BenchmarkSum is the cost of an all-reduce. Run the test binary under mpiexec.
func BenchmarkSum(b *testing.B) {
	for _, floats := range []int{1, 10_000, 200_000} {
		b.Run(fmt.Sprint(floats), func(b *testing.B) {
			values := make([]float32, floats)
			for b.Loop() {
				if err := world.Sum(values); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
