package nn_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// golden is what scripts/make_golden.py got from PyTorch.
type golden struct {
	Weights, Trained map[string][]float32
	Lesson           goldenLesson
	WrongGuess       goldenLesson `json:"wrong_guess"`
}

type goldenLesson struct {
	Loss      float32
	Outputs   []float32
	Gradients map[string][]float32
}

func readGolden(t *testing.T, name string) (g golden) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(text, &g)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func flatten(model nn.Model, byName map[string][]float32) (flat []float32) {
	for _, tensor := range model.Weights().Tensors() {
		flat = append(flat, byName[tensor.Name]...)
	}
	return flat
}

func checkLesson(t *testing.T, model nn.Model, lesson nn.Lesson, want goldenLesson) {
	t.Helper()
	loss, gradient := nn.Learn(t, model, lesson)
	nn.CheckClose(t, "loss", []float32{float32(loss)}, []float32{want.Loss}, 1e-5)
	nn.CheckClose(t, "gradient", gradient, flatten(model, want.Gradients), 1e-4)
}

func TestRecurrentMatchesPyTorch(t *testing.T) {
	want := readGolden(t, "recurrent")
	model := nn.NewTestModel(t, nn.RecurrentName, 8).(*nn.Recurrent)
	copy(model.Weights().Data, flatten(model, want.Weights))
	newLesson := func(guesses ...nn.Guess) nn.Lesson {
		lesson := nn.EasyLesson(t)
		lesson.State, lesson.Rounds = model.Start(lesson.Puzzle), 6
		for _, guess := range guesses {
			lesson.State = lesson.State.Assume(guess)
		}
		lesson.Noise = func(round int, y []float32) {
			for node, c := range lesson.State.Nodes() {
				y[node] = float32(math.Sin(float64(int(c.Cell)*9 + int(c.Digit) - 1 + round/nn.NoiseRounds)))
			}
		}
		return lesson
	}

	lesson := newLesson()
	checkLesson(t, model, lesson, want.Lesson)
	nn.CheckClose(t, "beliefs", lesson.State.Beliefs(), want.Lesson.Outputs, 1e-4)
	checkLesson(t, model, newLesson(nn.Guess{Candidate: nn.Candidate{Cell: 2, Digit: 1}}), want.WrongGuess)

	optimizer := nn.NewOptimizer(model.Weights())
	for step := 1; step <= 3; step++ {
		_, gradient := nn.Learn(t, model, newLesson())
		if err := optimizer.Step(gradient, 0.01, step); err != nil {
			t.Fatal(err)
		}
	}
	nn.CheckClose(t, "weights after three steps", model.Weights().Data, flatten(model, want.Trained), 1e-4)
}

func TestGCNMatchesPyTorchGeometric(t *testing.T) {
	want := readGolden(t, "gcn").Lesson
	checkpoint, err := checkpoints.Load("testdata/geometric_gcn.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	model, err := checkpoint.Model()
	if err != nil {
		t.Fatal(err)
	}
	lesson := nn.EasyLesson(t)
	nn.CheckClose(t, "logits", nn.Logits(t, model, lesson.Puzzle), want.Outputs, 1e-5)
	checkLesson(t, model, lesson, want)
}
