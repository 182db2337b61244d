package nn

// The helpers are exported for the tests in package nn_test.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

func parse(tb testing.TB, line string) graph.Board {
	tb.Helper()
	board, err := graph.Parse(line)
	if err != nil {
		tb.Fatal(err)
	}
	return board
}

func EasyLesson(tb testing.TB) Lesson {
	return Lesson{
		Puzzle:   parse(tb, "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
		Solution: parse(tb, "534678912672195348198342567859761423426853791713924856961537284287419635345286179"),
	}
}

// PuzzleOf returns the board of a lesson.
func PuzzleOf(lesson Lesson) graph.Board { return lesson.Puzzle.(graph.Board) }

func smallLesson(tb testing.TB) Lesson {
	return Lesson{Puzzle: parse(tb, "1..4.4.......3.1"), Solution: parse(tb, "1234341221434321")}
}

func NewTestModel(tb testing.TB, name string, hidden int) Model {
	tb.Helper()
	model, err := New(Architecture{Name: name, Hidden: hidden}, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func Learn(tb testing.TB, model Model, lessons ...Lesson) (loss float64, gradient []float32) {
	tb.Helper()
	gradient = make([]float32, len(model.Weights().Data))
	score, err := model.NewLearner().Learn(lessons, gradient)
	if err != nil {
		tb.Fatal(err)
	}
	return score.Loss, gradient
}

func Logits(tb testing.TB, model Model, puzzle cover.Puzzle) []float32 {
	tb.Helper()
	predictor, err := model.(OnePass).NewPredictor()
	if err != nil {
		tb.Fatal(err)
	}
	logits, err := predictor.Logits(puzzle)
	if err != nil {
		tb.Fatal(err)
	}
	return logits
}

// CheckClose compares with a tolerance relative to the largest wanted value.
func CheckClose(tb testing.TB, what string, got, want []float32, tolerance float64) {
	tb.Helper()
	var largest float64
	for _, value := range want {
		largest = max(largest, math.Abs(float64(value)))
	}
	if len(got) != len(want) || largest == 0 {
		tb.Fatalf("%s: got %d values, want %d that are not all zero", what, len(got), len(want))
	}
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance*largest) {
			tb.Fatalf("%s: value %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

// Rounds runs a model from a state, without noise.
func Rounds(model Iterative, s *State, rounds int) *State {
	stepper := must(model.NewStepper())
	for range rounds {
		must(0, stepper.Step(s, nil))
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testRecurrent(hidden int) *Recurrent { return NewTestRevision(0, hidden) }

func NewTestRevision(revision, hidden int) *Recurrent {
	return must(New(Architecture{Name: RecurrentName, Hidden: hidden, Revision: revision}, 1)).(*Recurrent)
}

// killerLesson is a 4x4 board with diagonals, some cages and one given.
func killerLesson() Lesson {
	g := must(graph.NewVariant(4, "diagonal cage=3:r1c1r1c2 cage=8:r1c3r1c4r2c4 cage=5:r2c3r3c4 cage=5:r3c1r4c1"))
	solution := must(g.Board([]uint8{1, 2, 3, 4, 4, 3, 2, 1, 2, 1, 4, 3, 3, 4, 1, 2}))
	return Lesson{Puzzle: g.Empty().With(5, 3), Solution: solution}
}

func hiddenOf(s *State) kernel.Matrix {
	values, width := s.Hidden()
	return kernel.View(values, len(values)/width, width)
}

// believe brings the beliefs in line with hidden vectors that a test has changed.
func believe(model *Recurrent, s *State) {
	logits := make([]float32, s.Len())
	kernel.Dot(logits, hiddenOf(s), model.weights.ByName(model.weights.Data)["belief"])
	s.Believe(logits)
}

// randomState returns the start of a puzzle with seeded hidden vectors.
func randomState(model *Recurrent, puzzle cover.Puzzle) *State {
	rng, s := rand.New(rand.NewPCG(1, 2)), model.Start(puzzle)
	hidden, _ := s.Hidden()
	for i := range hidden {
		hidden[i] = float32(rng.NormFloat64())
	}
	believe(model, s)
	return s
}

func setDeadBias(model *Recurrent, bias float32) {
	model.weights.ByName(model.weights.Data)["dead.bias"][0] = bias
}
