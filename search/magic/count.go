package magic

import (
	"context"
	"slices"
	"sync"

	"github.com/sudokugnn/sudokugnn/internal/parallel"
)

// Count returns how many squares [Solver.Backtrack] would yield, working on
// several threads. If ctx ends, it returns the number so far with ctx's error.
func (s Solver) Count(ctx context.Context, start Square) (int64, error) {
	if start.order == 0 {
		return 0, errNoSquare
	}
	total := s.start(ctx)
	var mutex sync.Mutex
	countBranch := func(ctx context.Context, next branch) bool {
		var merged Progress
		r := &run{ctx: ctx, report: func(now Progress) {
			mutex.Lock()
			defer mutex.Unlock()
			total.Checked += now.Checked - merged.Checked
			total.Found += now.Found - merged.Found
			total.Share += now.Share - merged.Share
			merged = now
			total.report(total.Progress)
		}}
		finished := newBacktracker(r, next.square, func(*arrangement) bool { return true }).search(0, next.share)
		r.report(r.Progress)
		return finished
	}
	branches := total.split(start)
	left := len(branches)
	for finished := range parallel.Map(ctx, s.Threads, slices.Values(branches), func() func(context.Context, branch) bool { return countBranch }) {
		if finished {
			left--
		}
	}
	var err error
	if left > 0 {
		err = ctx.Err()
	} else {
		total.Share = 1
	}
	total.report(total.Progress)
	return total.Found, err
}

// branch is a square whose completions are share of the whole tree.
type branch struct {
	square Square
	share  float64
}

// enoughBranches keeps every thread busy although branches differ much in size.
const enoughBranches = 512

// split opens the top of the tree, breadth first, and returns the branches that are left.
func (r *run) split(start Square) []branch {
	open, ends := []branch{{start, 1}}, []branch(nil)
	buffer := make([]int, start.order*start.order)
	for ; len(open) > 0 && len(open)+len(ends) < enoughBranches; open = open[1:] {
		p := newPruner(open[0].square)
		cell, candidates, _ := p.choose(buffer)
		if len(candidates) == 0 {
			ends = append(ends, open[0])
			continue
		}
		r.Checked++
		for _, number := range candidates {
			p.place(cell, number)
			open = append(open, branch{p.square(), open[0].share / float64(len(candidates))})
			p.clear(cell)
		}
	}
	return append(ends, open...)
}
