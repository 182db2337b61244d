package cdcl

import "context"

// pollInterval is how many steps pass between two looks at a context.
const pollInterval = 64

// SinglesSolve reports whether naked and hidden singles alone solve a puzzle.
// It ends any search in progress.
func (s *Solver) SinglesSolve(puzzle []uint8) bool {
	s.exhausted = true
	return s.load(puzzle) && s.firstWithFewest() < 0
}

// Rating counts the branch points, up to limit, in the whole tree of the search
// that applies singles and branches on the first cell with the fewest candidates.
// It ends any search in progress.
func (s *Solver) Rating(ctx context.Context, puzzle []uint8, limit int) (int, error) {
	s.exhausted = true
	if !s.load(puzzle) {
		return 0, ctx.Err()
	}
	return s.branchPoints(ctx, 0, limit), ctx.Err()
}

// branchPoints adds those at and below the present state to count.
func (v *board) branchPoints(ctx context.Context, count, limit int) int {
	cell := v.firstWithFewest()
	if cell < 0 {
		return count
	}
	if count++; count%pollInterval == 0 && ctx.Err() != nil {
		return limit
	}
	level := len(v.marks)
	for live := v.live[cell]; live != 0 && count < limit; live &= live - 1 {
		if v.guess(v.first(cell, live).placed()); v.applySingles() {
			count = v.branchPoints(ctx, count, limit)
		}
		v.undo(level)
	}
	return count
}
