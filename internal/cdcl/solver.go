package cdcl

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// ErrBudget says that a search met as many conflicts as it was allowed.
var ErrBudget = errors.New("the search ran out of budget")

const (
	restartUnit   = 100  // conflicts, times the Luby sequence, between restarts
	activityDecay = 0.95 // for each conflict
)

// Solver finds the solutions of a puzzle one by one. It may be reused, and what
// it does after Start depends on nothing that came before.
type Solver struct {
	// Pigeonholes may be set if the problem is that of a board of this graph. A search that is slow
	// then tries to prove by counting that there is no solution. That changes none, and not their order.
	Pigeonholes *graph.Graph

	assignment
	clauses
	analysis
	// activity is high for the candidates of recent conflicts.
	activity []float64
	bump     float64
	// wasPlaced remembers the longest trail, to which guesses lead back.
	wasPlaced []bool
	longest   int
	// The guesses up to floor are the path to the solutions already given, and
	// are only undone in order. flipped marks those on their second branch.
	floor             int
	flipped           []bool
	solved, exhausted bool

	guesses, conflicts, restarts, nextRestart int
	nextCount                                 int // the restart after which pigeons are next counted
}

// New returns a solver for the problem of an index.
func New(x *Index) *Solver {
	s := &Solver{assignment: newAssignment(x)}
	n := s.candidates
	s.activity, s.wasPlaced, s.seen, s.watchers = make([]float64, n), make([]bool, n), make([]bool, n), make([][]watcher, 2*n)
	return s
}

// Start begins the search among the open candidates, which it knows by their indices.
func (s *Solver) Start(open []int32) {
	s.forgetAll()
	clear(s.activity)
	clear(s.wasPlaced)
	s.bump, s.floor, s.flipped, s.solved, s.longest = 1, 0, s.flipped[:0], false, 0
	s.guesses, s.conflicts, s.restarts, s.nextRestart, s.nextCount = 0, 0, 0, restartUnit, 1
	s.exhausted = !s.load(open)
	s.watched = len(s.trail)
}

// Exclude removes a candidate, between Start and the first Next.
func (s *Solver) Exclude(c cover.Candidate) {
	s.exhausted = s.exhausted || !s.imply(candidate(s.problem.Index(c)).excluded(), reason{})
}

// Prefer has guesses try these values first, between Start and the first Next.
func (s *Solver) Prefer(values cover.Solution) {
	for v, value := range values {
		s.wasPlaced[s.problem.Index(cover.Variable(v).Is(value))] = true
	}
}

// Shuffle makes the order of the solutions random, between Start and the first Next.
func (s *Solver) Shuffle(random *rand.Rand) {
	for c := range s.activity {
		s.activity[c] = random.Float64()
	}
}

// Values returns the solution that Next has just found.
func (s *Solver) Values() cover.Solution {
	values := make(cover.Solution, s.problem.Variables())
	for index := range s.problem.Candidates() {
		if s.holds[candidate(index).placed()] {
			c := s.problem.Candidate(index)
			values[c.Variable] = c.Value
		}
	}
	return values
}

// Live has a bit for each digit that a cell may still hold, if the problem is that of a board.
func (s *Solver) Live(cell int) uint32 { return s.live[cell] }

// Guesses counts the guesses since Start.
func (s *Solver) Guesses() int { return s.guesses }

// Conflicts counts the conflicts since Start.
func (s *Solver) Conflicts() int { return s.conflicts }

// Next reports whether there is another solution. It fails with [ErrBudget]
// once there have been more than budget conflicts since Start, or with the error of ctx. After that one it may go on.
func (s *Solver) Next(ctx context.Context, budget int) (bool, error) {
	if s.solved {
		s.solved = false
		s.leaveBranch()
	}
	for step := 0; !s.exhausted; step++ {
		if step%pollInterval == 0 && ctx.Err() != nil {
			return false, ctx.Err()
		}
		switch {
		case s.propagate():
			if s.Pigeonholes != nil && len(s.marks) == 0 && s.restarts >= s.nextCount {
				s.nextCount, s.exhausted = 2*s.restarts, square{&s.assignment, s.Pigeonholes}.pigeonholed()
				continue
			}
			if s.solved = !s.guessAmong(0, s.mainGroups) && !s.guessAmong(s.mainGroups, s.variableGroups); s.solved {
				return true, nil
			}
		case len(s.marks) <= s.floor:
			s.leaveBranch()
		case s.conflicts >= budget:
			s.exhausted = true
			return false, ErrBudget
		default:
			s.backjump()
		}
	}
	return false, nil
}

func (s *Solver) propagate() bool {
	for s.applySingles() {
		if s.watched == len(s.trail) {
			return true
		}
		for s.watched < len(s.trail) && s.head == len(s.trail) {
			s.watched++
			if !s.applyClauses(s.trail[s.watched-1].not()) {
				return false
			}
		}
	}
	return false
}

// guessAmong guesses in the open group with the most active candidate, and reports whether there was one.
func (s *Solver) guessAmong(from, to int) bool {
	best, bestGroup, top := candidate(-1), 0, -1.0
	for group := from; group < to; group++ {
		live := s.live[group]
		if live&(live-1) == 0 {
			continue
		}
		weight, members := 1/float64(bits.OnesCount32(live)), s.groups.at(group)
		for ; live != 0; live &= live - 1 {
			c := members[bits.TrailingZeros32(live)]
			if score := (s.activity[c] + 1e-9) * weight; score > top {
				best, bestGroup, top = c, group, score
			}
		}
	}
	if best < 0 {
		return false
	}
	for live := s.live[bestGroup]; live != 0; live &= live - 1 {
		if c := s.first(bestGroup, live); s.wasPlaced[c] {
			best = c
		}
	}
	s.guesses++
	s.guess(best.placed())
	return true
}

func (s *Solver) retreat(level int) {
	s.undo(level)
	s.watched = min(s.watched, len(s.trail))
}

// leaveBranch moves on from a branch that has no more solutions, by taking the
// other side of the last guess that has one left.
func (s *Solver) leaveBranch() {
	level := len(s.marks)
	for level > 0 && level <= s.floor && s.flipped[level-1] {
		level--
	}
	if s.exhausted = level == 0; s.exhausted {
		return
	}
	last := s.trail[s.marks[level-1]]
	s.retreat(level - 1)
	s.guess(last.not())
	for len(s.flipped) < level {
		s.flipped = append(s.flipped, false)
	}
	s.flipped, s.floor = append(s.flipped[:level-1], true), level
}

// backjump learns from a conflict, and undoes the guesses that led to it.
func (s *Solver) backjump() {
	s.conflicts++
	if sound := s.marks[len(s.marks)-1]; sound > s.longest {
		s.longest = sound
		for _, l := range s.trail[:sound] {
			s.wasPlaced[l.candidate()] = !l.excludes()
		}
	}
	learned, level, glue := s.analyse()
	s.retreat(max(level, s.floor))
	s.imply(learned[0], s.learn(learned, glue))

	if s.bump /= activityDecay; s.bump > 1e100 {
		for c := range s.activity {
			s.activity[c] /= s.bump
		}
		s.bump = 1
	}
	if s.conflicts >= s.nextRestart {
		s.restarts++
		s.nextRestart, s.longest = s.conflicts+restartUnit*luby(s.restarts+1), 0
		s.retreat(s.floor)
	}
	s.forgetWorst()
}

// luby returns the ith term, from 1, of 1 1 2 1 1 2 4 1 ...
func luby(i int) int {
	half := 1 << (bits.Len(uint(i)) - 1)
	if i == 2*half-1 {
		return half
	}
	return luby(i - half + 1)
}
