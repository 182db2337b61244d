package baseline

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/forced"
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

// propagator makes forced moves.
type propagator struct {
	moves   forced.Moves
	numbers []float32
}

func (p *propagator) Step(s *state.State, _ []float32) error {
	marks, _ := s.Hidden()
	if len(marks) == 0 || marks[0] >= dead {
		return nil
	}
	problem := s.Problem()
	p.moves.Reset(problem)
	for _, index := range s.Live() {
		p.moves.Admit(int(index))
	}
	empty := p.moves.Settle()
	p.numbers = cleared(p.numbers, s.Len())
	for node, c := range s.Candidates() {
		switch index := problem.Index(c); {
		case empty == int(c.Variable) || slices.Contains(problem.UnitsOf(index), int32(empty-problem.Variables())):
			marks[node] = toBlame
		case empty >= 0:
			marks[node] = dead
		case p.moves.Mark(index) == forced.Excluded:
			marks[node], p.numbers[node] = excluded, -100
		}
	}
	s.Believe(p.numbers)
	return nil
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
