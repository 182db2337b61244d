package nn

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// twoParts is a recurrent network whose state has two widths, and which reads the noise.
type twoParts struct {
	spoil func(next gorgonia.Nodes) gorgonia.Nodes
}

func (twoParts) Tensors(g *graph.Graph) (specs []TensorSpec) {
	for _, spec := range []struct {
		name    string
		out, in int
	}{{"start", 6, g.Size() + 1}, {"wide", 6, 6 + 3 + 2*g.Size() + 1}, {"narrow", 3, 6}, {"out", g.Size() + 1, 6}} {
		specs = append(specs, TensorSpec{Name: spec.name, Shape: []int{spec.out, spec.in}, Deviation: 0.4})
	}
	return specs
}

func (twoParts) Start(b *ops.Builder, in Inputs) gorgonia.Nodes {
	return gorgonia.Nodes{b.Linear(in.Puzzle, b.Weight("start"), nil), b.Zeros(in.Puzzle, 3)}
}

func (n twoParts) Round(b *ops.Builder, in Inputs, state gorgonia.Nodes) gorgonia.Nodes {
	wide := b.Tanh(b.Linear(b.Concat(b.MeanPeers(state[0]), state[1], in.Puzzle, in.Noise), b.Weight("wide"), nil))
	next := gorgonia.Nodes{wide, b.Linear(wide, b.Weight("narrow"), nil)}
	if n.spoil != nil {
		return n.spoil(next)
	}
	return next
}

func (twoParts) Readout(b *ops.Builder, state gorgonia.Nodes) *gorgonia.Node {
	return b.Linear(state[0], b.Weight("out"), nil)
}

func newTwoParts(network RecurrentNetwork) Iterative {
	return must(NewRounds(Architecture{Name: "two parts", Size: 4}, network, 1))
}

func waves(round int, y []float32) {
	for i := range y {
		y[i] = float32((i+round)%3 - 1)
	}
}

func TestStepsAndLessonsComputeTheSameRounds(t *testing.T) {
	model, lesson := newTwoParts(twoParts{}), smallLesson(t)
	stepped, stepper := model.Start(lesson.Puzzle), must(model.NewStepper())
	lesson.State, lesson.Rounds, lesson.Noise = model.Start(lesson.Puzzle), 3, waves
	// The second lesson carries on from the first, by way of the state's encoding.
	for range 2 {
		Learn(t, model, lesson)
		lesson.State = must(model.Start(lesson.Puzzle).Restore(must(lesson.State.MarshalBinary())))
		noise := make([]float32, stepped.Len())
		for round := range lesson.Rounds {
			waves(round/state.NoiseRounds*state.NoiseRounds, noise)
			if err := stepper.Step(stepped, noise); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(stepped, lesson.State) {
			t.Fatal("the states differ")
		}
	}
	if hidden, width := stepped.Hidden(); width != 9 || len(hidden) != 16*9 || slices.Contains(hidden, 0) {
		t.Errorf("the hidden vectors are %v, of width %d", hidden, width)
	}
}

func TestRoundsHaveTheRightGradientFromTheStartAndFromACarriedState(t *testing.T) {
	model, lesson := newTwoParts(twoParts{}), smallLesson(t)
	lesson.State, lesson.Rounds, lesson.Noise = model.Start(lesson.Puzzle), 3, waves
	for _, fresh := range []bool{true, false} {
		if err := CheckGradient(model, lesson); err != nil {
			t.Error(err)
		}
		_, gradient := Learn(t, model, lesson)
		if moved := slices.Max(model.Weights().ByName(gradient)["start"]) > 0; moved != fresh {
			t.Errorf("fresh %v, but the start has a gradient: %v", fresh, moved)
		}
	}
}

func TestARoundThatChangesTheStatesShapeIsAnError(t *testing.T) {
	for _, spoil := range []func(gorgonia.Nodes) gorgonia.Nodes{
		func(next gorgonia.Nodes) gorgonia.Nodes { return next[:1] },
		func(next gorgonia.Nodes) gorgonia.Nodes { return gorgonia.Nodes{next[1], next[0]} },
		func(next gorgonia.Nodes) gorgonia.Nodes { return gorgonia.Nodes{next[0], nil} },
	} {
		if _, err := NewRounds(Architecture{Name: "spoilt", Size: 4}, twoParts{spoil}, 1); err == nil || !strings.Contains(err.Error(), "widths [6 3]") {
			t.Errorf("got %v", err)
		}
	}
}

// doubled has twice the usual loss.
type doubled struct{ twoParts }

func (doubled) Loss(b *ops.Builder, _ Inputs, logits, targets *gorgonia.Node) *gorgonia.Node {
	return b.CrossEntropy(logits, b.Scale(targets, 2))
}

func (doubled) Advice() Advice { return Advice{Rounds: 5, Augment: true} }

func TestANetworkMayHaveItsOwnLossAndAdvice(t *testing.T) {
	lossOf := func(model Iterative) float32 {
		lesson := smallLesson(t)
		lesson.State, lesson.Rounds = model.Start(lesson.Puzzle), 2
		loss, _ := Learn(t, model, lesson)
		return float32(loss)
	}
	own := newTwoParts(doubled{})
	CheckClose(t, "loss", []float32{lossOf(own)}, []float32{2 * lossOf(newTwoParts(twoParts{}))}, 1e-6)
	if got, want := AdviceFor(own), (Advice{Batch: 8, Rate: 0.008, Rounds: 5, Augment: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
