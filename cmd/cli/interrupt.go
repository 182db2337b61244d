package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// stopsItself is set by a command that saves its work when interrupted, and
// bounds its own wait for that work. The process then never cuts it short.
var stopsItself atomic.Bool

// interruptible returns a context that the first signal ends, which asks for a
// clean stop. A second signal ends the process.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop()
		// No context reaches a command that is blocked on a pipe. That pipe may be
		// standard error, so this prints nothing.
		time.Sleep(time.Second)
		if !stopsItself.Load() {
			os.Exit(exitInterrupted)
		}
	})
	return ctx
}
