package ops

import (
	"math"
	"runtime"
	"strings"
	"testing"
	"weak"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Nodes are reused at random, so gorgonia sums their gradients, in place. Two
// builders and two stock ops take part.
func TestRandomExpressionsHaveTheRightGradients(t *testing.T) {
	const rows, width = 16, 8
	g := graphOf(t, 4, "diagonal")
	for seed := range uint64(80) {
		b := newBench(t, g, seed)
		builders := []*Builder{b.Builder, New(g, nil)}
		weight, gain, gates := b.input(width, width), b.input(width), b.gates(4, width, width)
		nodes := gorgonia.Nodes{b.input(rows, width), b.fixed(rows, width)}
		pick := func() node { return nodes[b.rng.IntN(len(nodes))] }
		h, c := b.LSTMCell(nodes[0], nodes[0], b.MulGain(b.Linear(nodes[1], weight, nil), gain), gates)
		nodes = append(nodes, h, c)
		for range 10 {
			o, x, y := builders[b.rng.IntN(2)], pick(), pick()
			choices := []func() node{
				func() node { return o.Add(x, y) },
				func() node { return o.Add(x, x, y) },
				func() node { return o.Sub(x, y) },
				func() node { return o.Mul(o.Tanh(x), y) },
				func() node { return o.Tanh(o.Linear(x, weight, gain)) },
				func() node { return o.Propagate(x) },
				func() node { return o.LayerNorm(o.Add(x, nodes[1]), gain, gain) },
				func() node { return o.Columns(o.Concat(x, y, x), 3, 3+width) },
				func() node { return o.Edges().Mean(o.Mul(o.Edges().Sources(x), o.Edges().Targets(o.Sigmoid(y)))) },
				func() node { return o.Add(o.LSTMCell(x, y, x, gates)) },
				func() node { return gorgonia.Must(gorgonia.Add(o.Scale(x, 0.5), y)) },
				func() node {
					b.hasStockOps = true
					return gorgonia.Must(gorgonia.HadamardProd(o.Tanh(x), y))
				},
			}
			nodes = append(nodes, choices[b.rng.IntN(len(choices))]())
		}
		cost := b.project(nodes[len(nodes)-1])
		b.checkGradients(b.Add(cost, b.project(b.Add(h, pick())), cost))
	}
}

func TestAWeightIsTransposedOnce(t *testing.T) {
	b := newBench(t, graph.Classic(), 1)
	x, weight := b.fixed(4, 4), b.input(4, 4)
	for range 16 {
		x = b.Linear(x, weight, nil)
	}
	if got := len(b.expression.AllNodes()); got != 2+1+16 {
		t.Errorf("16 rounds on one weight made %d nodes, want 19", got)
	}
}

func TestUnneededGradientsAreSkipped(t *testing.T) {
	for _, skips := range []bool{false, true} {
		b := newBench(t, graph.Classic(), 1)
		var sizes [2]int
		b.differentiate(b.Apply(Func{
			Name: "probe", Skips: skips,
			Forward:  func([]float32, [][]float32) {},
			Backward: func(dIn [][]float32, _, _ []float32, _ [][]float32) { sizes = [2]int{len(dIn[0]), len(dIn[1])} },
		}, b.Tanh(b.fixed(2)), b.Tanh(b.input(3))))
		b.compile()()
		if want := map[bool][2]int{false: {2, 3}, true: {0, 3}}[skips]; sizes != want {
			t.Errorf("with Skips %v, the gradients have %v numbers, want %v", skips, sizes, want)
		}
	}
}

func TestAPanicInAFuncIsAnError(t *testing.T) {
	b := newBench(t, graph.Classic(), 1)
	machine, _ := NewMachine(b.Apply(Func{Name: "careless", Forward: func(out []float32, in [][]float32) { out[0] = in[0][2] }}, b.fixed(2)))
	for _, err := range []error{machine.Run(), gorgonia.NewTapeMachine(b.expression).RunAll()} {
		if err == nil || !strings.Contains(err.Error(), "careless panicked") {
			t.Errorf("got the error %v", err)
		}
	}
}

func TestAGraphIsFreedWithItsExpression(t *testing.T) {
	freed := func() weak.Pointer[graph.Graph] {
		b := newBench(t, graphOf(t, 4, "cage=7:r4c1r4c2"), 1)
		b.checkGradients(b.project(b.MeanPeers(b.input(16, 2))))
		return weak.Make(b.Graph())
	}()
	for range 20 { // gorgonia's finalizers and pools each hold on for a cycle
		runtime.GC()
		runtime.Gosched()
	}
	if freed.Value() != nil {
		t.Error("the graph is still alive")
	}
}

func TestMistakesAreErrorsThatNameTheOp(t *testing.T) {
	forward := func([]float32, [][]float32) {}
	for want, build := range map[string]func(b *bench) node{
		"Linear([16 3], [5 4]): the weight must have the shape [5 3]":    func(b *bench) node { return b.Linear(b.fixed(16, 3), b.fixed(5, 4), nil) },
		"Linear([16 3], [5 3], [1 5]): the bias must have the shape [5]": func(b *bench) node { return b.Linear(b.fixed(16, 3), b.fixed(5, 3), b.fixed(1, 5)) },
		"Linear([3], [5 3]): x must be a matrix":                         func(b *bench) node { return b.Linear(b.fixed(3), b.fixed(5, 3), nil) },
		"Add([2 3], [3 2]): every operand must have the shape [2 3]":     func(b *bench) node { return b.Add(b.fixed(2, 3), b.fixed(3, 2)) },
		"Add: it needs an operand":                                       func(b *bench) node { return b.Add() },
		"Concat: it needs an operand":                                    func(b *bench) node { return b.Concat() },
		"Concat([2 3], [3 3]): every operand must have 2 rows":           func(b *bench) node { return b.Concat(b.fixed(2, 3), b.fixed(3, 3)) },
		"Columns([2 3]): x has no columns from 2 up to 4":                func(b *bench) node { return b.Columns(b.fixed(2, 3), 2, 4) },
		"GLU([2 3]): z must have an even number of columns":              func(b *bench) node { return b.GLU(b.fixed(2, 3), ReLU) },
		"GLU([2 4]): there is no activation 3":                           func(b *bench) node { return b.GLU(b.fixed(2, 4), 3) },
		"Reshape([2 3]): x does not fit the shape [-2 -3]":               func(b *bench) node { return b.Reshape(b.fixed(2, 3), -2, -3) },
		"Zeros([2 3]): there must be at least one column":                func(b *bench) node { return b.Zeros(b.fixed(2, 3), 0) },
		"SumHeads([2 3]): the columns do not fall into 0 heads":          func(b *bench) node { return b.SumHeads(b.fixed(2, 3), 0) },
		"MeanPeers([17 3]): x must have a row for each of the 16 cells":  func(b *bench) node { return b.MeanPeers(b.fixed(17, 3)) },
		"Edges.Sum([16 3]): x must have a row for each of the 112 edges": func(b *bench) node { return b.Edges().Sum(b.fixed(16, 3)) },
		"SumPairs([16 3], [32 3])":                                       func(b *bench) node { return b.SumPairs(b.fixed(16, 3), b.fixed(32, 3)) },
		"Attend([16 6], [2 3], [2 3]): source must have the shape":       func(b *bench) node { return b.Attend(b.fixed(16, 6), b.fixed(2, 3), b.fixed(2, 3)) },
		"target must have the shape [1 2 3]":                             func(b *bench) node { return b.Attend(b.fixed(16, 6), b.fixed(1, 2, 3), b.fixed(1, 3, 2)) },
		"weight_ih must have the shape [6 3]":                            func(b *bench) node { return b.GRUCell(b.fixed(4, 3), b.fixed(4, 2), b.gates(4, 3, 2)) },
		"c must have the shape [4 2]": func(b *bench) node {
			return b.Add(b.LSTMCell(b.fixed(4, 3), b.fixed(4, 2), b.fixed(4, 3), b.gates(4, 3, 2)))
		},
		"LayerNorm([2 3], [2]): a gain or a bias must have the shape": func(b *bench) node { return b.LayerNorm(b.fixed(2, 3), nil, b.fixed(2)) },
		"CrossEntropy([2 3], [2]): the targets must have the shape":   func(b *bench) node { return b.CrossEntropy(b.fixed(2, 3), b.fixed(2)) },
		"Dropout([2]): the share must be at least 0 and below 1":      func(b *bench) node { return b.Dropout(b.fixed(2), math.NaN()) },
		`there is no weight "gru.weight_ih"`:                          func(b *bench) node { return b.GRUCell(b.fixed(4, 3), b.fixed(4, 2), b.Gates("gru")) },
		"Mul: operands 1 and 2 are in different expression graphs":    func(b *bench) node { return b.Mul(b.fixed(2), newBench(t, b.Graph(), 1).fixed(2)) },
		"mine: it has no Forward function":                            func(b *bench) node { return b.Apply(Func{Name: "mine"}, b.fixed(2)) },
		"mine: its result has the empty shape [0 2]": func(b *bench) node {
			return b.Apply(Func{Name: "mine", Shape: []int{0, 2}, Forward: forward}, b.fixed(2))
		},
		"Result: operand 1 is nil": func(*bench) node { return nil },
		"ReLU: operand 1 is float64, not float32": func(b *bench) node {
			return b.ReLU(gorgonia.NewMatrix(b.expression, tensor.Float64, gorgonia.WithShape(2, 2)))
		},
		"ReLU: operand 1 has 2 dimensions, and the shape []": func(b *bench) node { return b.ReLU(gorgonia.NewMatrix(b.expression, tensor.Float32)) },
	} {
		b := newBench(t, graphOf(t, 4, ""), 1)
		if result, err := b.Result(build(b)); result != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

// Every op must come through the nil that it gets after an error.
func TestOpsDoNothingAfterAnError(t *testing.T) {
	g := graphOf(t, 4, "")
	for _, cases := range []map[string]twinCase{denseCases(2, 2), graphCases(g, 2)} {
		for name, c := range cases {
			for _, builder := range []*Builder{New(nil, nil), New(g, gorgonia.Nodes{nil})} {
				b := newBench(t, g, 1)
				b.Builder = builder
				if first := b.Err(); first == nil || c.build(b) != nil || b.Err().Error() != first.Error() {
					t.Errorf("%s went on after the error %v", name, first)
				}
			}
		}
	}
}
