package infer_test

import (
	"math"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// stubborn is a network that has to be stirred before it sees the solution. Till
// then it doubts every cell, and gives every state the same chance of being dead.
type stubborn struct {
	nn.Model
	solution graph.Board
	dead     float64
	// shunned is its logit for the true digit of the third cell, till then.
	shunned float32
}

func (m stubborn) Start(puzzle cover.Puzzle) *nn.State { return nn.NewState(puzzle, 1) }
func (m stubborn) NewStepper() (nn.Stepper, error)     { return m, nil }
func (m stubborn) NewJudge() nn.Judge                  { return m }
func (m stubborn) Blame(*nn.State, []float32) float64  { return m.dead }

func (m stubborn) Step(s *nn.State, noise []float32) error {
	stirred, _ := s.Hidden()
	for node := range noise {
		stirred[node] = 1
	}
	logits := make([]float32, s.Len())
	for node, candidate := range s.Nodes() {
		holds := m.solution.At(int(candidate.Cell)) == candidate.Digit
		if holds && slices.Contains(stirred, 1) {
			logits[node] = 20
		} else if holds && candidate.Cell == 2 {
			logits[node] = m.shunned
		}
	}
	s.Believe(logits)
	return nil
}

func TestBranchRecoversALostTrueLine(t *testing.T) {
	first := infer.DefaultSettings().FirstRestart
	// Among nine digits, this logit is a belief of a tenth of the threshold of pruning.
	pruned := float32(math.Log(8 * infer.DefaultSettings().PruneBelow / 10))
	for name, c := range map[string]struct {
		dead     float64
		shunned  float32
		restarts int
	}{
		"taken for dead":    {dead: 0.999, restarts: 1},
		"pruned":            {dead: 0.999, shunned: pruned, restarts: 2},
		"still taken alive": {dead: 0.5},
	} {
		model := stubborn{untrained(t, nn.RecurrentName), parse(t, full), c.dead, c.shunned}
		got := solve(t, newSolver(t, model, infer.Options{Engine: infer.Branch, Rounds: 8 * first}), parse(t, easy))
		if solved := got.Status == infer.Solved; solved != (c.restarts > 0) || solved && got.Rounds/first != c.restarts {
			t.Errorf("%s: %s after %d rounds", name, got.Status, got.Rounds)
		}
	}
}

// wary is a network whose only opinion is a low logit for the first candidate.
type wary struct{ stubborn }

func (m wary) NewStepper() (nn.Stepper, error) { return m, nil }

func (m wary) Step(s *nn.State, _ []float32) error {
	logits := make([]float32, s.Len())
	if s.IsLive(cover.Candidate{}) {
		logits[0] = m.shunned
	}
	s.Believe(logits)
	return nil
}

func TestOnlyALongSearchKeepsADoubtedCandidateAfterAGuess(t *testing.T) {
	s := infer.DefaultSettings()
	s.RestartAlive = 1
	// Among eight values, this belief lies between the thresholds for the opening and for a guess.
	model := wary{stubborn{Model: untrained(t, nn.RecurrentName), dead: 0.5, shunned: float32(math.Log(7 * 1.2 * s.PruneBelow))}}
	keptAt := math.MaxInt
	answer(t, model, infer.Options{Engine: infer.Branch, Rounds: 9000, Settings: &s, Watch: func(f infer.Frame) {
		if len(f.Guesses) == 2 && f.State.IsLive(cover.Candidate{}) {
			keptAt = min(keptAt, f.Round)
		}
	}}, pigeons(t, 8))
	if keptAt < 8192 || keptAt > 9000 {
		t.Errorf("it was first kept in round %d", keptAt)
	}
}
