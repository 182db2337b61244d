package nn

import (
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// linear is PyTorch's Linear layer:
//
//	y = x Wᵀ + b     x [rows, in], W [out, in], y [rows, out]
func linear(name string, x, weight, bias *gorgonia.Node) (*gorgonia.Node, error) {
	layer, rows := newAffine(weight), x.Shape()[0]
	return fused{
		name: name, shape: tensor.Shape{rows, layer.out},
		forward: func(out []float32, in [][]float32) {
			layer.load(in[1], in[2])
			layer.forward(kernel.View(out, rows, layer.out), kernel.View(in[0], rows, layer.in))
		},
		backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clear(dIn[1])
			clear(dIn[2])
			dX, dY, x := kernel.View(dIn[0], rows, layer.in), kernel.View(dOut, rows, layer.out), kernel.View(in[0], rows, layer.in)
			for start := 0; start < rows; start += blockRows {
				end := min(start+blockRows, rows)
				layer.backward(dX.Slice(start, end), dIn[1], dIn[2], dY.Slice(start, end), x.Slice(start, end))
			}
		},
	}.apply(x, weight, bias)
}

// affine is the arithmetic of x Wᵀ + b.
type affine struct {
	in, out               int
	weight, weightT, bias kernel.Matrix
	ones                  []float32
}

func newAffine(weight *gorgonia.Node) *affine {
	return &affine{out: weight.Shape()[0], in: weight.Shape()[1]}
}

func (a *affine) load(weight, bias []float32) {
	a.weight, a.bias = kernel.View(weight, a.out, a.in), kernel.View(bias, 1, a.out)
	a.weightT.SetTranspose(a.weight)
}

func (a *affine) forward(y, x kernel.Matrix) { kernel.MulAdd(y, a.bias, x, a.weightT) }

// backward sets dX, and adds to dWeight and dBias.
func (a *affine) backward(dX kernel.Matrix, dWeight, dBias []float32, dY, x kernel.Matrix) {
	if len(a.ones) < x.Rows {
		a.ones = slices.Repeat([]float32{1}, x.Rows)
	}
	kernel.Mul(dX, dY, a.weight)
	kernel.AddOuter(kernel.View(dWeight, a.out, a.in), dY, x)
	kernel.AddOuter(kernel.View(dBias, 1, a.out), kernel.View(a.ones, x.Rows, 1), dY)
}
