package exact

import (
	"context"
	"math/rand/v2"
)

// Complete fills the blanks of a board at random, and reports whether it can. It
// fails with [ErrBudget] after so many conflicts, or with the error of ctx.
func (s *Solver) Complete(ctx context.Context, random *rand.Rand, board []uint8, conflicts int) (bool, error) {
	s.active = &s.learner
	s.learner.Start(s.graph, board)
	s.learner.Shuffle(random)
	found, err := s.learner.Next(ctx, conflicts)
	if found {
		s.Read(board)
	}
	return found, budgetError(ctx, err)
}
