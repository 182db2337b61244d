package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// checkFiniteDifferences compares the gradient of each tensor with the slope of
// the loss along a random direction in that tensor.
func checkFiniteDifferences(t *testing.T, model Model, newLesson func() Lesson) {
	const step = 1e-3
	rng, w := rand.New(rand.NewPCG(3, 4)), model.Weights()
	_, gradient := Learn(t, model, newLesson())
	for i, tensor := range w.Tensors() {
		direction, original := make([]float32, len(tensor.Data)), slices.Clone(tensor.Data)
		var want float64
		for j, g := range w.matrices(gradient)[i].Data {
			direction[j] = float32(rng.NormFloat64() / math.Sqrt(float64(len(direction))))
			want += float64(g * direction[j])
		}
		lossAt := func(distance float32) float64 {
			defer copy(tensor.Data, original)
			kernel.AddScaled(tensor.Data, direction, distance)
			loss, _ := Learn(t, model, newLesson())
			return loss
		}
		if got := (lossAt(step) - lossAt(-step)) / (2 * step); !(math.Abs(got-want) <= 0.02*math.Abs(want)+3e-4) {
			t.Errorf("%s: the loss has slope %g, the gradient says %g", tensor.Name, got, want)
		}
	}
}

func TestRecurrentGradientByFiniteDifferences(t *testing.T) {
	// A width of 6 runs on the plain Go kernels.
	for _, hidden := range []int{6, 16} {
		for _, guess := range []Guess{{Candidate: Candidate{1, 2}}, {Candidate: Candidate{1, 2}, Not: true}} {
			model := newRecurrent(hidden, 1)
			*model.parts(model.weights.Data).deadBias = -3
			checkFiniteDifferences(t, model, func() Lesson {
				lesson := smallLesson(t)
				lesson.State, lesson.Rounds = randomState(model, lesson.Puzzle).Assume(guess), 4
				lesson.Noise = func(_ int, y []float32) {
					for i := range y {
						y[i] = float32(i%3 - 1)
					}
				}
				return lesson
			})
		}
	}
}

func TestGCNGradientByFiniteDifferences(t *testing.T) {
	checkFiniteDifferences(t, NewTestModel(t, GCNName, 12), func() Lesson { return EasyLesson(t) })
}

// Learners reuse graphs and buffers, which must not carry anything from one lesson to the next.
func TestALearnerForgetsEarlierLessons(t *testing.T) {
	recurrent := newRecurrent(8, 1)
	for _, model := range []Model{recurrent, NewTestModel(t, GCNName, 8)} {
		newLesson := func(blank ...int) []Lesson {
			lesson := EasyLesson(t)
			for _, cell := range blank {
				lesson.Puzzle = lesson.Puzzle.With(cell, 0)
			}
			lesson.State, lesson.Rounds = randomState(recurrent, lesson.Puzzle), 4
			return []Lesson{lesson}
		}
		learner, got := model.NewLearner(), make([]float32, len(model.Weights().Data))
		for _, lessons := range [][]Lesson{newLesson(0, 1), newLesson()} {
			clear(got)
			if _, err := learner.Learn(lessons, got); err != nil {
				t.Fatal(err)
			}
		}
		if _, want := Learn(t, model, newLesson()...); !slices.Equal(got, want) {
			t.Errorf("%s: a used learner gives another gradient than a new one", model.Architecture().Name)
		}
	}
}

func TestBadLessonsAreErrors(t *testing.T) {
	recurrent, easy, small := newRecurrent(8, 1), EasyLesson(t), smallLesson(t)
	for name, c := range map[string]struct {
		model  Model
		lesson Lesson
	}{
		"no solution":   {recurrent, Lesson{Puzzle: easy.Puzzle, State: recurrent.Start(easy.Puzzle), Rounds: 2}},
		"no state":      {recurrent, easy},
		"odd rounds":    {recurrent, Lesson{Puzzle: easy.Puzzle, Solution: easy.Solution, State: recurrent.Start(easy.Puzzle), Rounds: 3}},
		"another board": {recurrent, Lesson{Puzzle: easy.Puzzle, Solution: easy.Solution, State: recurrent.Start(small.Puzzle), Rounds: 2}},
		"another size":  {NewTestModel(t, GCNName, 8), small},
	} {
		if _, err := c.model.NewLearner().Learn([]Lesson{c.lesson}, make([]float32, len(c.model.Weights().Data))); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
