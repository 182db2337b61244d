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

// compile prepares the graph of result, with its gradient for each of weights. Without
// weights it is for inference. The nodes in kept can be read with valueOf.
func compile(result *gorgonia.Node, kept, weights gorgonia.Nodes) (*program, error) {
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
	if machine, ok := ops.NewMachine(result, slices.AppendSeq(kept, maps.Values(p.gradients))...); ok {
		p.tape, p.valueOf = machine.Run, machine.Value
		return p, nil
	}
	if err := checkHashes(result.Graph()); err != nil {
		return nil, err
	}
	machine := gorgonia.NewTapeMachine(result.Graph())
	p.tape = func() error {
		machine.Reset()
		return machine.RunAll()
	}
	p.valueOf = func(node *gorgonia.Node) []float32 { return values.Floats(node.Value()) }
	if len(weights) == 0 {
		return p, removeChance(result.Graph())
	}
	return p, nil
}

var errCollision = errors.New("gorgonia cannot tell two nodes apart")

// checkHashes guards gorgonia's compiler, which takes nodes with equal 32-bit hashes to be one node.
func checkHashes(g *gorgonia.ExprGraph) error {
	byHash := map[uint32]*gorgonia.Node{}
	for _, node := range g.AllNodes() {
		if other, taken := byHash[node.Hashcode()]; taken {
			return fmt.Errorf("%w: rename %s or %s", errCollision, other.Name(), node.Name())
		}
		byHash[node.Hashcode()] = node
	}
	return nil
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
