package engine

import (
	"context"
	"runtime"
	"time"
)

// withTimeLimit is context.WithTimeout for work that never blocks.
func withTimeLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	if runtime.GOARCH == "wasm" {
		ctx = yielding{ctx}
	}
	return ctx, cancel
}

// yielding lets timers run whenever it is polled. WebAssembly has one thread
// and no preemption, so a search would otherwise never see its deadline pass.
type yielding struct{ context.Context }

func (y yielding) Err() error {
	runtime.Gosched()
	return y.Context.Err()
}
