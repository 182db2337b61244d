package ops

import (
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// RMSNorm is x / sqrt(mean(x²) + 1e-5) * gain, along each row. The gain may be nil.
func (b *Builder) RMSNorm(x, gain *gorgonia.Node) *gorgonia.Node {
	return b.norm("RMSNorm", x, gain, nil, false)
}

// LayerNorm is (x - mean(x)) / sqrt(variance(x) + 1e-5) * gain + bias, along
// each row. The gain and the bias may be nil.
func (b *Builder) LayerNorm(x, gain, bias *gorgonia.Node) *gorgonia.Node {
	return b.norm("LayerNorm", x, gain, bias, true)
}

func (b *Builder) norm(name string, x, gain, bias *gorgonia.Node, centred bool) *gorgonia.Node {
	c := b.begin(name, withOptional(gorgonia.Nodes{x}, gain, bias)...)
	d := c.matrix("x", x)
	for _, vector := range c.operands[1:] {
		c.shaped("a gain or a bias", vector, d.cols)
	}
	scales, sums := make([]float32, d.rows), make([]float32, d.rows)
	allOnes := slices.Repeat([]float32{1}, d.cols)
	shares := slices.Repeat([]float32{-1 / float32(d.cols)}, d.cols)
	centre := func(x kernel.Matrix) {
		if centred {
			kernel.Dot(sums, x, allOnes)
			kernel.MulAdd(x, x, kernel.View(sums, d.rows, 1), kernel.View(shares, 1, d.cols))
		}
	}
	c.operands = c.operands[:1]
	y := c.apply(Func{
		Shape: d.shape(),
		Forward: func(out []float32, in [][]float32) {
			copy(out, in[0])
			centre(d.view(out))
			kernel.Norm(d.view(out), scales)
		},
		Backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) {
			kernel.NormBack(d.view(dIn[0]), d.view(dOut), d.view(out), scales)
			centre(d.view(dIn[0]))
		},
	})
	if gain != nil {
		y = b.MulGain(y, gain)
	}
	if bias != nil {
		y = b.AddBias(y, bias)
	}
	return y
}

// Softmax turns each row of x into probabilities.
func (b *Builder) Softmax(x *gorgonia.Node) *gorgonia.Node {
	c := b.begin("Softmax", x)
	d := c.matrix("x", x)
	return c.apply(Func{
		Shape:   d.shape(),
		Forward: func(out []float32, in [][]float32) { softmaxRows(d.view(out), d.view(in[0])) },
		Backward: func(dIn [][]float32, dOut, out []float32, _ [][]float32) {
			softmaxRowsBack(d.view(dIn[0]), d.view(dOut), d.view(out))
		},
	})
}

func softmaxRows(y, x kernel.Matrix) {
	kernel.SubtractMax(y, x)
	kernel.Exp(y.Data)
	for row := range y.Rows {
		kernel.Normalize(y.Row(row))
	}
}

func softmaxRowsBack(dX, dY, y kernel.Matrix) {
	kernel.Times(dX.Data, dY.Data, y.Data)
	for row := range y.Rows {
		kernel.AddScaled(dX.Row(row), y.Row(row), -sum(dX.Row(row)))
	}
}
