package nn

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

// meanThen is a linear layer on the mean of the peers, and then whatever a test adds.
type meanThen func(b *ops.Builder, x *gorgonia.Node) (*gorgonia.Node, error)

func (meanThen) Name() string { return "own" }

func (meanThen) Tensors(g *graph.Graph) []TensorSpec {
	return []TensorSpec{{Name: "w", Shape: []int{g.Size() + 1, g.Size() + 1}, Deviation: 1}}
}

func (n meanThen) Logits(g *graph.Graph, x *gorgonia.Node, w gorgonia.Nodes) (*gorgonia.Node, error) {
	b := ops.New(g, w)
	return n(b, b.Linear(b.MeanPeers(x), b.Weight("w"), nil))
}

func ownModel(then meanThen) OnePass {
	return must(NewFeedForward(then, must(graph.OfSize(4)), 1))
}

func TestDropoutIsOnInTrainingAndOffAtInference(t *testing.T) {
	plain, lesson := ownModel((*ops.Builder).Result), smallLesson(t)
	plainLoss, _ := Learn(t, plain, lesson)
	for name, dropout := range map[string]meanThen{
		"gorgonia's": func(_ *ops.Builder, x *gorgonia.Node) (*gorgonia.Node, error) { return gorgonia.Dropout(x, 0.5) },
		"ours":       func(b *ops.Builder, x *gorgonia.Node) (*gorgonia.Node, error) { return b.Result(b.Dropout(x, 0.5)) },
	} {
		model := ownModel(dropout)
		if !slices.Equal(Logits(t, model, lesson.Puzzle), Logits(t, plain, lesson.Puzzle)) {
			t.Errorf("%s dropout changes a prediction", name)
		}
		if loss, _ := Learn(t, model, lesson); loss == plainLoss {
			t.Errorf("%s dropout does nothing in training", name)
		}
	}
}

func TestANetworkThatDrawsFromTheClockCannotPredict(t *testing.T) {
	model := ownModel(func(_ *ops.Builder, x *gorgonia.Node) (*gorgonia.Node, error) {
		return gorgonia.Add(x, gorgonia.GaussianRandomNode(x.Graph(), gorgonia.Float32, 0, 1, x.Shape()...))
	})
	if _, err := model.NewPredictor(); err == nil || !strings.Contains(err.Error(), "every prediction differ") {
		t.Errorf("got %v", err)
	}
}

// gorgonia's hashes of these two names are equal, so its tape machine would take the inputs for one.
func TestAnExpressionWhoseHashesCollideIsBuiltAgain(t *testing.T) {
	for collisions, want := range map[int]error{2: nil, 100: errCollision} {
		model := ownModel(func(_ *ops.Builder, x *gorgonia.Node) (*gorgonia.Node, error) {
			names := []string{"pkxzvzi", "oducvlo"}
			collisions--
			if collisions < 0 {
				names[1] = "another"
			}
			a, b := newInput(x.Graph(), names[0], make([]float32, 80), 16, 5), newInput(x.Graph(), names[1], make([]float32, 80), 16, 5)
			return gorgonia.Add(x, gorgonia.Must(gorgonia.HadamardProd(a, b)))
		})
		if _, err := model.NewPredictor(); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestCheckGradientFindsAWrongOne(t *testing.T) {
	for factor, right := range map[float32]bool{1: true, 1.1: false, 0: false, -1: false} {
		model := ownModel(func(b *ops.Builder, x *gorgonia.Node) (*gorgonia.Node, error) {
			return b.Result(b.Apply(ops.Func{
				Name: "copy", Shape: x.Shape(),
				Forward: func(out []float32, in [][]float32) { copy(out, in[0]) },
				Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
					for i, d := range dOut {
						dIn[0][i] = factor * d
					}
				},
			}, x))
		})
		if err := CheckGradient(model, smallLesson(t)); (err == nil) != right || err != nil && !strings.Contains(err.Error(), `"w"`) {
			t.Errorf("with the gradient times %v: got %v", factor, err)
		}
	}
}

func TestAModelOfCellsTakesEveryVariantOfItsSizeButCages(t *testing.T) {
	model, killer := ownModel((*ops.Builder).Result), killerLesson()
	var lessons []Lesson
	for _, terms := range []string{"", "diagonal", "", "latin"} {
		lessons = append(lessons, Lesson{Puzzle: must(PuzzleOf(killer).WithVariant(terms)), Solution: must(killer.Solution.(graph.Board).WithVariant(terms))})
	}
	want := make([]float32, len(model.Weights().Data))
	for _, lesson := range lessons {
		must(model.NewLearner().Learn([]Lesson{lesson}, want))
	}
	_, got := Learn(t, model, lessons...)
	CheckClose(t, "the gradient of a mixed batch", got, want, 1e-5)
	if slices.Equal(Logits(t, model, lessons[0].Puzzle), Logits(t, model, lessons[1].Puzzle)) {
		t.Error("the diagonals change nothing")
	}
	if err := model.Accepts(killer.Puzzle); err == nil || !strings.Contains(err.Error(), "cages") {
		t.Errorf("got %v", err)
	}
}
