package nn

import (
	"fmt"
	"hash"
	"hash/fnv"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// fused is a function with a hand-written gradient, on flat float32 tensors.
// Each of the two must rewrite every number of its results.
type fused struct {
	// name must be unique in its graph: gorgonia merges nodes that hash alike.
	name string
	// shape is that of the result; nil is a scalar.
	shape    tensor.Shape
	forward  func(out []float32, in [][]float32)
	backward func(dIn [][]float32, dOut, out []float32, in [][]float32)
}

// apply adds f to the graph of its inputs.
func (f fused) apply(inputs ...*gorgonia.Node) (*gorgonia.Node, error) {
	return gorgonia.ApplyOp(&fusedOp{newOp(f.name, f.shape, inputs, f.forward), f}, inputs...)
}

type fusedOp struct {
	*op
	fused fused
}

// DiffWRT says that the op has a gradient for each input.
func (f *fusedOp) DiffWRT(inputs int) []bool {
	all := make([]bool, inputs)
	for i := range all {
		all[i] = true
	}
	return all
}

// SymDiff adds one node that computes all the gradients, packed end to end, and
// for each input a node that picks its part.
func (f *fusedOp) SymDiff(inputs gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	size := 0
	for _, input := range inputs {
		size += input.Shape().TotalSize()
	}
	parts := make([][]float32, len(inputs))
	operands := append(gorgonia.Nodes{grad, output}, inputs...)
	backward := newOp(f.name+" backward", tensor.Shape{size}, operands, func(_ []float32, in [][]float32) {
		f.fused.backward(parts, in[0], in[1], in[2:])
	})
	packed, err := gorgonia.ApplyOp(backward, operands...)
	if err != nil {
		return nil, err
	}
	grads, rest := make(gorgonia.Nodes, len(inputs)), backward.out
	for i, input := range inputs {
		n := input.Shape().TotalSize()
		parts[i], rest = rest[:n:n], rest[n:]
		// The part is already in place, so picking it copies nothing.
		pick := newOpOn(parts[i], fmt.Sprint(f.name, " gradient ", i), input.Shape(), gorgonia.Nodes{packed}, nil)
		if grads[i], err = gorgonia.ApplyOp(pick, packed); err != nil {
			return nil, err
		}
	}
	return grads, nil
}

// op is a gorgonia op that owns the memory of its result, and so allocates
// nothing when it runs.
type op struct {
	name    string
	shape   tensor.Shape
	types   []hm.Type
	compute func(out []float32, in [][]float32)
	in      [][]float32
	out     []float32
	result  gorgonia.Value
}

func newOp(name string, shape tensor.Shape, inputs gorgonia.Nodes, compute func([]float32, [][]float32)) *op {
	return newOpOn(make([]float32, max(1, shape.TotalSize())), name, shape, inputs, compute)
}

func newOpOn(out []float32, name string, shape tensor.Shape, inputs gorgonia.Nodes, compute func([]float32, [][]float32)) *op {
	o := &op{name: name, shape: shape.Clone(), compute: compute, in: make([][]float32, len(inputs)), out: out}
	for _, input := range inputs {
		o.types = append(o.types, input.Type())
	}
	if len(shape) == 0 {
		o.result = (*gorgonia.F32)(&out[0])
		o.types = append(o.types, tensor.Float32)
	} else {
		o.result = tensor.New(tensor.WithShape(shape...), tensor.WithBacking(out))
		o.types = append(o.types, gorgonia.TensorType{Dims: len(shape), Of: tensor.Float32})
	}
	return o
}

// Do computes the result. It and the methods below make up gorgonia.Op.
func (o *op) Do(inputs ...gorgonia.Value) (gorgonia.Value, error) {
	if o.compute == nil {
		return o.result, nil
	}
	for i, input := range inputs {
		if o.in[i] = floats(input); o.in[i] == nil {
			return nil, fmt.Errorf("%s: input %d is not float32", o.name, i)
		}
	}
	o.compute(o.out, o.in)
	return o.result, nil
}

func (o *op) Arity() int                                            { return len(o.in) }
func (o *op) Type() hm.Type                                         { return hm.NewFnType(o.types...) }
func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return o.shape.Clone(), nil }
func (o *op) ReturnsPtr() bool                                      { return false }
func (o *op) CallsExtern() bool                                     { return false }
func (o *op) OverwritesInput() int                                  { return -1 }
func (o *op) String() string                                        { return o.name }
func (o *op) WriteHash(h hash.Hash)                                 { _, _ = h.Write([]byte(o.name)) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

// floats returns the numbers of a value in row order, or nil if they are not float32.
func floats(value gorgonia.Value) []float32 {
	switch value := value.(type) {
	case *gorgonia.F32:
		return []float32{float32(*value)}
	case *tensor.Dense:
		if value.Dtype() != tensor.Float32 {
			return nil
		}
		if value.IsMaterializable() {
			return floats(value.Materialize())
		}
		return value.Float32s()
	}
	return nil
}
