package magic

import (
	"context"
	"errors"
	"iter"
)

// Solver runs searches. The zero Solver is ready to use.
type Solver struct {
	// Threads is how many goroutines Count uses; 0 means all cores.
	Threads int
	// Report, if not nil, is called every thousand or so arrangements and once
	// more as a search ends, for whatever reason. Calls never overlap.
	Report func(Progress)
}

// Progress says how far a search has come.
type Progress struct {
	Checked int64   // arrangements, partial or full
	Found   int64   // magic squares
	Share   float64 // of the search tree, from 0 to 1, as if sibling branches were equally large
}

var errNoSquare = errors.New("no square")

const reportInterval = 1 << 10

// run is the bookkeeping of one search.
type run struct {
	Progress
	ctx    context.Context
	report func(Progress)
}

func (s Solver) start(ctx context.Context) *run {
	if s.Report == nil {
		return &run{ctx: ctx, report: func(Progress) {}}
	}
	return &run{ctx: ctx, report: s.Report}
}

// check counts an arrangement, and reports whether the search may go on.
func (r *run) check() bool {
	if r.ctx.Err() != nil {
		return false
	}
	r.Checked++
	if r.Checked%reportInterval == 0 {
		r.report(r.Progress)
	}
	return true
}

// stream turns a search, which reports whether it reached its end, into an iterator.
func (s Solver) stream(ctx context.Context, start Square, search func(r *run, yield func(Square) bool) bool) iter.Seq2[Square, error] {
	return func(yield func(Square, error) bool) {
		if start.order == 0 {
			yield(Square{}, errNoSquare)
			return
		}
		r, wanted := s.start(ctx), true
		finished := search(r, func(square Square) bool {
			wanted = yield(square, nil)
			return wanted
		})
		if finished {
			r.Share = 1
		}
		r.report(r.Progress)
		if wanted && !finished {
			yield(Square{}, ctx.Err())
		}
	}
}
