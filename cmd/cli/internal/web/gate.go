package web

import (
	"context"
	"errors"
	"net/http"
	"time"
)

const (
	// maxWaiting lets a whole class press Solve at the same moment.
	maxWaiting = 64
	maxWait    = 5 * time.Second
)

var errBusy = refusef(http.StatusServiceUnavailable, "the server is busy with other puzzles: try again in a moment")

// gate bounds the server's memory and processor time.
type gate struct {
	// A request holds a seat until its answer is sent, and a thread only while
	// it computes, so a client that reads slowly keeps no thread idle.
	seats, threads chan struct{}
	// patience is how long a request waits for a thread, and timeout how long it may keep it.
	patience, timeout time.Duration
}

func newGate(threads int, timeout time.Duration) *gate {
	return &gate{
		seats: make(chan struct{}, threads+maxWaiting), threads: make(chan struct{}, threads),
		patience: maxWait, timeout: timeout,
	}
}

// seat runs serve, unless the seats are all taken.
func (g *gate) seat(serve func() error) error {
	select {
	case g.seats <- struct{}{}:
		defer func() { <-g.seats }()
		return serve()
	default:
		return errBusy
	}
}

// compute waits for a thread, and runs work on it under the time limit.
func (g *gate) compute(ctx context.Context, work func(context.Context) error) error {
	select {
	case g.threads <- struct{}{}:
		defer func() { <-g.threads }()
	case <-time.After(g.patience):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, g.timeout)
	defer cancel()
	err := work(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return refusef(http.StatusServiceUnavailable, "stopped at the server's time limit of %v", g.timeout)
	}
	return err
}
