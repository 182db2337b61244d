package pencil

import (
	"math/bits"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	// widenAfter is how many dead ends come before the sums of large areas are
	// derived, which takes longer than solving most killers.
	widenAfter = 4
	// ruleWeight is what each of its rules adds to the weight of a cell, where a dead end adds 1.
	ruleWeight = 32
)

// Work is counted in units of about a nanosecond. These are the prices of its steps.
const (
	startWork = 100 // for each cell, at the start
	guessWork = 2   // for each cell, at a guess
	ruleWork  = 40  // to apply a rule
)

// Solver finds the solutions of a puzzle one by one. The zero Solver is ready
// for Start, and what it does after that depends on nothing that came before.
type Solver struct {
	marks
	// weights are high for the cells that are in many rules, and whose guesses have failed.
	weights [capacity]uint64
	// For each guess in force, untried has the board without its digit, and guessed has its cell.
	untried            []uint16
	guessed            []uint8
	latest             uint8 // the cell of the last guess that was made or taken back
	conflicts, guesses int
	spent              bool // whether the board at hand holds no further solution
}

// Start begins the search of a puzzle, with 0 for a blank, on a graph that [Suits].
func (s *Solver) Start(g *graph.Graph, puzzle []uint8) {
	if s.graph != g || s.widened {
		s.load(g)
	}
	s.untried, s.guessed, s.conflicts, s.guesses, s.spent = s.untried[:0], s.guessed[:0], 0, 0, false
	s.work = startWork * s.cells
	for cell, digit := range puzzle {
		s.candidates[cell] = 1<<s.size - 1
		if digit != 0 {
			s.candidates[cell] = only(int(digit))
		}
	}
	s.adoptRules()
}

func (s *Solver) adoptRules() {
	s.stale = set{}
	for cell, rules := range s.rulesOf[:s.cells] {
		s.stale, s.weights[cell] = s.stale.or(rules), uint64(ruleWeight*(rules.count()+len(s.links[cell])))
	}
}

// Exclude removes a candidate from the puzzle, between Start and the first Next.
func (s *Solver) Exclude(cell int, digit uint8) {
	s.spent = s.spent || !s.narrow(uint8(cell), ^only(int(digit)))
}

// Read writes out the solution that Next has just found.
func (s *Solver) Read(values cover.Solution) {
	for cell, digits := range s.candidates[:s.cells] {
		values[cell] = bits.TrailingZeros16(digits)
	}
}

// Deduce narrows a puzzle by every rule and sum, without a guess. It ends any search in progress.
func (s *Solver) Deduce(g *graph.Graph, puzzle []uint8) {
	s.Start(g, puzzle)
	s.widen()
	s.settle()
	s.spent = true
}

func (s *Solver) widen() {
	if !s.widened && s.graph.Cages() > 0 {
		s.deriveFromAreas()
		s.adoptRules()
	}
}

// Candidates counts the digits that a cell may still hold where the search stands.
func (s *Solver) Candidates(cell int) int { return bits.OnesCount16(s.candidates[cell]) }

// Guesses counts the guesses since Start.
func (s *Solver) Guesses() int { return s.guesses }

// Work counts the work since Start, in units of about a nanosecond.
func (s *Solver) Work() int { return s.work }

// Next looks for another solution. It pauses before a guess if it has made so many since
// Start, or if its [Solver.Work] has reached work. A pause changes nothing that follows.
func (s *Solver) Next(guesses, work int) (found, paused bool) {
	for !s.absurd && (!s.spent || s.takeBack()) {
		if s.conflicts == widenAfter {
			s.widen()
		}
		s.spent = !s.settle()
		if s.spent {
			s.conflicts++
			s.weights[s.latest]++
			continue
		}
		cell, open := s.pick()
		if !open {
			s.spent = true
			return true, false
		}
		if s.guesses >= guesses || s.work >= work {
			return false, true
		}
		s.guess(cell)
	}
	return false, false
}

// pick returns the open cell with the most weight for each candidate, if any is open.
func (s *Solver) pick() (best uint8, open bool) {
	topWeight, topCount := uint64(0), uint64(1)
	for cell, digits := range s.candidates[:s.cells] {
		if count, weight := uint64(bits.OnesCount16(digits)), s.weights[cell]; count > 1 && weight*topCount > topWeight*count {
			best, topWeight, topCount = uint8(cell), weight, count
		}
	}
	return best, topWeight > 0
}

func (s *Solver) guess(cell uint8) {
	s.guesses++
	s.work += guessWork * s.cells
	digit := s.candidates[cell] & -s.candidates[cell]
	s.untried, s.guessed, s.latest = append(s.untried, s.candidates[:s.cells]...), append(s.guessed, cell), cell
	s.untried[len(s.untried)-s.cells+int(cell)] &^= digit
	s.narrow(cell, digit)
}

// takeBack goes to the other side of the last guess, and reports whether there was one.
func (s *Solver) takeBack() bool {
	last := len(s.guessed) - 1
	if last < 0 {
		return false
	}
	copy(s.candidates[:], s.untried[last*s.cells:])
	s.latest = s.guessed[last]
	s.stale, s.untried, s.guessed = s.rulesOf[s.latest], s.untried[:last*s.cells], s.guessed[:last]
	return true
}
