package parallel

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// The tests run in synctest bubbles, where sleeping is free and a goroutine
// that is left behind is a failure.

// naturals yields 0, 1, 2 and so on, and counts what it has yielded.
type naturals struct{ yielded atomic.Int64 }

func (n *naturals) all(yield func(int) bool) {
	for yield(int(n.yielded.Add(1) - 1)) {
		continue
	}
}

func each(work func(context.Context, int) int) func() func(context.Context, int) int {
	return func() func(context.Context, int) int { return work }
}

func TestThreads(t *testing.T) {
	cores := runtime.GOMAXPROCS(0)
	for requested, want := range map[int]int{-1: cores, 0: cores, 3: 3, MaxThreads + 1: MaxThreads} {
		if got := Threads(requested); got != want {
			t.Errorf("Threads(%d) = %d, want %d", requested, got, want)
		}
	}
}

func TestMapKeepsOrderAndUsesEveryThread(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		synctest.Test(t, func(t *testing.T) {
			var inputs []int
			var serial time.Duration
			cost := func(n int) time.Duration { return time.Duration(1+n*37%11) * time.Second }
			for n := range 500 {
				inputs, serial = append(inputs, n), serial+cost(n)
			}
			var workers atomic.Int64
			start := time.Now()
			got := slices.Collect(Map(t.Context(), threads, slices.Values(inputs), func() func(context.Context, int) int {
				workers.Add(1)
				return func(_ context.Context, n int) int { time.Sleep(cost(n)); return n }
			}))
			if !slices.Equal(got, inputs) || workers.Load() != int64(threads) {
				t.Errorf("%d workers gave %v", workers.Load(), got)
			}
			if took := time.Since(start); took > serial/time.Duration(threads)+11*time.Second {
				t.Errorf("%d threads took %v of %v", threads, took, serial)
			}
		})
	}
}

func TestMapOfNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for n := range Map(t.Context(), 2, slices.Values([]int{}), each(nil)) {
			t.Error("got", n)
		}
	})
}

func TestMapRunsOnlySoFarAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var inputs naturals
		for range Map(t.Context(), 2, inputs.all, each(func(_ context.Context, n int) int { return n })) {
			synctest.Wait()
			break
		}
		if read := inputs.yielded.Load(); read < lookahead || read > 4*lookahead {
			t.Errorf("%d inputs were read for one output", read)
		}
	})
}

func TestBreakStopsTheWorkersAndWaitsForThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var busy atomic.Int64
		for range Map(t.Context(), 3, new(naturals).all, each(func(ctx context.Context, n int) int {
			busy.Add(1)
			defer busy.Add(-1)
			if n > 0 {
				<-ctx.Done()
				time.Sleep(time.Second)
			}
			return n
		})) {
			synctest.Wait()
			break
		}
		if busy.Load() != 0 {
			t.Errorf("%d workers are still busy", busy.Load())
		}
	})
}

func TestCancelledWorkIsNotYielded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		got := slices.Collect(Map(ctx, 2, new(naturals).all, each(func(ctx context.Context, n int) int {
			if n >= 3 {
				<-ctx.Done()
			}
			return n
		})))
		if !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestOutputDoesNotWaitForBlockedInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		typed := make(chan struct{})
		defer close(typed)
		terminal := func(yield func(int) bool) {
			yield(7)
			<-typed
		}
		for n := range Map(t.Context(), 2, terminal, each(func(_ context.Context, n int) int { return n })) {
			if n == 7 {
				return
			}
		}
		t.Error("the input was not answered")
	})
}

func ExampleMap() {
	square := func() func(context.Context, int) int {
		return func(_ context.Context, n int) int { return n * n }
	}
	fmt.Println(slices.Collect(Map(context.Background(), 2, slices.Values([]int{1, 2, 3, 4}), square)))
	// Output: [1 4 9 16]
}
