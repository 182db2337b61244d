package ops

import (
	"fmt"
	"hash"
	"sync/atomic"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/nn/internal/values"
)

// op is a gorgonia op that owns the memory of its result, and so allocates
// nothing after its first run.
type op struct {
	name    string
	shape   tensor.Shape
	types   []hm.Type // of the operands, then of the result
	sizes   []int     // of the operands
	compute func(out []float32, in [][]float32)
	// backward is set on the op that computes a Func's gradients. Their own ops have no compute.
	backward *backward
	// serial keeps gorgonia from taking two ops on the same operands for one.
	serial uint32

	in     [][]float32
	out    []float32
	result gorgonia.Value
}

var serials atomic.Uint32

func newOp(name string, shape tensor.Shape, inputs gorgonia.Nodes, compute func([]float32, [][]float32)) *op {
	o := &op{name: name, shape: shape.Clone(), compute: compute, serial: serials.Add(1), in: make([][]float32, len(inputs))}
	for _, input := range inputs {
		o.types, o.sizes = append(o.types, input.Type()), append(o.sizes, sizeOf(input.Shape()))
	}
	o.types = append(o.types, typeOf(len(shape)))
	return o
}

func sizeOf(shape tensor.Shape) int { return max(1, shape.TotalSize()) }

func typeOf(dims int) hm.Type {
	if dims == 0 {
		return tensor.Float32
	}
	return gorgonia.TensorType{Dims: dims, Of: tensor.Float32}
}

// ownOp is an op of this package.
type ownOp interface{ core() *op }

func (o *op) core() *op { return o }

// memory returns the numbers of the result.
func (o *op) memory() []float32 {
	if o.out != nil {
		return o.out
	}
	o.out = make([]float32, sizeOf(o.shape))
	if len(o.shape) == 0 {
		o.result = (*gorgonia.F32)(&o.out[0])
	} else {
		o.result = tensor.New(tensor.WithShape(o.shape...), tensor.WithBacking(o.out))
	}
	return o.out
}

// Do computes the result. It and the methods below make up gorgonia.Op.
func (o *op) Do(inputs ...gorgonia.Value) (_ gorgonia.Value, err error) {
	if o.compute == nil {
		if o.out == nil {
			return inputs[0], nil // nothing reads this gradient
		}
		return o.result, nil
	}
	for i, input := range inputs {
		o.in[i] = values.Floats(input)
		if len(o.in[i]) != o.sizes[i] {
			return nil, fmt.Errorf("%s: operand %d holds %d float32s, not %d", o.name, i+1, len(o.in[i]), o.sizes[i])
		}
	}
	// The tape machine has a goroutine of its own, so its caller could not recover.
	defer catch(&o.name, &err)
	o.compute(o.memory(), o.in)
	return o.result, nil
}

// catch turns a panic in the named op into an error.
func catch(name *string, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s panicked: %v", *name, cause)
	}
}

func (o *op) Arity() int                                            { return len(o.in) }
func (o *op) Type() hm.Type                                         { return hm.NewFnType(o.types...) }
func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return o.shape.Clone(), nil }
func (o *op) ReturnsPtr() bool                                      { return false }
func (o *op) CallsExtern() bool                                     { return false }
func (o *op) OverwritesInput() int                                  { return -1 }
func (o *op) String() string                                        { return o.name }
func (o *op) WriteHash(h hash.Hash)                                 { _, _ = fmt.Fprint(h, o.name, " ", o.serial) }
func (o *op) Hashcode() uint32                                      { return o.serial }
