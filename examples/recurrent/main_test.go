package main

import (
	"math"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// twins returns the built-in model, and this one with its weights.
func twins() [2]nn.Guessing {
	builtIn, mine := must(nn.New(nn.Architecture{Name: nn.RecurrentName}, 1)), must(nn.New(nn.Architecture{Name: "myrecurrent"}, 2))
	copy(mine.Weights().Data, builtIn.Weights().Data)
	return [2]nn.Guessing{builtIn.(nn.Guessing), mine.(nn.Guessing)}
}

func record(t testing.TB, variant string) dataset.Record {
	for record, err := range dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 1, Variant: variant, Seed: 1}) {
		return must(record, err)
	}
	panic("no record")
}

func checkClose(t *testing.T, what string, both [2][]float32) {
	t.Helper()
	scale := float64(max(slices.Max(both[0]), -slices.Min(both[0])))
	if !slices.EqualFunc(both[0], both[1], func(a, b float32) bool { return math.Abs(float64(a-b)) <= 2e-3*scale }) {
		t.Errorf("%s differ: the built-in's start %.4f, and these %.4f", what, both[0][:min(4, len(both[0]))], both[1][:min(4, len(both[1]))])
	}
}

func noise(round int, y []float32) {
	for node := range y {
		y[node] = float32(math.Sin(float64(7*node + round)))
	}
}

func TestItHasTheBeliefsAndGradientsOfTheBuiltIn(t *testing.T) {
	graph := must(dataset.ProblemOptions{Kind: dataset.Colouring}.Record(0))
	for name, r := range map[string]dataset.Record{"classic": record(t, ""), "killer": record(t, "killer"), "arrow and thermo": record(t, "arrow thermo"), "graph": graph} {
		var beliefs, gradients, numbers [2][]float32
		for i, model := range twins() {
			gradient, s := make([]float32, len(model.Weights().Data)), model.Start(r.Task())
			learn := func() {
				lesson := nn.Lesson{Puzzle: r.Task(), Solution: r.Answer(), State: s, Rounds: 4, Noise: noise, LookAheadWeight: 0.5, DeadWeight: new(1.0)}
				numbers[i] = append(numbers[i], float32(must(model.NewLearner().Learn([]nn.Lesson{lesson}, gradient)).Loss))
			}
			learn()
			// A wrong guess teaches the head for dead ends.
			for v, value := range r.Answer().Values() {
				s = s.Assume(state.Guess{Candidate: cover.Variable(v).Is(value), Not: true})
				if !s.Allows(r.Answer().Values()) {
					break
				}
			}
			learn()
			if err := must(model.NewStepper()).Step(s, nil); err != nil {
				t.Fatal(err)
			}
			judge := model.NewJudge().(nn.Foreseer)
			beliefs[i], gradients[i] = s.Beliefs(), gradient
			numbers[i] = append(append(numbers[i], float32(judge.Blame(s, nil))), judge.Foresee(s)...)
		}
		checkClose(t, name+": beliefs", beliefs)
		checkClose(t, name+": losses and heads", numbers)
		for tensor, want := range twins()[0].Weights().ByName(gradients[0]) {
			checkClose(t, name+": gradients of "+tensor, [2][]float32{want, twins()[0].Weights().ByName(gradients[1])[tensor]})
		}
	}
}

func eachTwin(b *testing.B, benchmark func(b *testing.B, model nn.Guessing, r dataset.Record)) {
	for _, model := range twins() {
		b.Run(model.Architecture().Name, func(b *testing.B) { benchmark(b, model, record(b, "")) })
	}
}

func BenchmarkRound(b *testing.B) {
	eachTwin(b, func(b *testing.B, model nn.Guessing, r dataset.Record) {
		s, stepper := model.Start(r.Puzzle), must(model.NewStepper())
		for b.Loop() {
			must(s, stepper.Step(s, nil))
		}
	})
}

func BenchmarkStep(b *testing.B) {
	eachTwin(b, func(b *testing.B, model nn.Guessing, r dataset.Record) {
		lessons := []nn.Lesson{{Puzzle: r.Puzzle, Solution: r.Solution, State: model.Start(r.Puzzle), Rounds: 16, LookAheadWeight: 1}}
		learner, gradient := model.NewLearner(), make([]float32, len(model.Weights().Data))
		must(learner.Learn(lessons, gradient))
		must(learner.Learn(lessons, gradient))
		for b.Loop() {
			must(learner.Learn(lessons, gradient))
		}
	})
}
