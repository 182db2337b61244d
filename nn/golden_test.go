package nn_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/optim"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// golden is what scripts/make_golden.py got from PyTorch.
type golden struct {
	Weights, Trained map[string][]float32
	Lesson, Diagonal goldenLesson
	WrongGuess       goldenLesson `json:"wrong_guess"`
	LookAhead        goldenLesson `json:"look_ahead"`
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

func newOptimizer(tb testing.TB, model nn.Model) *optim.Optimizer {
	tb.Helper()
	optimizer, err := optim.New(model.Weights(), optim.DefaultSettings(model.Weights()))
	if err != nil {
		tb.Fatal(err)
	}
	return optimizer
}

func checkLesson(t *testing.T, model nn.Model, lesson nn.Lesson, want goldenLesson) {
	t.Helper()
	loss, gradient := nn.Learn(t, model, lesson)
	nn.CheckClose(t, "loss", []float32{float32(loss)}, []float32{want.Loss}, 1e-5)
	nn.CheckClose(t, "gradient", gradient, flatten(model, want.Gradients), 1e-4)
}

func goldenRecurrent(t *testing.T, revision int) (nn.Iterative, golden) {
	t.Helper()
	want := readGolden(t, fmt.Sprint("recurrent", revision))
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 8, Revision: revision}, 1)
	if err != nil {
		t.Fatal(err)
	}
	copy(model.Weights().Data, flatten(model, want.Weights))
	return model.(nn.Iterative), want
}

func goldenNoise(s *nn.State) func(round int, y []float32) {
	return func(round int, y []float32) {
		for node, c := range s.Nodes() {
			y[node] = float32(math.Sin(float64(int(c.Cell)*9 + int(c.Digit) - 1 + round/state.NoiseRounds)))
		}
	}
}

func TestRecurrentMatchesPyTorch(t *testing.T) {
	t.Run("revision 1", func(t *testing.T) { checkRecurrent(t, 1) })
	t.Run("revision 2", func(t *testing.T) { checkRecurrent(t, 2) })
}

// PyTorch's side finds the forced moves in the plainest way.
func TestTheLookAheadMatchesPyTorch(t *testing.T) {
	model, want := goldenRecurrent(t, 2)
	model.Weights().ByName(model.Weights().Data)["dead.bias"][0] -= 9
	lesson := nn.EasyLesson(t)
	lesson.State, lesson.Rounds, lesson.LookAheadWeight = model.Start(lesson.Puzzle), 6, 1
	for _, c := range model.Start(lesson.Puzzle).Candidates() {
		truth := lesson.Solution.Values()[c.Variable]
		if other := (truth + int(c.Variable)%4*2 + 2) % 9; c.Value != truth && c.Value != other {
			lesson.State = lesson.State.Assume(state.Guess{Candidate: c, Not: true})
		}
	}
	lesson.Noise = goldenNoise(lesson.State)
	checkLesson(t, model, lesson, want.LookAhead)
}

func checkRecurrent(t *testing.T, revision int) {
	model, want := goldenRecurrent(t, revision)
	newLesson := func(guesses ...state.Guess) nn.Lesson {
		lesson := nn.EasyLesson(t)
		lesson.State, lesson.Rounds = model.Start(lesson.Puzzle), 6
		for _, guess := range guesses {
			lesson.State = lesson.State.Assume(guess)
		}
		lesson.Noise = goldenNoise(lesson.State)
		return lesson
	}

	lesson := newLesson()
	checkLesson(t, model, lesson, want.Lesson)
	nn.CheckClose(t, "beliefs", lesson.State.Beliefs(), want.Lesson.Outputs, 1e-4)
	checkLesson(t, model, newLesson(state.Guess{Candidate: cover.Variable(2).Is(0)}), want.WrongGuess)

	optimizer := newOptimizer(t, model)
	for step := 1; step <= 3; step++ {
		_, gradient := nn.Learn(t, model, newLesson())
		if err := optimizer.Step(gradient, 0.01, step); err != nil {
			t.Fatal(err)
		}
	}
	nn.CheckClose(t, "weights after three steps", model.Weights().Data, flatten(model, want.Trained), 1e-4)
}

func TestConvolutionsMatchPyTorchGeometric(t *testing.T) {
	for _, arch := range []nn.Architecture{
		{Name: "gcn", Hidden: 16, Layers: 3}, {Name: "sage", Hidden: 8, Layers: 3}, {Name: "gat", Hidden: 16, Layers: 2, Heads: 2},
	} {
		t.Run(arch.Name, func(t *testing.T) {
			checkpoint, err := checkpoints.Load("testdata/geometric_" + arch.Name + ".safetensors")
			if err != nil {
				t.Fatal(err)
			}
			model, err := checkpoint.Model()
			if err != nil {
				t.Fatal(err)
			}
			arch.Size, arch.Revision = 9, 1
			if model.Architecture() != arch {
				t.Fatalf("the file was taken for %+v, want %+v", model.Architecture(), arch)
			}
			want, lesson := readGolden(t, arch.Name), nn.EasyLesson(t)
			var digits []float32
			for classes := range slices.Chunk(want.Lesson.Outputs, 10) {
				digits = append(digits, classes[1:]...)
			}
			nn.CheckClose(t, "logits", nn.Logits(t, model, lesson.Puzzle), digits, 1e-5)
			checkLesson(t, model, lesson, want.Lesson)
			checkLesson(t, model, diagonalLesson(t), want.Diagonal)
		})
	}
}

// diagonalLesson gives cells unequal numbers of peers.
func diagonalLesson(t *testing.T) nn.Lesson {
	t.Helper()
	puzzle, errPuzzle := graph.ParseVariant("32.14.7...7......486.....5.9..87...2.824......4153.97.5973......3.6.549..1...78.5", "diagonal")
	solution, errSolution := graph.ParseVariant("325148769179256384864793251953871642782469513641532978597384126238615497416927835", "diagonal")
	if err := errors.Join(errPuzzle, errSolution); err != nil {
		t.Fatal(err)
	}
	return nn.Lesson{Puzzle: puzzle, Solution: solution}
}

func TestRRNMatchesPyTorch(t *testing.T) {
	want, lesson := readGolden(t, "rrn"), nn.EasyLesson(t)
	model := nn.NewTestModel(t, "rrn", 8).(nn.Iterative)
	copy(model.Weights().Data, flatten(model, want.Weights))
	lesson.State, lesson.Rounds = model.Start(lesson.Puzzle), 4
	checkLesson(t, model, lesson, want.Lesson)

	// A state keeps the digits' logits as beliefs, and knows the givens.
	beliefs := lesson.State.Beliefs()
	for cell := range 81 {
		logits := want.Lesson.Outputs[cell*10+1:][:9]
		for digit := 1; digit < 9 && nn.PuzzleOf(lesson).At(cell) == 0; digit++ {
			got := math.Log(float64(beliefs[cell*9+digit] / beliefs[cell*9]))
			if want := float64(logits[digit] - logits[0]); !(math.Abs(got-want) < 1e-4) {
				t.Fatalf("cell %d: the logit of %d is %v above that of 1, want %v", cell, digit+1, got, want)
			}
		}
	}
}
