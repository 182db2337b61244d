package ops

import (
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// CrossEntropy is the scalar -Σ targets * logsoftmax(logits), with the softmax
// taken along each row. A target is usually one-hot, times its row's weight in
// the loss. A row whose targets are all zero adds nothing. No gradient passes to
// the targets.
func (b *Builder) CrossEntropy(logits, targets *gorgonia.Node) *gorgonia.Node {
	c := b.begin("CrossEntropy", logits, targets)
	d := c.matrix("the logits", logits)
	c.shaped("the targets", targets, d.shape()...)
	powers, totals, weights := kernel.NewMatrix(d.rows, d.cols), make([]float32, d.rows), make([]float32, d.rows)
	allOnes := slices.Repeat([]float32{1}, d.cols)
	return c.apply(Func{
		Forward: func(out []float32, in [][]float32) {
			shifted, logs := b.scratch(0, d.rows, 1).Data, b.scratch(1, d.rows, 1).Data
			kernel.SubtractMax(powers, d.view(in[0]))
			kernel.SumTargets(shifted, weights, powers, d.view(in[1]))
			kernel.Exp(powers.Data)
			kernel.Dot(totals, powers, allOnes)
			copy(logs, totals)
			kernel.Log(logs)
			var loss float64
			for row, weight := range weights {
				loss += float64(float32(weight*logs[row]) - shifted[row])
			}
			out[0] = float32(loss)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clear(dIn[1])
			if dIn[0] != nil {
				kernel.CrossEntropyBack(d.view(dIn[0]), powers, d.view(in[1]), totals, weights, dOut[0])
			}
		},
	})
}

// Sum is the scalar sum of all the numbers of x.
func (b *Builder) Sum(x *gorgonia.Node) *gorgonia.Node {
	return b.begin("Sum", x).apply(Func{
		Forward: func(out []float32, in [][]float32) {
			var total float64
			for _, value := range in[0] {
				total += float64(value)
			}
			out[0] = float32(total)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			for i := range dIn[0] {
				dIn[0][i] = dOut[0]
			}
		},
	})
}
