package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// unsavedWork is set while a command has work that it saves when interrupted.
// The process then waits for it, however long that takes.
var unsavedWork atomic.Bool

// interruptible returns a context that the first signal ends, which asks for a
// clean stop. A second signal ends the process.
func interruptible(program string) context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop()
		exitIfStuck(program)
	})
	return ctx
}

// exitIfStuck ends a process that has not stopped by itself in about a second.
// No context reaches one that is blocked in opening, reading or writing a pipe.
func exitIfStuck(program string) {
	const tick, patience = 100 * time.Millisecond, 12
	for idle := 0; idle < patience; idle++ {
		if time.Sleep(tick); unsavedWork.Load() {
			idle = 0
		}
	}
	// Standard error may be the pipe that is blocked.
	time.AfterFunc(tick, func() { os.Exit(exitInterrupted) })
	fmt.Fprintf(os.Stderr, "%s: interrupted\n", program)
}
