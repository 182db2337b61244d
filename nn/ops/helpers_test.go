package ops

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/graph"
)

// bench is an expression under test, with seeded inputs.
type bench struct {
	*Builder
	t          testing.TB
	expression *gorgonia.ExprGraph
	rng        *rand.Rand
	inputs     gorgonia.Nodes // those whose gradients are checked
}

func newBench(t testing.TB, g *graph.Graph, seed uint64) *bench {
	return &bench{Builder: New(g, nil), t: t, expression: gorgonia.NewGraph(), rng: rand.New(rand.NewPCG(seed, 1))}
}

func graphOf(t testing.TB, boxRows, boxCols int) *graph.Graph {
	t.Helper()
	g, err := graph.New(boxRows, boxCols)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func (b *bench) named(name string, data []float32, shape ...int) *gorgonia.Node {
	return gorgonia.NewTensor(b.expression, tensor.Float32, len(shape), gorgonia.WithName(name), gorgonia.WithShape(shape...),
		gorgonia.WithValue(tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data))))
}

// fixed adds a random input that needs no gradient.
func (b *bench) fixed(shape ...int) *gorgonia.Node {
	data := make([]float32, sizeOf(shape))
	for i := range data {
		data[i] = float32(b.rng.NormFloat64() * 0.7)
	}
	return b.named(fmt.Sprint("input ", len(b.expression.AllNodes())), data, shape...)
}

// input adds a random input whose gradient is checked.
func (b *bench) input(shape ...int) *gorgonia.Node {
	b.inputs = append(b.inputs, b.fixed(shape...))
	return b.inputs[len(b.inputs)-1]
}

// project is a random linear function of x, as a scalar.
func (b *bench) project(x *gorgonia.Node) *gorgonia.Node {
	b.t.Helper()
	if b.Err() != nil {
		b.t.Fatal(b.Err())
	}
	along := make([]float32, sizeOf(x.Shape()))
	for i := range along {
		along[i] = float32(b.rng.NormFloat64() / math.Sqrt(float64(len(along))))
	}
	return b.Apply(Func{
		Name: "project",
		Forward: func(out []float32, in [][]float32) {
			var total float64
			for i, value := range in[0] {
				total += float64(value) * float64(along[i])
			}
			out[0] = float32(total)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			for i := range along {
				dIn[0][i] = dOut[0] * along[i]
			}
		},
	}, x)
}

// compile returns a function that runs the expression.
func (b *bench) compile() func() {
	b.t.Helper()
	if b.Err() != nil {
		b.t.Fatal(b.Err())
	}
	machine := gorgonia.NewTapeMachine(b.expression)
	return func() {
		machine.Reset()
		if err := machine.RunAll(); err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b *bench) differentiate(cost *gorgonia.Node) gorgonia.Nodes {
	b.t.Helper()
	grads, err := gorgonia.Grad(cost, b.inputs...)
	if err != nil {
		b.t.Fatal(err)
	}
	return grads
}

// checkGradients compares the gradients of cost with finite differences. A step
// may cross a kink, such as ReLU's, so the best of three step sizes counts.
func (b *bench) checkGradients(cost *gorgonia.Node) {
	b.t.Helper()
	grads := b.differentiate(cost)
	run := b.compile()
	run()
	run() // nothing may be left over from the first run
	claimed := make([][]float32, len(grads))
	for i, grad := range grads {
		claimed[i] = slices.Clone(floats(grad.Value()))
	}
	for i, input := range b.inputs {
		data := floats(input.Value())
		costAt := func(at int, value float32) float64 {
			defer func(old float32) { data[at] = old }(data[at])
			data[at] = value
			run()
			return float64(floats(cost.Value())[0])
		}
		for _, at := range b.rng.Perm(len(data))[:min(len(data), 5)] {
			var slope float64
			agrees := func(step float32) bool {
				slope = (costAt(at, data[at]+step) - costAt(at, data[at]-step)) / float64(2*step)
				return math.Abs(slope-float64(claimed[i][at])) <= 1e-3+0.01*math.Abs(slope)
			}
			if !slices.ContainsFunc([]float32{2e-2, 4e-3, 5e-4}, agrees) {
				b.t.Fatalf("input %d %v, number %d: the gradient is %v, and the slope %v", i, input.Shape(), at, claimed[i][at], slope)
			}
		}
	}
	run()
}
