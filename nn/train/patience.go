package train

import (
	"context"
	"sync"
	"time"
)

// grace is how long an interrupted run waits for its step to end. A longer step
// is abandoned, and the run then resumes from its last snapshot.
const grace = 750 * time.Millisecond

// patience lets a run wait for work that cannot be interrupted, and walk away from it.
type patience struct {
	// ctx ends when the grace is over.
	ctx     context.Context
	release func()
	working sync.WaitGroup
}

func newPatience(interrupt context.Context) *patience {
	ctx, cancel := context.WithCancel(context.WithoutCancel(interrupt))
	stop := context.AfterFunc(interrupt, func() { time.AfterFunc(grace, cancel) })
	return &patience{ctx: ctx, release: func() { stop(); cancel() }}
}

// waitFor returns the result of work, or an error when the grace is over. Work
// may then still be running, so it must touch nothing that outlives the run.
func waitFor[T any](p *patience, work func(context.Context) (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	p.working.Go(func() {
		var err error
		result, err = work(p.ctx)
		done <- err
	})
	select {
	case err := <-done:
		return result, err
	case <-p.ctx.Done():
		return none, p.ctx.Err()
	}
}

// end calls cleanUp once no work is running, and does not wait for that.
func (p *patience) end(cleanUp func()) {
	p.release()
	go func() {
		p.working.Wait()
		cleanUp()
	}()
}
