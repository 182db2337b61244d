package infer_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
)

// course sums up every frame of the work on a puzzle.
func course(t *testing.T, model nn.Model, options infer.Options, puzzle string) uint64 {
	t.Helper()
	hash := fnv.New64a()
	options.Watch = func(f infer.Frame) { fmt.Fprint(hash, f.Event, f.Round, f.Dead, f.Guesses) }
	solve(t, newSolver(t, model, options), parse(t, puzzle))
	return hash.Sum64()
}

func TestEachSettingChangesItsEnginesAndNoOther(t *testing.T) {
	model := embedded(t)
	hard := generate(t, dataset.GenerateOptions{Count: 1, Difficulty: dataset.Extreme})[0].String()
	courses := func(s infer.Settings) map[string]uint64 {
		return map[string]uint64{
			"rollout": course(t, model, infer.Options{Engine: infer.Rollout, Rounds: 40, Settings: &s}, noSolution),
			"blind":   course(t, model, infer.Options{Engine: infer.Rollout, Rounds: 40, Settings: &s, Blind: true}, easy),
			"branch":  course(t, model, infer.Options{Engine: infer.Branch, Rounds: 128, Settings: &s}, hard),
		}
	}
	base := infer.DefaultSettings()
	base.GuessRounds, base.StopRounds, base.JoltRounds = 4, 20, 18
	base.FirstRestart, base.RestartAlive = 64, 1
	changes := map[string]string{
		"quiet_rounds=4": "rollout blind branch", "prune_below=0": "rollout blind branch",
		"noise=2": "rollout blind branch", "jolt_period=20": "rollout blind", "jolt_rounds=30": "rollout blind",
		"jolt_loudness=1": "rollout blind branch", "momentum=0": "rollout blind", "momentum_keep=0.2": "rollout blind",
		"dead_end=0": "branch", "calm=1000": "branch", "guess_prune=0.2": "branch", "gain_weight=50": "branch", "restart_alive=0": "branch", "restart_rounds=2": "branch",
		"stop_belief=1": "blind", "stop_rounds=3": "blind",
		"guess_rounds=5": "branch", "settled_belief=0.1": "branch", "pick_jitter=9": "branch", "blame_weight=90": "branch",
		"max_guess_belief=0.1": "branch", "path_weight=30": "branch", "alive_weight=100": "branch", "guess_cost=9": "branch", "first_restart=20": "branch",
	}
	if len(changes) != len(settings.List(base)) {
		t.Fatal("a setting has no test")
	}
	before := courses(base)
	for assignment, engines := range changes {
		changed := base
		if err := settings.Set(&changed, assignment); err != nil {
			t.Fatal(err)
		}
		for engine, after := range courses(changed) {
			if want := slices.Contains(strings.Fields(engines), engine); (after != before[engine]) != want {
				t.Errorf("%s changes %s: %v, want %v", assignment, engine, !want, want)
			}
		}
	}
}

// scripted is a model from outside package nn. In round i it is sure of boards[i].
type scripted struct {
	nn.Model
	boards []graph.Board
	round  int
}

func (m *scripted) Start(puzzle cover.Puzzle) *nn.State { return nn.NewState(puzzle, 1) }
func (m *scripted) NewStepper() (nn.Stepper, error)     { return m, nil }

func (m *scripted) Step(s *nn.State, _ []float32) error {
	if m.round == len(m.boards) {
		return errors.New("the script has run out")
	}
	logits := make([]float32, s.Len())
	for node, candidate := range s.Nodes() {
		if m.boards[m.round].At(int(candidate.Cell)) == candidate.Digit {
			logits[node] = 20
		}
	}
	s.Believe(logits)
	m.round++
	return nil
}

func TestABlindRunStopsOnBeliefsAndNotOnTheRules(t *testing.T) {
	puzzle, right := parse(t, easy), parse(t, full)
	wrong, unsure := right.With(2, 1), right.With(2, 0)
	s := infer.DefaultSettings()
	s.StopRounds = 2
	for _, c := range []struct {
		boards []graph.Board
		status infer.Status
	}{
		{[]graph.Board{right, wrong, wrong}, infer.GaveUp},
		{[]graph.Board{wrong, right, unsure, unsure, right, right}, infer.Solved},
		{[]graph.Board{right, wrong, right, wrong, right, wrong, right, wrong}, infer.GaveUp},
	} {
		model := &scripted{Model: untrained(t, nn.RecurrentName), boards: c.boards}
		got := solve(t, newSolver(t, model, infer.Options{Engine: infer.Rollout, Blind: true, Rounds: 8, Settings: &s}), puzzle)
		if got.Status != c.status || got.Rounds != len(c.boards) || got.Prediction != c.boards[len(c.boards)-1] {
			t.Errorf("%s after %d rounds, want %s after %d", got.Status, got.Rounds, c.status, len(c.boards))
		}
	}
}

// judged makes a scripted model one that guesses.
type judged struct{ *scripted }

func (m judged) NewJudge() nn.Judge               { return m }
func (judged) Blame(*nn.State, []float32) float64 { return 0.25 }

func TestAModelGetsTheEnginesThatItCanRun(t *testing.T) {
	puzzle, right := parse(t, easy), parse(t, full)
	newModel := func() *scripted {
		return &scripted{Model: untrained(t, nn.RecurrentName), boards: append(slices.Repeat([]graph.Board{puzzle}, 20), right)}
	}
	for engine, model := range map[infer.Engine]nn.Model{infer.Rollout: newModel(), infer.Branch: judged{newModel()}} {
		guessed := false
		options := infer.Options{Rounds: 28, Watch: func(f infer.Frame) { guessed = guessed || f.Event == infer.EventGuess && f.Dead == 0.25 }}
		if got := solve(t, newSolver(t, model, options), puzzle); infer.NetworkEngine(model) != engine || got.Rounds != 21 || guessed != (engine == infer.Branch) {
			t.Errorf("%s: %d rounds, guessed %v", engine, got.Rounds, guessed)
		}
	}
	failing := newModel()
	failing.boards = failing.boards[:3]
	if _, err := newSolver(t, failing, infer.Options{}).Solve(t.Context(), puzzle); err == nil || !strings.Contains(err.Error(), "run out") {
		t.Errorf("got %v", err)
	}
	if _, err := infer.NewSolver(struct{ nn.Model }{failing}, infer.Options{}); err == nil {
		t.Error("a model that cannot predict was taken")
	}
}

// listening is a scripted model that keeps the noise of each round for the true digit of the third cell.
type listening struct {
	*scripted
	heard []float32
}

func (m *listening) NewStepper() (nn.Stepper, error) { return m, nil }

func (m *listening) Step(s *nn.State, noise []float32) error {
	for node, candidate := range s.Nodes() {
		if noise != nil && candidate.Cell == 2 && candidate.Digit == 4 {
			m.heard = append(m.heard, noise[node])
		}
	}
	return m.scripted.Step(s, noise)
}

func TestRolloutLeansTheWayThatABeliefHasMoved(t *testing.T) {
	puzzle := parse(t, easy)
	with, without := puzzle.With(2, 4), puzzle.With(2, 1)
	model := &listening{scripted: &scripted{Model: untrained(t, nn.RecurrentName), boards: []graph.Board{
		without, without, with, with, with, with, without, without, without, without,
	}}}
	s := infer.DefaultSettings()
	s.QuietRounds, s.Noise, s.Momentum, s.MomentumKeep = 2, 0, 2, 0.5
	solve(t, newSolver(t, model, infer.Options{Engine: infer.Rollout, Rounds: 10, Settings: &s}), puzzle)
	// The belief is 0, 1, 1 and 0 at the four draws, and its average 0, 0.5, 0.75 and 0.375.
	want := []float32{0, 0, 1, 1, 0.5, 0.5, -0.75, -0.75}
	if !slices.EqualFunc(model.heard, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
		t.Errorf("the noise was %v, want %v", model.heard, want)
	}
}
