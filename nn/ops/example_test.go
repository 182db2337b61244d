package ops_test

import (
	"fmt"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

func input(g *gorgonia.ExprGraph, name string, data []float32, shape ...int) *gorgonia.Node {
	return gorgonia.NodeFromAny(g, tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data)), gorgonia.WithName(name))
}

func ExampleBuilder() {
	g := gorgonia.NewGraph()
	x := input(g, "puzzle", make([]float32, 81*10), 81, 10)
	b := ops.New(graph.Classic(), gorgonia.Nodes{input(g, "weight message", make([]float32, 32*20), 32, 20)})

	edges := b.Edges()
	messages := b.LinearReLU(b.Concat(edges.Targets(x), edges.Sources(x)), b.Weight("message"), nil)
	fmt.Println(messages.Shape(), edges.Max(messages).Shape())

	_, err := b.Result(b.ReLU(b.Linear(x, b.Weight("message"), nil)))
	fmt.Println(err)
	// Output:
	// (1620, 32) (81, 32)
	// Linear([81 10], [32 20]): the weight must have the shape [32 10]
}

func ExampleFunc() {
	x := input(gorgonia.NewGraph(), "x", []float32{1, 2, 3}, 3)
	b := ops.New(graph.Classic(), nil)
	cube := b.Apply(ops.Func{
		Name: "cube", Shape: x.Shape(),
		Forward: func(out []float32, in [][]float32) {
			for i, v := range in[0] {
				out[i] = v * v * v
			}
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			for i, v := range in[0] {
				dIn[0][i] = dOut[i] * 3 * v * v
			}
		},
	}, x)
	cost := b.Sum(cube)
	gradients, err := gorgonia.Grad(cost, x)
	if err != nil {
		panic(err)
	}
	machine, _ := ops.NewMachine(cost, gradients...)
	fmt.Println(machine.Run(), machine.Value(cost), machine.Value(gradients[0]))
	// Output: <nil> [36] [3 12 27]
}
