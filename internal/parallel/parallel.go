// Package parallel spreads a stream of work over goroutines and keeps its order.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// MaxThreads is the most threads that any job may ask for.
const MaxThreads = 1024

// Threads turns a requested number of threads into a real one: 0 means all cores.
func Threads(requested int) int {
	if requested <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(requested, MaxThreads)
}

// lookahead is how many inputs each thread may run ahead of the consumer. It
// bounds memory, and lets the others go on while one thread has a slow input.
const lookahead = 64

// Map yields work(input) for every input, in order. Each goroutine calls
// newWorker once, so a worker may keep buffers. Inputs that take only
// microseconds should be passed in batches.
//
// When ctx ends the stream stops early, so the caller checks ctx.Err after its
// loop. The workers have finished when Map returns; a read of inputs that is
// blocked, as on a terminal, is left to end by itself.
func Map[In, Out any](ctx context.Context, threads int, inputs iter.Seq[In], newWorker func() func(context.Context, In) Out) iter.Seq[Out] {
	type job struct {
		input  In
		output chan Out
	}
	threads = Threads(threads)
	return func(yield func(Out) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		jobs := make(chan job, threads*lookahead)
		outputs := make(chan chan Out, threads*lookahead)
		go func() {
			defer close(jobs)
			defer close(outputs)
			for input := range inputs {
				next := job{input, make(chan Out, 1)}
				if !Send(ctx, outputs, next.output) || !Send(ctx, jobs, next) {
					return
				}
			}
		}()
		for range threads {
			workers.Go(func() {
				work := newWorker()
				for next, ok := Receive(ctx, jobs); ok; next, ok = Receive(ctx, jobs) {
					next.output <- work(ctx, next.input)
				}
			})
		}
		for pending, ok := Receive(ctx, outputs); ok; pending, ok = Receive(ctx, outputs) {
			output, done := Receive(ctx, pending)
			if !done || !yield(output) {
				return
			}
		}
	}
}

// Shared is the newWorker for work that keeps nothing between its inputs.
func Shared[Work any](work Work) func() Work { return func() Work { return work } }

// Send sends a value, unless ctx ends while it waits.
func Send[T any](ctx context.Context, to chan<- T, value T) bool {
	// A select with one case takes no lock on the channel of ctx, which all goroutines share.
	select {
	case to <- value:
		return true
	default:
	}
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// Receive returns the next value. It is not ok once the channel is closed or ctx has ended.
func Receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	default:
		select {
		case value, ok = <-from:
		case <-ctx.Done():
		}
	}
	return value, ok && ctx.Err() == nil
}
