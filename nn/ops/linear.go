package ops

import (
	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// Term is a further product in a linear layer or a [Builder.MatMul].
type Term struct{ X, Weight *gorgonia.Node }

// Linear is PyTorch's Linear layer, plus any further terms. The bias may be nil.
//
//	y = x Wᵀ + b     x [rows, in], W [out, in], b [out], y [rows, out]
func (b *Builder) Linear(x, weight, bias *gorgonia.Node, more ...Term) *gorgonia.Node {
	return b.linear("Linear", append([]Term{{x, weight}}, more...), bias, false)
}

// LinearReLU is the ReLU of [Builder.Linear], as one op.
func (b *Builder) LinearReLU(x, weight, bias *gorgonia.Node, more ...Term) *gorgonia.Node {
	return b.linear("LinearReLU", append([]Term{{x, weight}}, more...), bias, true)
}

func (b *Builder) linear(name string, terms []Term, bias *gorgonia.Node, rectified bool) *gorgonia.Node {
	layers, to, c := b.beginLinear(name, terms, bias)
	return c.apply(Func{
		Shape: to.shape(),
		Forward: func(out []float32, in [][]float32) {
			for rows := range to.spans(blockRows) {
				y, base := to.part(out, rows), layers[0].biasOf(in)
				for _, layer := range layers {
					layer.forward(y, base, in, rows)
					base = y
				}
				if rectified {
					kernel.Rectify(y.Data, y.Data)
				}
			}
		},
		Backward: func(dIn [][]float32, dOut, out []float32, in [][]float32) {
			clearAll(dIn[len(layers):])
			for rows := range to.spans(blockRows) {
				dY := to.part(dOut, rows)
				if rectified {
					dSum := b.scratch(0, dY.Rows, dY.Cols)
					kernel.ReluBack(dSum.Data, dY.Data, to.part(out, rows).Data)
					dY = dSum
				}
				for _, layer := range layers {
					layer.backward(dIn, in, dY, kernel.Matrix{}, rows)
				}
			}
		},
	})
}

// beginLinear checks a linear layer. Its operands are each x, each weight, any bias, and the transposes.
func (b *Builder) beginLinear(name string, terms []Term, bias *gorgonia.Node) (layers []affine, to dims, c call) {
	operands := make(gorgonia.Nodes, 2*len(terms))
	for i, term := range terms {
		operands[i], operands[len(terms)+i] = term.X, term.Weight
	}
	c = b.begin(name, withOptional(operands, bias)...)
	to = dims{c.matrix("x", terms[0].X).rows, c.matrix("the weight", terms[0].Weight).rows}
	for i, term := range terms {
		in := c.matrix("x", term.X).cols
		c.shaped("x", term.X, to.rows, in)
		c.shaped("the weight", term.Weight, to.cols, in)
		layers = append(layers, affine{from: dims{to.rows, in}, weights: dims{to.cols, in}, x: i, weight: len(terms) + i, bias: -1})
	}
	if bias != nil {
		c.shaped("the bias", bias, to.cols)
		layers[0].bias = len(operands)
	}
	for i, term := range terms {
		layers[i].transposed = c.addTranspose(term.Weight)
	}
	return layers, to, c
}

// affine is the arithmetic of x Wᵀ + b within an op.
type affine struct {
	from, weights dims
	// These say which of the op's operands is which. There may be no bias: -1.
	x, weight, bias, transposed int
}

func (a affine) biasOf(in [][]float32) kernel.Matrix {
	if a.bias < 0 {
		return kernel.Matrix{}
	}
	return kernel.View(in[a.bias], 1, a.weights.rows)
}

// forward sets y = base + x Wᵀ, for some rows of x.
func (a affine) forward(y, base kernel.Matrix, in [][]float32, rows span) {
	kernel.MulAdd(y, base, a.from.part(in[a.x], rows), kernel.View(in[a.transposed], a.weights.cols, a.weights.rows))
}

// backward sets those rows of the gradient of x to base + dY W, and adds to the gradients of W and b.
func (a affine) backward(dIn, in [][]float32, dY, base kernel.Matrix, rows span) {
	if dIn[a.x] != nil {
		kernel.MulAdd(a.from.part(dIn[a.x], rows), base, dY, a.weights.view(in[a.weight]))
	}
	if dIn[a.weight] != nil {
		kernel.AddOuter(a.weights.view(dIn[a.weight]), dY, a.from.part(in[a.x], rows))
	}
	if a.bias >= 0 {
		addRows(dIn[a.bias], dY)
	}
}

// addTranspose makes a weight's transpose an operand too, and returns its place.
// It is computed once a pass, however many rounds use it, and has no gradient.
func (c *call) addTranspose(weight *gorgonia.Node) int {
	b, w := c.b, c.matrix("the weight", weight)
	if b.transposes[weight] == nil {
		b.transposes[weight] = b.begin("transpose", weight).apply(Func{
			Shape: []int{w.cols, w.rows},
			Forward: func(out []float32, in [][]float32) {
				transposed := w.view(out)
				transposed.SetTranspose(w.view(in[0]))
			},
		})
	}
	c.operands = append(c.operands, b.transposes[weight])
	return len(c.operands) - 1
}
