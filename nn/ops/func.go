package ops

import (
	"errors"
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// Func is a function with a hand-written gradient, on float32 tensors in row
// order. Forward and Backward must rewrite every number of their results, and
// leave their other arguments alone. A panic in either becomes an error of the run.
type Func struct {
	// Name names the op in errors. It need not be unique.
	Name string
	// Shape is that of the result; nil is a scalar.
	Shape tensor.Shape
	// Forward sets out from the inputs.
	Forward func(out []float32, in [][]float32)
	// Backward sets the gradient of each input from dOut, the gradient of out.
	// If it is nil, no gradient passes through the op.
	Backward func(dIn [][]float32, dOut, out []float32, in [][]float32)
	// Skips says that Backward takes a nil dIn[i] for a gradient that nothing needs.
	Skips bool
}

// Apply adds f to the expression of its inputs, of which there must be at least one.
func (f Func) Apply(inputs ...*gorgonia.Node) (*gorgonia.Node, error) {
	if err := f.check(inputs); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	node, err := gorgonia.ApplyOp(&funcOp{op: newOp(f.Name, f.Shape, inputs, f.Forward), f: f}, inputs...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return node, nil
}

func (f Func) check(inputs gorgonia.Nodes) error {
	switch {
	case f.Forward == nil:
		return errors.New("it has no Forward function")
	case !isPositive(f.Shape):
		return fmt.Errorf("its result has the empty shape %v", []int(f.Shape))
	}
	return checkOperands(inputs)
}

func isPositive(shape []int) bool { return len(shape) == 0 || slices.Min(shape) > 0 }

// checkOperands makes sure that nodes are float32 tensors of one expression.
func checkOperands(nodes gorgonia.Nodes) error {
	if len(nodes) == 0 {
		return errors.New("it needs an operand")
	}
	for i, node := range nodes {
		switch {
		case node == nil:
			return fmt.Errorf("operand %d is nil", i+1)
		case node.Graph() == nil:
			return fmt.Errorf("operand %d is in no expression graph", i+1)
		case node.Graph() != nodes[0].Graph():
			return fmt.Errorf("operands 1 and %d are in different expression graphs", i+1)
		case node.Type() == nil:
			return fmt.Errorf("operand %d has no value", i+1)
		case node.Dtype() != tensor.Float32:
			return fmt.Errorf("operand %d is %v, not float32", i+1, node.Dtype())
		case len(node.Shape()) != node.Dims() || !isPositive(node.Shape()):
			return fmt.Errorf("operand %d has %d dimensions, and the shape %v", i+1, node.Dims(), []int(node.Shape()))
		}
	}
	return nil
}

// funcOp is a Func as gorgonia differentiates it.
type funcOp struct {
	*op
	f Func
}

// DiffWRT says which inputs have a gradient.
func (o *funcOp) DiffWRT(inputs int) []bool {
	return slices.Repeat([]bool{o.f.Backward != nil}, inputs)
}

// SymDiff adds one node that computes all the gradients, and for each input a
// node whose memory receives its part.
func (o *funcOp) SymDiff(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	back := &backward{f: o.f, inputs: inputs, parts: make(gorgonia.Nodes, len(inputs))}
	operands, dIn := append(gorgonia.Nodes{grad, output}, inputs...), make([][]float32, len(inputs))
	all := newOp(o.f.Name+" backward", nil, operands, func(_ []float32, in [][]float32) {
		for i, part := range back.parts {
			if back.isWanted(i) {
				dIn[i] = part.Op().(*op).memory()
			}
		}
		back.run(dIn, in)
	})
	all.backward = back
	all.sizes[0] = all.sizes[1] // stock ops may give a gradient a shape of their own
	done, err := gorgonia.ApplyOp(all, operands...)
	if err != nil {
		return nil, err
	}
	for i, input := range inputs {
		part := newOp(o.f.Name+" gradient", input.Shape(), gorgonia.Nodes{done}, nil)
		if back.parts[i], err = gorgonia.ApplyOp(part, done); err != nil {
			return nil, err
		}
	}
	return slices.Clone(back.parts), nil
}

// backward is the gradient of one use of a Func. parts has the node of each input's.
type backward struct {
	f             Func
	inputs, parts gorgonia.Nodes
}

// isWanted says whether an input's gradient is to be computed. Only once Grad
// has finished is it known which nodes lead to a weight.
func (b *backward) isWanted(input int) bool { return !b.f.Skips || b.inputs[input].Deriv() != nil }

// run takes the gradient of the result, the result and the inputs for its operands.
func (b *backward) run(dIn, operands [][]float32) {
	b.f.Backward(dIn, operands[0], operands[1], operands[2:])
}
