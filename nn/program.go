package nn

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/internal/values"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

// newInput adds a named input whose value is data itself, not a copy.
func newInput(g *gorgonia.ExprGraph, name string, data []float32, shape ...int) *gorgonia.Node {
	value := tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data))
	return gorgonia.NewTensor(g, tensor.Float32, len(shape),
		gorgonia.WithName(name), gorgonia.WithShape(shape...), gorgonia.WithValue(value))
}

// program is an expression graph compiled for nn/ops' machine or, if it has stock ops, for gorgonia's.
type program struct {
	tape func() error
	// valueOf returns the result, a gradient or a kept node, after a run.
	valueOf func(*gorgonia.Node) []float32
	result  *gorgonia.Node
	weights gorgonia.Nodes
	// gradients has none for a weight that the result does not depend on.
	gradients map[*gorgonia.Node]*gorgonia.Node
}

// compile prepares the graph of result, with its gradient for each of weights.
// Without weights it is for inference.
func compile(result *gorgonia.Node, weights ...*gorgonia.Node) (*program, error) {
	return compileKeeping(nil, result, weights...)
}

// compileKeeping is compile for a caller that reads further nodes with valueOf.
func compileKeeping(kept gorgonia.Nodes, result *gorgonia.Node, weights ...*gorgonia.Node) (*program, error) {
	p := &program{result: result, weights: weights, gradients: map[*gorgonia.Node]*gorgonia.Node{}}
	if len(weights) > 0 {
		used := usedBy(result, weights)
		gradients, err := gorgonia.Grad(result, used...)
		if err != nil {
			return nil, fmt.Errorf("differentiating the model: %w", err)
		}
		for i, weight := range used {
			p.gradients[weight] = gradients[i]
		}
	}
	// The compiler takes nodes with equal 32-bit hashes to be one node.
	byHash := map[uint32]*gorgonia.Node{}
	for _, node := range result.Graph().AllNodes() {
		if other, taken := byHash[node.Hashcode()]; taken {
			return nil, fmt.Errorf("gorgonia cannot tell the nodes %s and %s apart: rename one", other.Name(), node.Name())
		}
		byHash[node.Hashcode()] = node
	}
	if machine, ok := ops.NewMachine(result, slices.AppendSeq(kept, maps.Values(p.gradients))...); ok {
		p.tape, p.valueOf = machine.Run, machine.Value
		return p, nil
	}
	var err error
	if p.tape, _, err = newTape(result.Graph()); err != nil {
		return nil, err
	}
	p.valueOf = func(node *gorgonia.Node) []float32 { return values.Floats(node.Value()) }
	if len(weights) == 0 {
		return p, removeChance(result.Graph())
	}
	return p, nil
}

// usedBy returns those of weights that result is computed from.
func usedBy(result *gorgonia.Node, weights gorgonia.Nodes) gorgonia.Nodes {
	reached := map[int64]bool{}
	var visit func(id int64)
	visit = func(id int64) {
		if !reached[id] {
			reached[id] = true
			for operands := result.Graph().From(id); operands.Next(); {
				visit(operands.Node().ID())
			}
		}
	}
	visit(result.ID())
	return slices.DeleteFunc(slices.Clone(weights), func(weight *gorgonia.Node) bool { return !reached[weight.ID()] })
}

// removeChance turns gorgonia's own dropout off, and refuses its random nodes,
// which draw from the clock. The machine's EvalMode would also have batch
// normalisation use running means, which no checkpoint holds.
func removeChance(g *gorgonia.ExprGraph) error {
	// The type of a random node's op is not exported, so one is made to compare with.
	random := reflect.TypeOf(gorgonia.UniformRandomNode(gorgonia.NewGraph(), gorgonia.Float32, 0, 1, 1).Op())
	for _, node := range g.AllNodes() {
		switch op := node.Op().(type) {
		case *gorgonia.BatchNormOp:
		case gorgonia.TrainModeOp:
			if err := op.SetTraining(false); err != nil {
				return err
			}
		default:
			if reflect.TypeOf(op) == random {
				return fmt.Errorf("the node %s would make every prediction differ: use the Dropout of nn/ops, or Inputs.Noise", node.Name())
			}
		}
	}
	return nil
}

// newTape compiles a graph for gorgonia's tape machine, and returns two ways to
// run it: one that stays on the caller's thread, and plain RunAll.
//
// RunAll locks its thread and starts a goroutine, so each run goes to another thread
// and back. With all cores busy, that costs a fifth of a training step. The machine's
// Run does neither. It is exported, but the instructions that it takes are not, so
// reflection is the only way to call it.
func newTape(g *gorgonia.ExprGraph) (inPlace, plain func() error, err error) {
	machine := gorgonia.NewTapeMachine(g)
	plain = func() error {
		machine.Reset()
		return machine.RunAll()
	}
	// Run wants a value from every node, and a statement such as Read has none.
	if slices.ContainsFunc(g.AllNodes(), func(node *gorgonia.Node) bool { return node.Type() == nil }) {
		return plain, plain, nil
	}
	run, err := boundTo(machine.Run, reflect.ValueOf(machine.Prog()).Elem().FieldByName("instructions"))
	return func() error {
		machine.Reset()
		return run()
	}, plain, err
}

// boundTo returns a call of f with an unexported field.
func boundTo[T any](f func(T) error, field reflect.Value) (func() error, error) {
	if !field.IsValid() || field.Type() != reflect.TypeFor[T]() {
		return nil, errors.New("this version of gorgonia keeps its instructions elsewhere: build with the one that sudokugnn's go.mod names")
	}
	argument := *(*T)(field.Addr().UnsafePointer())
	return func() error { return f(argument) }, nil
}

// run computes the graph, adds its gradients to gradient, end to end, and
// returns the result, which is valid until the next run.
func (p *program) run(gradient []float32) ([]float32, error) {
	if err := p.tape(); err != nil {
		return nil, fmt.Errorf("running the model: %w", err)
	}
	for _, weight := range p.weights {
		size := weight.Shape().TotalSize()
		if node := p.gradients[weight]; node != nil {
			kernel.AddScaled(gradient[:size], p.valueOf(node), 1)
		}
		gradient = gradient[size:]
	}
	return p.valueOf(p.result), nil
}

// inputs adds an input for each tensor, whose values are in flat.
func (w *Weights) inputs(g *gorgonia.ExprGraph, flat []float32) (nodes gorgonia.Nodes) {
	for i, part := range w.matrices(flat) {
		nodes = append(nodes, newInput(g, "weight "+w.specs[i].Name, part.Data, w.specs[i].Shape...))
	}
	return nodes
}

// setSeed sets the two numbers of the input [ops.TrainingSeed].
func setSeed(input []float32, seed uint64) {
	const exact = 1 << 24 // the integers that a float32 holds
	input[0], input[1] = float32(seed%exact), float32(seed/exact%exact)
}

// isFresh reports whether a state has had no round yet, which leaves it nothing but zeros.
func isFresh(hidden []float32) bool {
	return !slices.ContainsFunc(hidden, func(value float32) bool { return value != 0 })
}

// tap passes a node on, and copies its value to the slice returned in every run.
// The node's own memory is gorgonia's to use again.
func tap(b *ops.Builder, x *gorgonia.Node) (*gorgonia.Node, []float32) {
	if x == nil {
		return nil, nil
	}
	value := make([]float32, x.Shape().TotalSize())
	return b.Apply(ops.Func{
		Name: "tap", Shape: x.Shape(),
		Forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			copy(value, in[0])
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) { copy(dIn[0], dOut) },
	}, x), value
}
