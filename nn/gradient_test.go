package nn

import (
	"reflect"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

func TestRecurrentGradientByFiniteDifferences(t *testing.T) {
	for _, c := range []struct{ revision, hidden int }{{1, 6}, {1, 16}, {2, 7}, {2, 16}} {
		for _, lesson := range []Lesson{smallLesson(t), killerLesson()} {
			for _, wrong := range []bool{false, true} {
				model := NewTestRevision(c.revision, c.hidden)
				setDeadBias(model, -3)
				lesson.State = randomState(model, lesson.Puzzle).Assume(state.Guess{Candidate: cover.Variable(1).Is(1), Not: wrong})
				lesson.Rounds, lesson.DeadWeight = 4, new(0.5)
				lesson.Noise = func(_ int, y []float32) {
					for i := range y {
						y[i] = float32(i%3 - 1)
					}
				}
				if err := CheckGradient(model, lesson); err != nil {
					t.Errorf("%+v, %s, wrong guess %v: %v", c, PuzzleOf(lesson).Graph().Kind(), wrong, err)
				}
			}
		}
	}
}

func TestStepperAndLearnerComputeTheSameRounds(t *testing.T) {
	model, lesson := testRecurrent(16), EasyLesson(t)
	lesson.State, lesson.Rounds = model.Start(lesson.Puzzle), 4
	Learn(t, model, lesson)
	if !reflect.DeepEqual(Rounds(model, model.Start(lesson.Puzzle), 4), lesson.State) {
		t.Error("the states differ")
	}
}

func TestEveryRegisteredModelHasTheRightGradient(t *testing.T) {
	for _, definition := range Definitions() {
		if definition.Defaults.Name == NBPName {
			continue // it has none
		}
		model := must(New(Architecture{Name: definition.Defaults.Name, Hidden: 8, Size: 4}, 1))
		if err := CheckGradient(model, smallLesson(t)); err != nil {
			t.Errorf("%s: %v", definition.Defaults.Name, err)
		}
	}
}

// Learners reuse graphs and buffers, which must not carry anything from one lesson to the next.
func TestALearnerForgetsEarlierLessons(t *testing.T) {
	recurrent := testRecurrent(8)
	for _, model := range []Model{recurrent, NewTestModel(t, GCNName, 8)} {
		newLesson := func(blank ...int) []Lesson {
			lesson := EasyLesson(t)
			for _, cell := range blank {
				lesson.Puzzle = PuzzleOf(lesson).With(cell, 0)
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
	recurrent, easy, small := testRecurrent(8), EasyLesson(t), smallLesson(t)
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
