package baseline

import (
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// singles believes equally in the candidates that forced moves leave. A node's one hidden number is its mark.
type singles struct{}

// The marks. After a contradiction, all nodes are dead, and those where it arose are to blame.
const (
	open float32 = iota
	excluded
	dead
	toBlame
)

func (singles) String() string                         { return Singles }
func (singles) Accepts(cover.Puzzle) error             { return nil }
func (singles) Start(puzzle cover.Puzzle) *state.State { return state.New(puzzle, 1) }
func (singles) NewStepper() (infer.Stepper, error)     { return new(propagator), nil }
func (singles) NewJudge() infer.Judge                  { return new(propagator) }

// Settings make branch a depth-first search with one round for each guess, that prefers where it has failed before.
func (singles) Settings() infer.Settings {
	s := infer.DefaultSettings()
	s.QuietRounds, s.GuessRounds, s.PruneBelow, s.GuessPrune = 2, 1, 1e-9, 1e-9
	s.GuessCost, s.PathWeight, s.FirstRestart = -20, 0, 0
	s.PickJitter, s.BlameWeight = 0.01, 0.6
	return s
}

// propagator makes forced moves. Its groups are the variables, and then the units.
type propagator struct {
	problem *cover.Problem
	alive   []bool
	left    []int32
	forced  []int
	numbers []float32
}

func (p *propagator) Step(s *state.State, _ []float32) error {
	marks, _ := s.Hidden()
	if len(marks) == 0 || marks[0] >= dead {
		return nil
	}
	failed := p.propagate(s)
	p.numbers = cleared(p.numbers, s.Len())
	for node, c := range s.Candidates() {
		switch index := p.problem.Index(c); {
		case failed >= 0 && p.isIn(index, failed):
			marks[node] = toBlame
		case failed >= 0:
			marks[node] = dead
		case !p.alive[index]:
			marks[node], p.numbers[node] = excluded, -100
		}
	}
	s.Believe(p.numbers)
	return nil
}

func (p *propagator) isIn(index, group int) bool {
	found := false
	p.eachGroupOf(index, func(other int) { found = found || other == group })
	return found
}

func (p *propagator) eachGroupOf(index int, visit func(group int)) {
	visit(int(p.problem.Candidate(index).Variable))
	for _, unit := range p.problem.UnitsOf(index) {
		visit(p.problem.Variables() + int(unit))
	}
}

func (p *propagator) eachAliveIn(group int, visit func(index int)) {
	if unit := group - p.problem.Variables(); unit >= 0 {
		for _, index := range p.problem.Members(unit) {
			if p.alive[index] {
				visit(int(index))
			}
		}
		return
	}
	for index, to := p.problem.Range(cover.Variable(group)); index < to; index++ {
		if p.alive[index] {
			visit(index)
		}
	}
}

// propagate makes forced moves until none is left, and returns a group that has lost all its members, or -1.
func (p *propagator) propagate(s *state.State) (failed int) {
	p.problem = s.Problem()
	exact := p.problem.Variables() + p.problem.ExactUnits()
	p.alive, p.left, p.forced = cleared(p.alive, p.problem.Candidates()), cleared(p.left, p.problem.Variables()+p.problem.Units()), p.forced[:0]
	for _, index := range s.Live() {
		p.alive[index] = true
		p.eachGroupOf(int(index), func(group int) { p.left[group]++ })
	}
	for group, left := range p.left[:exact] {
		if left <= 1 {
			p.forced = append(p.forced, group)
		}
	}
	for i := 0; i < len(p.forced); i++ {
		if p.left[p.forced[i]] == 0 {
			return p.forced[i]
		}
		p.eachAliveIn(p.forced[i], func(chosen int) { p.choose(chosen, exact) })
	}
	return -1
}

// choose excludes the rivals of a candidate, and notes the groups before exact that this leaves one member or none.
func (p *propagator) choose(chosen, exact int) {
	p.eachGroupOf(chosen, func(group int) {
		if p.left[group] == 1 {
			return
		}
		p.eachAliveIn(group, func(rival int) {
			if rival == chosen {
				return
			}
			p.alive[rival] = false
			p.eachGroupOf(rival, func(other int) {
				if p.left[other]--; p.left[other] <= 1 && other < exact {
					p.forced = append(p.forced, other)
				}
			})
		})
	})
}

func (p *propagator) Blame(s *state.State, blame []float32) float64 {
	marks, _ := s.Hidden()
	if len(marks) == 0 || marks[0] < dead {
		return 0
	}
	if blame != nil {
		p.numbers = cleared(p.numbers, len(marks))
		for node, mark := range marks {
			p.numbers[node] = mark - dead
		}
		s.AddBlame(blame, p.numbers, 1)
	}
	return 1
}
