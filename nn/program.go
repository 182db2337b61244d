package nn

import (
	"fmt"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// newInput adds a named input whose value is data itself, not a copy.
func newInput(g *gorgonia.ExprGraph, name string, data []float32, shape ...int) *gorgonia.Node {
	value := tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data))
	return gorgonia.NewTensor(g, tensor.Float32, len(shape),
		gorgonia.WithName(name), gorgonia.WithShape(shape...), gorgonia.WithValue(value))
}

// program is an expression graph compiled for gorgonia's tape machine.
type program struct {
	tape      func() error
	result    *gorgonia.Node
	gradients gorgonia.Nodes
}

// compile prepares the graph of result, with its gradient for each of weights.
func compile(result *gorgonia.Node, weights ...*gorgonia.Node) (*program, error) {
	p := &program{result: result}
	if len(weights) > 0 {
		var err error
		if p.gradients, err = gorgonia.Grad(result, weights...); err != nil {
			return nil, fmt.Errorf("differentiating the model: %w", err)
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
	p.tape, _ = newTape(result.Graph())
	return p, nil
}

// run computes the graph, adds its gradients to gradient, end to end, and
// returns the result, which is valid until the next run.
func (p *program) run(gradient []float32) ([]float32, error) {
	if err := p.tape(); err != nil {
		return nil, fmt.Errorf("running the model: %w", err)
	}
	for _, node := range p.gradients {
		part := floats(node.Value())
		kernel.AddScaled(gradient[:len(part)], part, 1)
		gradient = gradient[len(part):]
	}
	return floats(p.result.Value()), nil
}
