// Package exact chooses among the exact solvers, and has them take turns.
//
// A board starts on a fast solver if one knows all of its rules: bitboard or
// pencil. Those only backtrack, and a sparse puzzle can hide a contradiction that
// they meet again under millions of guesses. So when their turn is over, and
// on every other board, clause learning takes over. On a problem that is no board it
// takes turns with Algorithm X, which is far quicker on tilings and hopeless on much else.
//
// Turns are counted in steps and work, never by the clock. So solutions come in the same
// order on any machine, however a caller slices the work.
package exact

import (
	"context"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// Outcome says why [Search.Advance] returned.
type Outcome int

// The outcomes of [Search.Advance].
const (
	Paused    Outcome = iota // the work is spent, and the search may go on
	Found                    // another solution is in [Search.Values]
	Exhausted                // there are no more solutions
)

const (
	// pollWork is the work between two looks at a context.
	pollWork = 1 << 19
	// maxRemembered is how many solutions are kept, since another method may find them again.
	// After so many, the method at work goes on alone.
	maxRemembered = 64
	// The turns on a problem, in conflicts of clause learning and in steps of Algorithm X.
	turnConflicts, turnSteps = 500, 24
	// leaderShare is how much more work a long count gives to the method that finds more.
	leaderShare = 15

	endless = math.MaxInt
)

// method is one way to step through the solutions of a puzzle.
type method interface {
	start()
	// Next looks for another solution, and pauses when its steps or its work since start reach these.
	Next(steps, work int) (found, paused bool)
	// Read writes out the solution that Next has just found.
	Read(values cover.Solution)
	effort() effort
}

// effort is what a method has spent since its start. Each method has its own kind of step.
type effort struct{ steps, work, guesses int }

// player is a method with its turns.
type player struct {
	method
	// A turn has so many steps. If renews is set, each solution begins a new one.
	turn   int
	renews bool

	started bool
	spent   effort
	turnEnd int
	found   int
}

// Search steps through the solutions of one puzzle.
type Search struct {
	players []player
	active  int
	// rounds counts how often every player has had its turn, and the search is over after maxRounds.
	rounds, maxRounds int
	// alone stops the turns from passing.
	alone bool
	// races says that neither player is known to count faster.
	races bool

	values     cover.Solution
	remembered []cover.Solution
	close      func()
}

// Begin starts the search of a puzzle, which must not be the zero Board. That costs next to
// nothing: each method is set up in its first turn. Close the search when done.
func Begin(puzzle cover.Puzzle) *Search {
	board, isSmall := boardOf(puzzle)
	if isSmall {
		return beginBoard(board)
	}
	if g := board.Graph(); g != nil {
		return beginClauses(&problemClauses{puzzle: puzzle, graph: g}, g.Cells())
	}
	b := &backtracker{problem: puzzle.Problem(), stop: func() {}}
	s := &Search{races: true, close: func() { b.stop() }}
	s.reset(b.problem.Variables(), endless,
		player{method: &problemClauses{puzzle: puzzle, tuneAfter: plainConflicts}, turn: turnConflicts}, player{method: b, turn: turnSteps})
	return s
}

// BeginNear is [Begin] for a puzzle of which a solution is known, by all its values or only the first.
// The search finds that one at once, and then those near it. The values that it gives are as many.
func BeginNear(puzzle cover.Puzzle, known cover.Solution) *Search {
	board, isSmall := boardOf(puzzle)
	if !isSmall {
		return beginClauses(&problemClauses{puzzle: puzzle, graph: board.Graph(), near: known}, len(known))
	}
	s := openTuned(board.Graph())
	s.startClauses(board.Digits(), endless).Prefer(known)
	return &s.search
}

// boardOf returns the puzzle's board, or else the zero Board, and whether a [Solver] takes it.
func boardOf(puzzle cover.Puzzle) (_ graph.Board, isSmall bool) {
	board, ok := puzzle.(graph.Board)
	return board, ok && !board.Graph().IsLarge()
}

// beginClauses starts a search by clause learning alone, which gives so many of the first values.
func beginClauses(c *problemClauses, values int) *Search {
	c.tuneAfter = plainConflicts
	s := &Search{close: func() {}}
	s.reset(values, endless, player{method: c, turn: endless})
	return s
}

func (s *Search) reset(variables, maxRounds int, players ...player) {
	s.players, s.active, s.rounds, s.maxRounds, s.alone = append(s.players[:0], players...), 0, 0, maxRounds, false
	s.values, s.remembered = slices.Grow(s.values[:0], variables)[:variables], s.remembered[:0]
	s.players[0].beginTurn()
}

func (p *player) beginTurn() { p.turnEnd = plus(p.spent.steps, p.turn) }

// plus adds two counts, of which either may be endless.
func plus(a, b int) int { return a + min(b, endless-a) }

// Close ends the use of s.
func (s *Search) Close() { s.close() }

// Values returns the solution that has just been found. That of a board has only
// its cells, which is all that [graph.Graph.BoardOf] and [graph.Board.SolvedBy] read.
func (s *Search) Values() cover.Solution { return slices.Clone(s.values) }

// Guesses counts the guesses so far.
func (s *Search) Guesses() (guesses int) {
	for i := range s.players {
		guesses += s.players[i].spent.guesses
	}
	return guesses
}

// Work counts the work so far, in units of about a nanosecond.
func (s *Search) Work() (work int) {
	for i := range s.players {
		work += s.players[i].spent.work
	}
	return work
}

// Next reports whether there is another solution. It fails with the error of ctx.
func (s *Search) Next(ctx context.Context) (bool, error) {
	outcome, err := s.Advance(ctx, endless)
	return outcome == Found, err
}

// Advance looks for another solution until it has done so much more [Search.Work]. It cannot pause
// while it sets a method up or draws the consequences of one guess, so it may do more. With the
// error of ctx it is Paused.
func (s *Search) Advance(ctx context.Context, work int) (Outcome, error) {
	for end := plus(s.Work(), work); s.Work() < end && s.rounds < s.maxRounds; {
		if err := ctx.Err(); err != nil {
			return Paused, err
		}
		outcome := s.play(min(end-s.Work(), pollWork))
		if outcome == Exhausted || outcome == Found && s.isNew() {
			return outcome, nil
		}
	}
	return Paused, nil
}

// play has the active player do some work, and passes the turn on if that is over.
func (s *Search) play(work int) Outcome {
	p := &s.players[s.active]
	if !p.started {
		p.start()
		p.started = true
	}
	steps, end := p.turnEnd, p.spent.work+work
	if s.alone {
		steps = endless
	}
	found, paused := p.Next(steps, end)
	p.spent = p.effort()
	switch {
	case found:
		p.found++
		if p.renews {
			p.beginTurn()
		}
		return Found
	case !paused:
		return Exhausted
	case p.spent.work < end: // so it was the steps that ran out
		s.active = (s.active + 1) % len(s.players)
		s.players[s.active].beginTurn()
		if s.active == 0 {
			s.rounds++
		}
	}
	return Paused
}

// isNew reads the solution at hand, and reports whether no other method has given it before.
func (s *Search) isNew() bool {
	p := &s.players[s.active]
	p.Read(s.values)
	if len(s.players) == 1 {
		return true
	}
	isRepeat := func(earlier cover.Solution) bool { return slices.Equal(earlier, s.values) }
	if (s.active > 0 || s.rounds > 0) && slices.ContainsFunc(s.remembered, isRepeat) {
		return false
	}
	if n := len(s.remembered); !s.alone {
		s.remembered = slices.Grow(s.remembered, 1)[:n+1] // a pooled search has the memory already
		s.remembered[n] = append(s.remembered[n][:0], s.values...)
		s.alone = n+1 == maxRemembered
	}
	return true
}

// Count returns the number of a puzzle's solutions, up to limit. With the error of ctx it returns
// those found so far. Only the number matters here, so each method counts for itself.
func Count(ctx context.Context, puzzle cover.Puzzle, limit int) (count int, err error) {
	s := Begin(puzzle)
	defer s.Close()
	for count < limit {
		if err := ctx.Err(); err != nil {
			return count, err
		}
		s.alone = count >= maxRemembered
		if s.alone && s.races {
			s.favourLeader()
		}
		if s.play(pollWork) == Exhausted {
			break
		}
		count = max(count, s.players[s.active].found)
	}
	return count, nil
}

// favourLeader gives most of the work to the one of two players that finds more solutions for it.
func (s *Search) favourLeader() {
	rate := func(p *player) float64 { return float64(p.found) / float64(p.spent.work+1) }
	leader := 0
	if rate(&s.players[1]) > rate(&s.players[0]) {
		leader = 1
	}
	s.active = leader
	if s.players[leader].spent.work/leaderShare > s.players[1-leader].spent.work+pollWork {
		s.active = 1 - leader
	}
}
