package cdcl

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	restartUnit = 100  // conflicts, times the Luby sequence, between restarts
	plainDecay  = 0.95 // of activity, for each conflict
)

// Work is counted in units of about a nanosecond. These are the prices of its steps.
const (
	loadWork    = 3   // for each candidate and place, at the start
	literalWork = 16  // to imply a literal, and later undo it
	placeWork   = 6   // for each of that literal's groups
	cliqueWork  = 2   // to look at a member of a clique
	watchWork   = 16  // to visit a clause
	blameWork   = 8   // to read a literal of a reason
	scanWork    = 10  // to look at a variable in a scan
	rankWork    = 45  // to rank a variable anew
	supportWork = 4   // to look at a support
	sortWork    = 100 // to sort a support into its place
	seatWork    = 10  // for each seat of a pairing
)

// Solver finds the solutions of a problem one by one. It may be reused, and what
// it does after Start depends on nothing that came before.
type Solver struct {
	// Pairings may be set between Start and the first Next. A search that is slow then tries
	// to prove by counting that there is no solution. That changes none, and not their order.
	Pairings func() []Pairing
	// TuneAfter may be set then too. It is the number of conflicts after which the tuned tactics take over.
	TuneAfter int
	tuned     bool

	assignment
	clauses
	analysis
	ranking
	// wasPlaced remembers the longest trail, to which guesses lead back. It agrees with the trail before saved.
	wasPlaced      []bool
	longest, saved int
	// The guesses up to floor are the path to the solutions already given, and
	// are only undone in order. flipped marks those on their second branch.
	floor   int
	flipped []bool
	// The assignment at hand may be a solution, or have a conflict that is yet to be learned from.
	solved, conflicted, exhausted bool

	guesses, conflicts, restarts, nextRestart int
	restartedAt                               int // the work at the last restart
	nextCount                                 int // the restart after which pigeons are next counted
}

// New returns a solver for the problem of an index.
func New(x *Index) *Solver {
	s := &Solver{assignment: newAssignment(x), ranking: newRanking(x)}
	n := s.candidates
	s.effects = make([]int32, n)
	s.wasPlaced, s.seen, s.watchers = make([]bool, n), make([]bool, n), make([][]watcher, 2*n)
	return s
}

// Start begins the search among the open candidates, which it knows by their indices.
func (s *Solver) Start(open []int32) {
	s.forgetAll()
	clear(s.activity)
	clear(s.wasPlaced)
	s.touchAll()
	s.Pairings, s.TuneAfter, s.tuned, s.solved, s.conflicted, s.restartedAt = nil, math.MaxInt, false, false, false, 0
	s.bump, s.floor, s.flipped, s.longest, s.saved = 1, 0, s.flipped[:0], 0, 0
	s.guesses, s.conflicts, s.restarts, s.nextRestart, s.nextCount = 0, 0, 0, restartUnit, 1
	s.exhausted = !s.load(open)
	s.watched, s.ranked = len(s.trail), len(s.trail)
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

// Read writes out the solution that Next has just found, or as many of its first values as fit.
func (s *Solver) Read(values cover.Solution) {
	for v := range values {
		from, _ := s.problem.Range(cover.Variable(v))
		value := 0
		for !s.holds[candidate(from+value).placed()] {
			value++
		}
		values[v] = value
	}
}

// Left counts the values that a variable may still take.
func (s *Solver) Left(v cover.Variable) (count int) {
	for c, end := s.problem.Range(v); c < end; c++ {
		if !s.holds[candidate(c).excluded()] {
			count++
		}
	}
	return count
}

// Guesses counts the guesses since Start.
func (s *Solver) Guesses() int { return s.guesses }

// Conflicts counts the conflicts since Start.
func (s *Solver) Conflicts() int { return s.conflicts }

// Work counts the work since Start, in units of about a nanosecond.
func (s *Solver) Work() int { return s.work }

// Next looks for another solution. It pauses at the first conflict after so many since Start,
// or once its [Solver.Work] has reached work. A pause changes nothing that follows.
func (s *Solver) Next(conflicts, work int) (found, paused bool) {
	if s.solved {
		s.solved = false
		s.leaveBranch()
	}
	for !s.exhausted {
		switch {
		case s.work >= work || s.conflicted && s.conflicts >= conflicts:
			return false, true
		case s.conflicted:
			s.conflicted = false
			s.backjump()
		case !s.propagate():
			s.conflicted = len(s.marks) > s.floor
			if !s.conflicted {
				s.leaveBranch()
			}
		case s.Pairings != nil && len(s.marks) == 0 && s.restarts >= s.nextCount:
			s.nextCount, s.exhausted = 2*s.restarts, s.pigeonholed(s.Pairings())
		case !s.tuned && s.conflicts >= s.TuneAfter:
			s.tuned = true
			s.touchAll()
		case s.tuned && s.mostStruck == nil && s.restarts > 0 && s.work >= maxSupportWork/2:
			s.findSupports()
		case !s.decide():
			s.solved = true
			return true, false
		}
	}
	return false, false
}

func (s *Solver) propagate() bool {
	for s.applySingles() {
		if s.watched == len(s.trail) {
			if len(s.weakened) == 0 {
				return true
			}
			if !s.applySupports() {
				return false
			}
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

// decide guesses in the best open group, and reports whether there was one.
func (s *Solver) decide() bool {
	group := s.bestGroup()
	if group < 0 {
		return false
	}
	s.guesses++
	if s.tuned {
		s.guess(s.tunedChoice(group).placed())
	} else {
		s.guess(s.plainChoice(group).placed())
	}
	return true
}

func (s *Solver) retreat(level int) {
	if level >= len(s.marks) {
		return
	}
	mark := s.marks[level]
	s.touch(s.trail[min(mark, s.ranked):s.ranked]...)
	s.undo(level)
	s.watched, s.ranked, s.saved = min(s.watched, mark), min(s.ranked, mark), min(s.saved, mark)
}

// leaveBranch moves on from a branch that has no more solutions, by taking the
// other side of the last guess that has one left.
func (s *Solver) leaveBranch() {
	level := len(s.marks)
	for level > 0 && level <= s.floor && s.flipped[level-1] {
		level--
	}
	if level == 0 {
		s.exhausted = true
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
		for _, l := range s.trail[min(s.saved, sound):sound] {
			s.wasPlaced[l.candidate()] = !l.excludes()
		}
		s.longest, s.saved = sound, sound
	}
	learned, level, glue := s.analyse()
	s.retreat(max(level, s.floor))
	s.imply(learned[0], s.learn(learned, literal(glue), literal(s.conflicts)))

	if s.tuned {
		s.decay(tunedDecay)
	} else {
		s.decay(plainDecay)
	}
	if s.conflicts >= s.nextRestart && (!s.tuned || s.work-s.restartedAt >= restartWork*len(s.trail)) {
		s.restart()
	}
	s.forgetWorst()
}

func (s *Solver) restart() {
	s.restarts++
	s.nextRestart, s.restartedAt = s.conflicts+restartUnit*luby(s.restarts+1), s.work
	if !s.tuned || s.restarts%targetRestarts == 0 {
		s.longest = 0
	}
	s.retreat(s.floor)
}

// luby returns the ith term, from 1, of 1 1 2 1 1 2 4 1 ...
func luby(i int) int {
	half := 1 << (bits.Len(uint(i)) - 1)
	if i == 2*half-1 {
		return half
	}
	return luby(i - half + 1)
}
