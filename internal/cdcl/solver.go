package cdcl

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
)

// ErrBudget says that a search met as many dead ends as it was allowed.
var ErrBudget = errors.New("the search ran out of budget")

const (
	restartUnit   = 100  // dead ends, times the Luby sequence, between restarts
	activityDecay = 0.95 // for each dead end
)

// Solver finds the solutions of a puzzle one by one. It may be reused, and what
// it does after Start depends on nothing that came before.
type Solver struct {
	// Pigeonholes has a search that is slow to find a first solution try to prove
	// by counting that there is none. That changes no solution, and not their order.
	Pigeonholes bool

	board
	clauses
	analysis
	// activity is high for the candidates of recent dead ends.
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

	deadEnds, restarts, nextRestart int
	nextCount                       int // the restart after which pigeons are next counted
}

// New returns a solver for the boards of g.
func New(g *graph.Graph) *Solver {
	s := &Solver{board: newBoard(g)}
	n := s.candidates
	s.activity, s.wasPlaced, s.seen, s.watchers = make([]float64, n), make([]bool, n), make([]bool, n), make([][]watcher, 2*n)
	return s
}

// Start begins the search of a puzzle, with 0 for a blank.
func (s *Solver) Start(puzzle []uint8) {
	s.forgetAll()
	clear(s.activity)
	clear(s.wasPlaced)
	s.bump, s.floor, s.flipped, s.solved, s.longest = 1, 0, s.flipped[:0], false, 0
	s.deadEnds, s.restarts, s.nextRestart, s.nextCount = 0, 0, restartUnit, 1
	s.exhausted = !s.load(puzzle)
	s.watched = len(s.trail)
}

// Exclude removes a candidate from the puzzle, between Start and the first Next.
func (s *Solver) Exclude(cell int, digit uint8) {
	s.exhausted = s.exhausted || !s.imply(s.candidate(cell, digit).excluded(), cause{})
}

// Shuffle makes the order of the solutions random, between Start and the first Next.
func (s *Solver) Shuffle(random *rand.Rand) {
	for c := range s.activity {
		s.activity[c] = random.Float64()
	}
}

// Read writes out the solution that Next has just found.
func (s *Solver) Read(solution []uint8) {
	for cell, live := range s.live[:s.cells] {
		solution[cell] = uint8(bits.Len32(live))
	}
}

// Candidates counts the digits that a cell may still hold where the search stands.
func (s *Solver) Candidates(cell int) int { return bits.OnesCount32(s.live[cell]) }

// Next reports whether there is another solution. It fails with [ErrBudget]
// once there have been budget dead ends since Start, or with the error of ctx.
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
			if s.Pigeonholes && len(s.marks) == 0 && s.restarts >= s.nextCount {
				s.nextCount, s.exhausted = 2*s.restarts, s.pigeonholed()
				continue
			}
			if s.solved = !s.guessNext(); s.solved {
				return true, nil
			}
		case len(s.marks) <= s.floor:
			s.leaveBranch()
		case s.deadEnds >= budget:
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

// guessNext guesses in the open cell with the most active candidate, and reports whether there was one.
func (s *Solver) guessNext() bool {
	best, top := candidate(-1), -1.0
	for cell, live := range s.live[:s.cells] {
		if live&(live-1) == 0 {
			continue
		}
		weight := 1 / float64(bits.OnesCount32(live))
		for ; live != 0; live &= live - 1 {
			c := candidate(cell*s.size + bits.TrailingZeros32(live))
			if score := (s.activity[c] + 1e-9) * weight; score > top {
				best, top = c, score
			}
		}
	}
	if best < 0 {
		return false
	}
	cell := int(best) / s.size
	for live := s.live[cell]; live != 0; live &= live - 1 {
		if c := s.first(cell, live); s.wasPlaced[c] {
			best = c
		}
	}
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

// backjump learns from a dead end, and undoes the guesses that led to it.
func (s *Solver) backjump() {
	s.deadEnds++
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
	if s.deadEnds >= s.nextRestart {
		s.restarts++
		s.nextRestart, s.longest = s.deadEnds+restartUnit*luby(s.restarts+1), 0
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
