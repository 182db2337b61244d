package cdcl

import (
	"context"
	"math/bits"
)

// pollInterval is how many steps pass between two looks at a context.
const pollInterval = 64

// SinglesSolve reports whether singles alone give a value to every variable that is not
// auxiliary, starting from the open candidates. It ends any search in progress.
func (s *Solver) SinglesSolve(open []int32) bool {
	s.exhausted = true
	return s.load(open) && s.firstWithFewest() < 0
}

// Rating counts the branch points, up to limit, in the whole tree of the search
// that applies singles and branches on the first variable with the fewest candidates.
// It ends any search in progress.
func (s *Solver) Rating(ctx context.Context, open []int32, limit int) (int, error) {
	s.exhausted = true
	if !s.load(open) {
		return 0, ctx.Err()
	}
	return s.branchPoints(ctx, 0, limit), ctx.Err()
}

// branchPoints adds those at and below the present state to count.
func (v *assignment) branchPoints(ctx context.Context, count, limit int) int {
	group := v.firstWithFewest()
	if group < 0 {
		return count
	}
	count++
	if count%pollInterval == 0 && ctx.Err() != nil {
		return limit
	}
	level := len(v.marks)
	for live := v.live[group]; live != 0 && count < limit; live &= live - 1 {
		v.guess(v.first(group, live).placed())
		if v.applySingles() {
			count = v.branchPoints(ctx, count, limit)
		}
		v.undo(level)
	}
	return count
}

// firstWithFewest returns the first of the open main groups that have the fewest members left, or -1.
func (v *assignment) firstWithFewest() int {
	best, fewest := -1, groupWidth+1
	for group, live := range v.live[:v.mainGroups] {
		if n := bits.OnesCount32(live); n == 2 {
			return group
		} else if n > 2 && n < fewest {
			best, fewest = group, n
		}
	}
	return best
}
