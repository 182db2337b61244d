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
	"github.com/sudokugnn/sudokugnn/nn/internal/values"
)

// bench is an expression under test, with seeded inputs.
type bench struct {
	*Builder
	t          testing.TB
	expression *gorgonia.ExprGraph
	rng        *rand.Rand
	inputs     gorgonia.Nodes // those whose gradients are checked
	// hasStockOps says that a test has added some, other than Add.
	hasStockOps bool
}

func newBench(t testing.TB, g *graph.Graph, seed uint64) *bench {
	return &bench{Builder: New(g, nil), t: t, expression: gorgonia.NewGraph(), rng: rand.New(rand.NewPCG(seed, 1))}
}

func graphOf(t testing.TB, size int, terms string) *graph.Graph {
	t.Helper()
	g, err := graph.NewVariant(size, terms)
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
		claimed[i] = slices.Clone(values.Floats(grad.Value()))
	}
	b.checkMachine(cost, grads)
	for i, input := range b.inputs {
		data := values.Floats(input.Value())
		costAt := func(at int, value float32) float64 {
			defer func(old float32) { data[at] = old }(data[at])
			data[at] = value
			run()
			return float64(values.Floats(cost.Value())[0])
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

// checkMachine compares our machine with the tape machine's last run.
func (b *bench) checkMachine(cost *gorgonia.Node, grads gorgonia.Nodes) {
	b.t.Helper()
	machine, ok := NewMachine(cost, grads...)
	if ok == b.hasStockOps {
		b.t.Fatalf("with stock ops %v, NewMachine reports %v", b.hasStockOps, ok)
	}
	for run := 0; ok && run < 2; run++ {
		if err := machine.Run(); err != nil {
			b.t.Fatal(err)
		}
		for _, n := range append(gorgonia.Nodes{cost}, grads...) {
			if !slices.Equal(machine.Value(n), values.Floats(n.Value())) {
				b.t.Fatalf("the two machines differ on %s", n.Name())
			}
		}
	}
}

// table is a tensor as the plain twins hold it. A vector is one row.
type table [][]float64

func tableOf(node *gorgonia.Node) table {
	data, cols := values.Floats(node.Value()), 1
	if node.Dims() > 0 {
		cols = node.Shape()[node.Dims()-1]
	}
	return tabulate(len(data)/cols, cols, func(i, j int) float64 { return float64(data[i*cols+j]) })
}

func tabulate(rows, cols int, value func(i, j int) float64) table {
	t := make(table, rows)
	for i := range t {
		for j := range cols {
			t[i] = append(t[i], value(i, j))
		}
	}
	return t
}

// each is a table of the same shape as t.
func (t table) each(value func(i, j int) float64) table { return tabulate(len(t), len(t[0]), value) }

func total(n int, term func(k int) float64) (sum float64) {
	for k := range n {
		sum += term(k)
	}
	return sum
}

// twinCase builds an op on random inputs. Its twin gets their values, in the order that they were made.
type twinCase struct {
	build func(b *bench) *gorgonia.Node
	twin  func(in []table) table
}

// check compares an op with its twin, and its gradients with finite differences:
// with every gradient wanted, and then with each alone.
func (c twinCase) check(t *testing.T, g *graph.Graph) {
	t.Helper()
	b := newBench(t, g, 1)
	y := c.build(b)
	b.checkGradients(b.project(y))
	var in []table
	for _, input := range b.inputs {
		in = append(in, tableOf(input))
	}
	checkClose(t, tableOf(y), c.twin(in))
	for i, input := range b.inputs {
		alone := newBench(t, g, 1)
		cost := alone.project(c.build(alone))
		alone.inputs = alone.inputs[i : i+1]
		grad := alone.differentiate(cost)[0]
		alone.compile()()
		checkClose(t, tableOf(grad), tableOf(input.Deriv()))
	}
}

func checkClose(t *testing.T, got, want table) {
	t.Helper()
	if len(got) != len(want) || len(got[0]) != len(want[0]) {
		t.Fatalf("got %d by %d numbers, want %d by %d", len(got), len(got[0]), len(want), len(want[0]))
	}
	for i := range want {
		for j, value := range want[i] {
			if !(math.Abs(got[i][j]-value) <= 2e-5*(1+math.Abs(value))) {
				t.Fatalf("number [%d %d] is %v, want %v", i, j, got[i][j], value)
			}
		}
	}
}
