package exact

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/cdcl"
)

// Search steps through the solutions of one puzzle.
type Search interface {
	// Next reports whether there is another solution. It fails with the error of ctx.
	Next(ctx context.Context) (bool, error)
	// Values returns the solution that Next has just found.
	Values() cover.Solution
	// Guesses counts the guesses so far.
	Guesses() int
	Close()
}

// Begin starts the search of a puzzle, which must not be the zero Board. That of a board is a [*Solver].
func Begin(puzzle cover.Puzzle) Search {
	if board, ok := puzzle.(graph.Board); ok {
		return OpenPuzzle(board)
	}
	return newPortfolio(puzzle.Problem())
}

// openCandidates lists the candidates that are not another value of a given.
func openCandidates(p *cover.Problem) (open []int32) {
	for index := range p.Candidates() {
		c := p.Candidate(index)
		if given, ok := p.Given(c.Variable); !ok || given == c.Value {
			open = append(open, int32(index))
		}
	}
	return open
}

// portfolio has clause learning and plain backtracking take turns. Backtracking is far quicker on
// tight problems such as tilings, and hopeless on many others. Turns are counted in steps, so the
// solutions come in the same order on any machine.
type portfolio struct {
	learner     *cdcl.Solver
	backtracker *backtracker
	backtrack   func() (solved, more bool)
	stop        func()

	// given has the first solutions, which the other method may find again. Once it is full, the one at work goes on alone.
	given  []cover.Solution
	values cover.Solution
	// The learner's turn ends at a number of conflicts, and then the backtracker has some steps left.
	turnEnd, stepsLeft int
}

const turnConflicts, turnSteps = 500, 24

func newPortfolio(p *cover.Problem) *portfolio {
	s := &portfolio{learner: newLearner(p), backtracker: newBacktracker(p), turnEnd: turnConflicts}
	s.backtrack, s.stop = iter.Pull(s.backtracker.steps)
	return s
}

func newLearner(p *cover.Problem) *cdcl.Solver {
	s := cdcl.New(cdcl.NewIndex(p))
	s.Start(openCandidates(p))
	return s
}

func (s *portfolio) Values() cover.Solution { return slices.Clone(s.values) }
func (s *portfolio) Guesses() int           { return s.learner.Guesses() + s.backtracker.guesses }
func (s *portfolio) Close()                 { s.stop() }

func (s *portfolio) Next(ctx context.Context) (bool, error) {
	for ctx.Err() == nil {
		found, more := s.step(ctx)
		if !more {
			return false, nil
		}
		if found && !slices.ContainsFunc(s.given, func(given cover.Solution) bool { return slices.Equal(given, s.values) }) {
			if len(s.given) < maxSkipped {
				s.given = append(s.given, s.values)
			}
			return true, nil
		}
	}
	return false, ctx.Err()
}

// step goes on to a solution, or to a point at which the turn may pass.
func (s *portfolio) step(ctx context.Context) (found, more bool) {
	takesTurns := len(s.given) < maxSkipped
	if s.stepsLeft > 0 {
		if found, more = s.backtrack(); found {
			s.values = s.backtracker.values()
		} else if takesTurns {
			s.stepsLeft--
		}
		return found, more
	}
	if takesTurns {
		ctx = untilConflicts{ctx, s.learner, s.turnEnd}
	}
	found, err := s.learner.Next(ctx, math.MaxInt)
	if found {
		s.values = s.learner.Values()
	} else if errors.Is(err, ErrBudget) {
		s.turnEnd, s.stepsLeft = s.turnEnd+turnConflicts, turnSteps
	}
	return found, found || err != nil
}

// untilConflicts pauses a learner that has met so many conflicts.
type untilConflicts struct {
	context.Context
	learner   *cdcl.Solver
	conflicts int
}

func (u untilConflicts) Err() error {
	if u.learner.Conflicts() >= u.conflicts {
		return ErrBudget
	}
	return u.Context.Err()
}

// Count returns the number of a puzzle's solutions, up to limit. With the error of ctx it returns those found so far.
func Count(ctx context.Context, puzzle cover.Puzzle, limit int) (count int, err error) {
	if _, isBoard := puzzle.(graph.Board); !isBoard && limit > maxSkipped {
		return race(ctx, puzzle.Problem(), limit)
	}
	s := Begin(puzzle)
	defer s.Close()
	for ; count < limit; count++ {
		if found, err := s.Next(ctx); !found {
			return count, err
		}
	}
	return count, nil
}

// race has the methods of a [portfolio] each count for itself, until either is done. Only the
// number matters here, so the clock may give most of the time to the one that finds more.
func race(ctx context.Context, p *cover.Problem, limit int) (int, error) {
	const shortTurn, longTurn = 4 * time.Millisecond, 60 * time.Millisecond
	var learned, backtracked int
	learner := newLearner(p)
	backtrack, stop := iter.Pull(newBacktracker(p).steps)
	defer stop()
	var spent [2]float64
	turns := [2]time.Duration{longTurn, shortTurn}
	for ctx.Err() == nil {
		turn, cancel := context.WithTimeout(ctx, turns[0])
		found, err := learner.Next(turn, math.MaxInt)
		for ; found; found, err = learner.Next(turn, math.MaxInt) {
			if learned++; learned == limit {
				break
			}
		}
		if cancel(); err == nil {
			return learned, nil
		}
		for began := time.Now(); time.Since(began) < turns[1]; {
			solved, more := backtrack()
			if solved {
				backtracked++
			}
			if !more || backtracked == limit {
				return backtracked, nil
			}
		}
		// Each is judged by its solutions for the time that it has had.
		spent[0], spent[1] = spent[0]+turns[0].Seconds(), spent[1]+turns[1].Seconds()
		if turns = [2]time.Duration{longTurn, shortTurn}; float64(backtracked)*spent[0] > float64(learned)*spent[1] {
			turns = [2]time.Duration{shortTurn, longTurn}
		}
	}
	return max(learned, backtracked), ctx.Err()
}
