package train

import (
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/search"
)

// withGraphs is the small run, with graphs of very many colourings beside its boards.
func withGraphs(t *testing.T) (nn.Model, Options) {
	t.Helper()
	model, options := small(t, nn.RecurrentName)
	options.Recipe = setting(t, "rounds=2", "pool_turns=2", "true_guess_share=0", "guess_chance=1", "noticed_dead=1")
	options.Sources = append(options.Sources, Source{Name: "graphs", Weight: 3,
		Generate: checkpoints.Generation{Problem: "colouring", Count: 20, Size: 10, MaxSize: 14, MinDensity: 3, MaxDensity: 4}})
	return model, options
}

func TestARunOnProblemsResumesToTheSameWeights(t *testing.T) {
	whole, options := withGraphs(t)
	mustRun(t, whole, options)

	resumed, options := withGraphs(t)
	runUntil(t, 15, resumed, options)
	options.Resume = true
	mustRun(t, resumed, options)
	if !slices.Equal(whole.Weights().Data, resumed.Weights().Data) {
		t.Error("the weights differ")
	}
}

func TestNoLiveLineIsTaughtAsDead(t *testing.T) {
	model, options := withGraphs(t)
	options.Steps = 150
	dead, alive := 0, 0
	mustRun(t, tampered(model, func(lessons []nn.Lesson, _ []float32) {
		lesson := lessons[0]
		if lesson.State.Allows(lesson.Solution.Values()) {
			alive++
			return
		}
		dead++
		for solution, err := range search.ProblemSolutions(t.Context(), lesson.Puzzle.Problem()) {
			if err != nil || lesson.State.Allows(solution) {
				t.Errorf("a line that is taught as dead allows %v (error %v)", solution, err)
				return
			}
		}
	}), options)
	if dead < 10 || alive < 10 {
		t.Errorf("%d lessons were dead and %d alive, which tests too little", dead, alive)
	}
}
